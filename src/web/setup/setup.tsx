import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { pickSeed } from '../../engine/input/seed.js';
import { nearestPreset } from '../../engine/nearest-preset.js';
import { MAX_PLAYERS, resolveRules } from '../../engine/rules.js';
import { choiceOf } from '../../sim/series-setup.js';
import { Form, range, SeedField, Select } from '../parts/fields.js';
import { Share } from '../parts/share.js';
import { type Choice, fitted, readChoice, withPlayers } from '../state/choice.js';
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

interface Props {
  /** What the form starts with. An empty seed is picked anew. */
  from: Choice;
  onStart(choice: Choice): void;
}

export function Setup({ from, onStart }: Props): JSX.Element {
  const { words } = useWording();
  const [{ rules: own, preset }, setChosen] = useState(() => chosenIn(from));
  const [bots, setBots] = useState(from.opponents);
  const [series, setSeries] = useState(from.series);
  const [seed, setSeed] = useState(from.seed);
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
      <Form onSend={() => choice && onStart(choice)}>
        <section>
          <h3>{words.opponentsHeading}</h3>
          <Select
            label={words.opponentCount}
            value={opponents.length}
            options={range(1, MAX_PLAYERS - 1)}
            onChange={(count) => setChosen({ preset, rules: withPlayers(own, count + 1) })}
          />
          <LineupForm value={opponents} labelAt={(at) => words.opponent(at + 1)} onChange={setBots} />
        </section>
        <RulesForm
          rules={rules}
          preset={preset}
          without={finish ? ['finish'] : []}
          onChange={(next) =>
            setChosen(finish ? { ...next, rules: resolveRules({ ...next.rules, finish: own.finish }) } : next)
          }
        />
        <SeriesForm value={series} onChange={setSeries} />
        <section>
          <h3>{words.sharing}</h3>
          <SeedField value={seed} onChange={setSeed} />
          {choice && <Share choice={choice} />}
        </section>
        <Submit label={words.start} bots={opponents} rules={rules} />
      </Form>
    </main>
  );
}
