import type { ComponentChildren, JSX } from 'preact';
import { messageOf } from '../../engine/input/errors.js';
import type { Trouble } from '../state/trouble.js';
import { useWording } from '../words/wording.js';

const MOST_CHARACTERS = 400;

interface Props {
  trouble: Trouble;
  error: unknown;
  /** The way on. */
  children?: ComponentChildren;
}

/** The cause is in the words of the command, which speaks English. */
export function Notice({ trouble, error, children }: Props): JSX.Element {
  return (
    <div class="notice" role="alert">
      <p>
        {useWording().words.troubles[trouble]}
        <small lang="en">{messageOf(error).slice(0, MOST_CHARACTERS)}</small>
      </p>
      {children}
    </div>
  );
}
