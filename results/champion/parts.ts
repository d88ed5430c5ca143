// Each part of the study is one table. No seed here is used in training.
import { existsSync } from 'node:fs';
import {
  createRng,
  type MatchOptions,
  type MatchResult,
  type Rules,
  runMatch,
  runTraining,
  type Strategy,
} from 'prsi-sim';
import { describeRules } from '../../src/engine/rules.js';
import { count, percent, rate, signed } from '../../src/report/figures.js';
import { Z } from '../../src/stats/intervals.js';
import { randomRules } from '../../src/train/mixes.js';
import champion from '../../strategies/champion/index.js';
import greedy from '../../strategies/greedy.js';
import { STYLE_NAMES } from './strangers.js';
import { watch } from './watch.js';
import type { Habit } from './without.js';

export interface Part {
  /** The first row is the head. */
  table: string[][];
  data: unknown;
}

const GAMES = 20_000;
const SEED = 'study';
const plugin = (name: string): string => `./dist/results/champion/${name}.js`;

const play = (players: string[], options: Partial<MatchOptions> = {}): Promise<MatchResult> =>
  runMatch({ players, games: GAMES, seed: SEED, ...options });

const wins = ({ players }: MatchResult, at = 0): string =>
  `${rate(players[at].winRate, players[at].interval).join(' (')})`;

const summary = ({ rules, games, unfinished, turns, players }: MatchResult): object => ({
  rules: describeRules(rules),
  games,
  unfinished,
  meanTurns: turns.mean,
  players: players.map(({ label, wins, interval }) => ({ label, wins, interval })),
});

async function matches(
  heading: string,
  lineups: [name: string, players: string[], options?: Partial<MatchOptions>][],
): Promise<Part> {
  const table = [[heading, 'Rules', 'Games', 'Wins (95% interval)', 'Unfinished', 'Mean turns']];
  const data = [];
  for (const [name, players, options] of lineups) {
    const result = await play(players, options);
    const { rules, games, unfinished, turns } = result;
    table.push([
      name,
      describeRules(rules),
      count(games),
      wins(result),
      percent(unfinished / games, 2),
      turns.mean.toFixed(0),
    ]);
    data.push(summary(result));
  }
  return { table, data };
}

const against = (
  name: string,
  options?: Partial<MatchOptions>,
): [string, string[], Partial<MatchOptions>?] => [`\`${name}\``, ['champion', name], options];

const strength = (): Promise<Part> =>
  matches('Against', [
    against('random', { preset: 'pub' }),
    ...['random', 'ace-first', 'greedy', 'mcts', 'champion'].map((name) => against(name)),
    against('ace-first', { preset: 'klein' }),
    against('krejca', { preset: 'krejca' }),
    against('greedy', { preset: 'pub' }),
    against('champion', { preset: 'pub', games: 4000 }),
    ['two `greedy`', ['champion', 'greedy', 'greedy']],
  ]);

const strangers = (): Promise<Part> =>
  matches(
    'Against',
    STYLE_NAMES.map((style) => [style, ['champion', `${plugin('strangers')}:style=${style}`]]),
  );

const search = (): Promise<Part> =>
  matches('Against plain `champion`', [['`search=40`', ['champion:search=40', 'champion'], { games: 2000 }]]);

function exploiter(): Promise<Part> {
  const files = ['exploiter', 'turncoat'].map((name) => [name, `training/${name}.weights`]);
  if (!files.every(([, file]) => existsSync(file)))
    throw new Error('First run: npm run train -- exploiter turncoat');
  return matches(
    'Against `champion`',
    files.map(([name, file]) => [name, [`champion:weights=${file}`, 'champion']]),
  );
}

async function houseRules(): Promise<Part> {
  const rules = {
    handSize: 6,
    sevenPenalty: 3,
    greenKing: 'stack',
    playAfterDraw: true,
    overOnOver: false,
  } as const;
  const { weights, games, timing } = await runTraining({
    rules,
    games: 100_000,
    seed: 'house',
    weights: 'training/house.weights',
  });
  const name = `${count(games)} games, ${timing.seconds.toFixed(0)} s`;
  return matches('Against `greedy`, after', [[name, [weights.spec, 'greedy'], { rules }]]);
}

