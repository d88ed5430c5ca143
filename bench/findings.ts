// Runs between equal players, and the sentences that must not come of them unless a difference is planted.
import { runMatch, runReview, runSweep, runTournament, tuneRules } from 'prsi-sim';
import type { Result } from '../src/formats/results.js';
import type { PlayerInput } from '../src/host/plugins/entrants.js';
import { answerLines } from '../src/report/document.js';
import { documentOf } from '../src/report/present.js';
import { drawnTournament } from './drawn-tournament.js';
import equal, { equalRules } from './equal.js';

export interface Trial {
  /** Between equals, or with a difference that each sentence should find. */
  run(seed: string, isPlanted: boolean): Promise<Result>;
  /** By name, what a report says when it claims that finding. */
  sentences: Record<string, RegExp>;
}

const equalTo = (id: number, dull = 'never'): PlayerInput => ({ strategy: equal, options: { id, dull } });
/** If a difference is planted, the last is better than the rest. */
const field = (size: number, isPlanted: boolean): PlayerInput[] =>
  Array.from({ length: size }, (_, id) => equalTo(id, isPlanted && id < size - 1 ? 'always' : 'never'));
const pair = (isPlanted: boolean): PlayerInput[] => [
  equalTo(0),
  equalTo(1, isPlanted ? 'in one variant' : 'never'),
];
/** Two cards each make for quick games. */
const QUICK = { inProcess: true, rules: { handSize: 2 } };
/** Chance passes a margin as often in a short run as in a long one. */
const gamesFor = (isPlanted: boolean): number => (isPlanted ? 1000 : 400);

export const TRIALS: Record<string, Trial> = {
  review: {
    run: (seed, isPlanted) =>
      runReview({
        ...QUICK,
        seed,
        players: [equalTo(0), equalTo(2)],
        compare: equalTo(1, isPlanted ? 'always' : 'never'),
        games: gamesFor(isPlanted),
      }),
    sentences: { compare: /(Grew|Shrank) most/ },
  },
  sweep: {
    run: (seed, isPlanted) =>
      runSweep({ ...QUICK, seed, players: pair(isPlanted), vary: equalRules(4), games: gamesFor(isPlanted) }),
    sentences: {
      'clearest change': /The clearest change/,
      interaction: /Options interact/,
      // Some variant is then not tied with the leader.
      leader: /^Most skilful(?!.*all others)/m,
    },
  },
  'one option': {
    run: (seed, isPlanted) =>
      runSweep({
        ...QUICK,
        seed,
        players: pair(isPlanted),
        rules: { ...QUICK.rules, finish: 'places' },
        vary: { maxTurns: equalRules(8).maxTurns },
        games: gamesFor(isPlanted),
      }),
    sentences: { range: /runs from(?!.*no clear difference)/ },
  },
  pairs: {
    run: (seed, isPlanted) =>
      runSweep({
        ...QUICK,
        seed,
        pairs: [pair(isPlanted), [equalTo(2), equalTo(3)]],
        vary: equalRules(16),
        games: gamesFor(isPlanted),
      }),
    sentences: { disagree: /The pairs disagree/ },
  },
  tuning: {
    run: (seed, isPlanted) =>
      tuneRules({
        ...QUICK,
        seed,
        players: pair(isPlanted),
        vary: equalRules(4),
        aims: 'skill gap max',
        games: 4000,
      }),
    sentences: { winner: /The best variant found|a tie between [2-4] / },
  },
  tournament: {
    run: drawnTournament,
    sentences: { verdict: /is the strongest|has the highest rating/, cycle: /A cycle/ },
  },
  gauntlet: {
    run: (seed, isPlanted) =>
      runTournament({
        ...QUICK,
        seed,
        players: field(8, isPlanted),
        gauntlet: true,
        games: gamesFor(isPlanted),
      }),
    sentences: { pairing: /is the strongest|(better|worse) than/ },
  },
  'match of 3': {
    run: (seed, isPlanted) =>
      runMatch({ ...QUICK, seed, players: field(3, isPlanted), games: gamesFor(isPlanted) }),
    sentences: { best: /better than each/ },
  },
  sprt: {
    run: (seed, isPlanted) => runMatch({ ...QUICK, seed, players: field(2, isPlanted), sprt: true }),
    sentences: { worse: /is worse than/ },
  },
};

/** For each of a trial's sentences, the share of runs whose report has it. */
export async function sharesOf(
  { run, sentences }: Trial,
  runs: number,
  isPlanted: boolean,
): Promise<Record<string, number>> {
  const texts: string[] = [];
  while (texts.length < runs) {
    const document = documentOf(await run(`findings ${texts.length}`, isPlanted));
    texts.push([...answerLines(document), ...document.facts, ...document.notes].join('\n'));
  }
  return Object.fromEntries(
    Object.entries(sentences).map(([name, pattern]) => [
      name,
      texts.filter((text) => pattern.test(text)).length / runs,
    ]),
  );
}
