import type { JSX } from 'preact';
import { messageOf } from '../../engine/input/errors.js';
import type { Trouble } from '../state/trouble.js';
import { useWording } from '../words/wording.js';
import { Button } from './button.js';

const MOST_CHARACTERS = 400;

interface Props {
  trouble: Trouble;
  /** Without one, nothing is shown. */
  error: unknown;
  /** The way on. */
  action?: [label: string, onClick: () => void];
}

/** The cause is in the words of the command, which speaks English. */
export function Notice({ trouble, error, action }: Props): JSX.Element | null {
  const { words } = useWording();
  if (error === undefined) return null;
  return (
    <div class="notice" role="alert">
      <p>
        {words.troubles[trouble]}
        <small lang="en">{messageOf(error).slice(0, MOST_CHARACTERS)}</small>
      </p>
      {action && <Button onClick={action[1]}>{action[0]}</Button>}
    </div>
  );
}
