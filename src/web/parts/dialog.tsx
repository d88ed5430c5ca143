import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import { useWording } from '../words/wording.js';
import { Button } from './button.js';

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose} closedby="any">
      <header>
        <h2 id={id}>{title}</h2>
        <Button onClick={() => dialog.current?.close()}>{useWording().words.close}</Button>
      </header>
      {children}
    </dialog>
  );
}
