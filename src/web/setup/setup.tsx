import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { pickSeed } from '../../engine/input/seed.js';
import { nearestPreset } from '../../engine/nearest-preset.js';
import { MAX_PLAYERS, resolveRules } from '../../engine/rules.js';
import { choiceOf } from '../../sim/series-setup.js';
import { type Control, Form, range, SeedField, Select } from '../parts/fields.js';
import { Share } from '../parts/share.js';
import { type Choice, type Draft, fitted, readChoice, withPlayers } from '../state/choice.js';
import { suitsRules } from '../state/opponents.js';
import { useWording } from '../words/wording.js';
import { LineupForm, Submit } from './lineup-form.js';
import { type ChosenRules, RulesForm } from './rules-form.js';
import { SeriesForm } from './series-form.js';

/** What these series need. */
const FINISHES = { 'loser-more': 'places', points: 'first', 'winner-fewer': undefined } as const;

export const chosenIn = ({ rules, preset }: Pick<Choice, 'rules' | 'preset'>): ChosenRules => ({
  rules,
  preset: nearestPreset(rules, preset).preset,
});

export function Setup({
  value: draft,
  onChange,
  onStart,
}: Control<Draft> & { onStart(choice: Choice): void }): JSX.Element {
  const { words } = useWording();
  const { opponents: bots, series, seed } = draft;
  const { rules: own, preset } = chosenIn(draft);
  const change = (changes: Partial<Draft>): void => onChange({ ...draft, preset, ...changes });
  const [pickedSeed] = useState(pickSeed);
  const finish = series && FINISHES[series.mode];
  const rules = finish && finish !== own.finish ? resolveRules({ ...own, finish }) : own;
  const opponents = fitted(bots, rules.players - 1);
  const typed = { series: series && choiceOf(series), seed: seed.trim() || pickedSeed };
  const isPlayable = opponents.every((bot) => suitsRules(bot, rules));
  const choice = isPlayable ? readChoice({ rules, preset, opponents, ...typed }) : undefined;
  return (
    <main class="page">
      <h2>{words.newGame}</h2>
      <Form
        onSend={() => choice && onStart({ ...choice, ownFinish: rules === own ? undefined : own.finish })}
      >
        <section>
          <h3>{words.opponentsHeading}</h3>
          <Select
            label={words.opponentCount}
            value={opponents.length}
            options={range(1, MAX_PLAYERS - 1)}
            onChange={(count) => change({ rules: withPlayers(own, count + 1) })}
          />
          <LineupForm
            value={opponents}
            labelAt={(at) => words.opponent(at + 1)}
            onChange={(next) => change({ opponents: next })}
          />
        </section>
        <RulesForm
          rules={own}
          preset={preset}
          played={rules}
          without={finish ? ['finish'] : []}
          onChange={change}
        />
        <SeriesForm value={series} onChange={(next) => change({ series: next })} />
        <section>
          <h3>{words.sharing}</h3>
          <SeedField value={seed} onChange={(next) => change({ seed: next })} />
          {choice && <Share choice={choice} />}
        </section>
        <Submit label={words.start} bots={opponents} rules={rules} />
      </Form>
    </main>
  );
}
