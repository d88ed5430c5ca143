import type { JSX, RenderableProps } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import { useWording } from '../words/wording.js';
import { Button } from './button.js';

export function Dialog({
  title,
  onClose,
  children,
}: RenderableProps<{ title: string; onClose(): void }>): JSX.Element {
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
