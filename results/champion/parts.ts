import { existsSync } from 'node:fs';
import {
  createRng,
  type MatchOptions,
  type MatchResult,
  type Rules,
  runTraining,
  type Strategy,
} from 'prsi-sim';
import { randomRules } from '../../src/learn/train/random-rules.js';
import { count, percent, signed } from '../../src/report/figures.js';
import champion from '../../strategies/champion/index.js';
import greedy from '../../strategies/greedy.js';
import { matches, type Part, play, SEED, summary, survey, wins } from '../trained/parts.js';
import { STYLE_NAMES } from './strangers.js';
import { watch } from './watch.js';
import type { Habit } from './without.js';

const plugin = (name: string): string => `./dist/results/champion/${name}.js`;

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
    for: 'champion',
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

function otherRules(): Promise<Part> {
  const rng = createRng(SEED);
  return survey('champion', [...EXTREMES, ...Array.from({ length: 80 }, () => randomRules(rng))]);
}

export const PARTS: Record<string, () => Promise<Part>> = {
  strength,
  strangers,
  choices,
  habits,
  survey: otherRules,
  search,
  exploiter,
  'house-rules': houseRules,
};
