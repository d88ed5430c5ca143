import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { pickSeed, readSeed } from '../../engine/input/seed.js';
import { MAX_PLAYERS } from '../../engine/rules.js';
import { LETTERS } from '../../sim/flags.js';
import { Form, range, SeedField, Select, WholeNumber } from '../parts/fields.js';
import { LineupForm, Submit } from '../setup/lineup-form.js';
import { RulesForm } from '../setup/rules-form.js';
import { chosenIn } from '../setup/setup.js';
import { type Choice, fitted, withPlayers } from '../state/choice.js';
import type { Opponent } from '../state/opponents.js';
import { useWording } from '../words/wording.js';
import { MatchResult } from './result.js';
import { useMatch } from './use-match.js';

const USUAL_GAMES = 10_000;
const MAX_GAMES = 1e9;

export function MatchOfBots({ from }: { from: Pick<Choice, 'rules' | 'preset'> }): JSX.Element {
  const { words } = useWording();
  const [{ rules, preset }, setChosen] = useState(() => chosenIn(from));
  const [bots, setBots] = useState<Opponent[]>(['greedy', 'random']);
  const [games, setGames] = useState(USUAL_GAMES);
  const [seed, setSeed] = useState('');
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
            onChange={(count) => setChosen({ preset, rules: withPlayers(rules, count) })}
          />
          <LineupForm
            value={players}
            labelAt={(at) => words.player(LETTERS[at].toUpperCase())}
            onChange={setBots}
          />
          <WholeNumber label={words.games} value={games} min={1} max={MAX_GAMES} onChange={setGames} />
          <SeedField value={seed} onChange={setSeed} />
        </section>
        <RulesForm rules={rules} preset={preset} onChange={setChosen} />
        <Submit label={words.run} bots={players} rules={rules} />
      </Form>
    </main>
  );
}
