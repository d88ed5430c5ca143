import type { JSX } from 'preact';
import { messageOf } from '../../engine/input/errors.js';
import { OUTDATED, type Trouble } from '../state/trouble.js';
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

/** The cause is in the words of the command, which speaks English. Other languages fold it away. */
export function Notice({ trouble, error, action }: Props): JSX.Element | null {
  const { words } = useWording();
  if (error === undefined) return null;
  const isOutdated = Object(error).name === OUTDATED;
  const [label, onClick] = (isOutdated ? [words.reload, () => location.reload()] : action) ?? [];
  const cause = <small lang="en">{messageOf(error).slice(0, MOST_CHARACTERS)}</small>;
  const isExplained = isOutdated || trouble === 'cutLink';
  return (
    <div class="notice" role="alert">
      <div>
        <p>{words.troubles[isOutdated ? 'outdated' : trouble]}</p>
        {!isExplained &&
          (words.cause ? (
            <details>
              <summary>{words.cause}</summary>
              {cause}
            </details>
          ) : (
            cause
          ))}
      </div>
      {label && <Button onClick={onClick}>{label}</Button>}
    </div>
  );
}
