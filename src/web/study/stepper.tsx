import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../parts/button.js';
import type { Control } from '../parts/fields.js';
import { useWording } from '../words/wording.js';

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Stepper({ value: turn, turns, onChange }: Control<number> & { turns: number }): JSX.Element {
  const { words } = useWording();
  useEffect(() => {
    const step = ({ key, altKey, target }: KeyboardEvent): void => {
      if (key in STEPS && !altKey && !(target as Element).closest('input, select, dialog'))
        onChange(turn + STEPS[key]);
    };
    addEventListener('keydown', step);
    return () => removeEventListener('keydown', step);
  });
  const button = (label: string, drawing: string, to: number): JSX.Element => (
    <Button aria-label={label} aria-disabled={to === turn} onClick={() => onChange(to)}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={drawing} />
      </svg>
    </Button>
  );
  return (
    <div class="stepper">
      {button(words.first, 'M7 5v14M18 5l-7 7 7 7', 0)}
      {button(words.previous, 'm15 5-7 7 7 7', Math.max(0, turn - 1))}
      <label>
        <span aria-hidden="true">{words.turnOfAll(turn, turns)}</span>
        <input
          type="range"
          aria-label={words.turn}
          aria-valuetext={words.turnOfAll(turn, turns)}
          max={turns}
          value={turn}
          onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        />
      </label>
      {button(words.next, 'm9 5 7 7-7 7', Math.min(turns, turn + 1))}
      {button(words.last, 'M17 5v14M6 5l7 7-7 7', turns)}
    </div>
  );
}