const HABITS: Record<Habit, string> = {
  nothing: 'Nothing: the champion as it is',
  drawing: 'Never draws when a card would go',
  'drawing-late': 'The same, but only with one or two cards in hand',
  yielding: 'Always answers a seven or an ace if it can',
  'saving-sevens': 'Plays a seven as soon as it goes',
  'saving-aces': 'Plays an ace as soon as it goes',
  'saving-overs': 'Never draws to keep an over',
  'early-overs': 'Plays an over only when nothing else goes',
};

async function habits(): Promise<Part> {
  const table = [['Changed', 'Wins against `greedy`', 'Points']];
  const results: MatchResult[] = [];
  for (const [habit, text] of Object.entries(HABITS)) {
    const result = await play([`${plugin('without')}:habit=${habit}`, 'greedy']);
    results.push(result);
    table.push([
      text,
      wins(result),
      signed(100 * (result.players[0].winRate - results[0].players[0].winRate)),
    ]);
  }
  return { table, data: results.map(summary) };
}

async function choices(): Promise<Part> {
  const self: Strategy = {
    name: 'champion',
    create: (context) =>
      champion.create({ ...context, options: { search: 0, weights: '', anyRules: false } }),
  };
  const data = { greedy: watch(greedy, 5000, SEED), champion: watch(self, 2000, SEED) };
  const rows = data.greedy.map(({ action, situation }, at) => [
    action === data.greedy[at - 1]?.action ? '' : action,
    situation,
    ...Object.values(data).map(
      (seen) => `${percent(seen[at].times / seen[at].turns, 0)} of ${count(seen[at].turns)}`,
    ),
  ]);
  return { table: [['It…', 'When', 'Against `greedy`', 'Against itself'], ...rows], data };
}

const EXTREMES: Partial<Rules>[] = [
  ...[3, 5, 7, 8, 12, 20, 40].map((maxTurns) => ({ maxTurns })),
  { handSize: 1 },
  { handSize: 8 },
  { handSize: 1, players: 6 },
  { handSize: 5, players: 6 },
  { handSize: 7, players: 4, voluntaryDraw: false },
  { players: 4, finish: 'places' },
  { players: 6, maxTurns: 24 },
];

/** One champion at a table of `greedy`, set against the mean of those others. */
async function survey(): Promise<Part> {
  const rng = createRng(SEED);
  const ruleSets = [...EXTREMES, ...Array.from({ length: 80 }, () => randomRules(rng))];
  const data: { rules: string; players: number; games: number; lead: number; error: number }[] = [];
  for (const changes of ruleSets) {
    const { rules, games, players } = await play(['champion', 'greedy'], {
      rules: changes,
      inProcess: true,
      games: 3000,
    });
    const [own, ...others] = players.map(({ winRate }) => winRate);
    const mean = others.reduce((sum, share) => sum + share) / others.length;
    // The standard error of independent games, which sharing deals only lowers.
    const error = Math.sqrt((own + mean / others.length - (own - mean) ** 2) / games);
    data.push({ rules: describeRules(rules), players: rules.players, games, lead: own - mean, error });
  }
  const rows = [2, 3, 4, 5, 6].map((players) => {
    const found = data.filter((row) => row.players === players).sort((a, b) => a.lead - b.lead);
    const clearly = (sign: number): number =>
      found.filter(({ lead, error }) => sign * lead > Z * error).length;
    const leads = [found[0], found[found.length >> 1]].map(({ lead }) => signed(100 * lead));
    return [...[players, found.length, clearly(1), clearly(-1)].map(String), ...leads];
  });
  return {
    table: [
      ['Players', 'Rule sets', 'Clearly ahead', 'Clearly behind', 'Smallest lead', 'Median lead'],
      ...rows,
    ],
    data,
  };
}

export const PARTS: Record<string, () => Promise<Part>> = {
  strength,
  strangers,
  choices,
  habits,
  survey,
  search,
  exploiter,
  'house-rules': houseRules,
};
