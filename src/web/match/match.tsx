import type { JSX } from 'preact';
import { pickSeed, readSeed } from '../../engine/input/seed.js';
import { MAX_PLAYERS } from '../../engine/rules.js';
import { LETTERS } from '../../sim/flags.js';
import { type Control, Form, range, SeedField, Select, WholeNumber } from '../parts/fields.js';
import { LineupForm, Submit } from '../setup/lineup-form.js';
import { RulesForm } from '../setup/rules-form.js';
import { chosenIn } from '../setup/setup.js';
import { type Draft, fitted, withPlayers } from '../state/choice.js';
import { useWording } from '../words/wording.js';
import { MatchResult } from './result.js';
import { useMatch } from './use-match.js';

const USUAL_GAMES = 10_000;
const MAX_GAMES = 1e9;

export function MatchOfBots({ value: draft, onChange }: Control<Draft>): JSX.Element {
  const { words } = useWording();
  const { opponents: bots, games = USUAL_GAMES, seed } = draft;
  const { rules, preset } = chosenIn(draft);
  const change = (changes: Partial<Draft>): void => onChange({ ...draft, preset, ...changes });
  const { run, start, stop } = useMatch();
  const players = fitted(bots, rules.players);
  const onSend = (): void => {
    start({ rules, preset, players, seed: readSeed(seed.trim() || pickSeed()) }, games);
    scrollTo(0, 0);
  };
  return (
    <main class="page">
      <h2>{words.match}</h2>
      <p class="aside">{words.matchNote}</p>
      {run && <MatchResult run={run} onStop={stop} />}
      <Form onSend={onSend}>
        <section>
          <Select
            label={words.options.players}
            value={players.length}
            options={range(2, MAX_PLAYERS)}
            onChange={(count) => change({ rules: withPlayers(rules, count) })}
          />
          <LineupForm
            value={players}
            labelAt={(at) => words.player(LETTERS[at].toUpperCase())}
            onChange={(opponents) => change({ opponents })}
          />
          <WholeNumber
            label={words.games}
            value={games}
            min={1}
            max={MAX_GAMES}
            onChange={(next) => change({ games: next })}
          />
          <SeedField value={seed} onChange={(next) => change({ seed: next })} />
        </section>
        <RulesForm rules={rules} preset={preset} onChange={change} />
        <Submit label={words.run} bots={players} rules={rules} />
      </Form>
    </main>
  );
}
