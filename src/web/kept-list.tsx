import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './parts/button.js';
import { kindOf } from './state/series-kinds.js';
import { isTrial, isUnfinished, restore, type Saved } from './state/sitting.js';
import { playerName, rulesName, useWording } from './words/wording.js';

interface Props {
  kept: Saved[];
  onResume(saved: Saved): void;
  onEnd(saved: Saved): void;
}

export function KeptList({ kept, onResume, onEnd }: Props): JSX.Element | null {
  const { words } = useWording();
  const [ending, setEnding] = useState<Saved>();
  if (kept.length === 0) return null;
  return (
    <>
      <h3>{words.kept}</h3>
      <ul class="kept">
        {kept.map((saved) => {
          const restored = restore(saved);
          const isOpen = isUnfinished(restored);
          const kind = isTrial(saved) ? words.trial : saved.series && words.series[kindOf(saved.series)][0];
          const state = isOpen ? words.movesMade(restored.sitting.game.turns) : words.finished;
          // The second click of a double one confirms nothing.
          return (
            <li key={saved}>
              <p>
                {[kind, rulesName(words, saved)].filter(Boolean).join(': ')}
                <small>
                  {words.against(saved.opponents.map((spec) => playerName(words, spec)).join(', '))}{' '}
                  {words.gameNumber(saved.games.length)}, {state}.
                </small>
              </p>
              <Button onClick={() => onResume(saved)}>{words.resume}</Button>
              <Button
                onClick={({ detail }) =>
                  detail > 1 || (isOpen && ending !== saved) ? setEnding(saved) : onEnd(saved)
                }
              >
                {ending === saved ? words.reallyEnd : words.endGame}
              </Button>
            </li>
          );
        })}
      </ul>
    </>
  );
}
