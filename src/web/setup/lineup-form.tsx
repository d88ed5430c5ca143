import type { JSX } from 'preact';
import type { Rules } from '../../engine/rules.js';
import { type Control, Select } from '../parts/fields.js';
import { OPPONENT_NAMES, type Opponent, suitsRules } from '../state/opponents.js';
import { useWording } from '../words/wording.js';

type Props = Control<Opponent[]> & { labelAt(at: number): string };

export function LineupForm({ value: bots, labelAt, onChange }: Props): JSX.Element[] {
  const { opponents } = useWording().words;
  return bots.map((bot, at) => (
    <Select
      key={at}
      label={labelAt(at)}
      value={bot}
      note={opponents[bot][1]}
      options={OPPONENT_NAMES.map((name) => [name, opponents[name][0]])}
      onChange={(name) => onChange(bots.with(at, name))}
    />
  ));
}

/** A form's last button, or what stands in its way. */
export function Submit({
  label,
  bots,
  rules,
}: {
  label: string;
  bots: Opponent[];
  rules: Rules;
}): JSX.Element {
  const { words } = useWording();
  const unsuited = bots.find((bot) => !suitsRules(bot, rules));
  return (
    <div class="submit">
      {unsuited && <p role="alert">{words.unsuited(words.opponents[unsuited][0])}</p>}
      <button type="submit" class="primary" disabled={unsuited !== undefined}>
        {label}
      </button>
    </div>
  );
}
