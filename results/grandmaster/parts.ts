import { existsSync } from 'node:fs';
import { createRng, type MatchOptions, type Rng, type Rules, resolveRules } from 'prsi-sim';
import { randomFamilyRules, randomFurtherRules } from '../../src/learn/train/random-rules.js';
import { signed } from '../../src/report/figures.js';
import { Z } from '../../src/stats/intervals.js';
import { STYLE_NAMES } from '../champion/strangers.js';
import { matches, type Part, SEED, survey } from '../trained/parts.js';
import { calibration, USUAL_TABLES } from './calibration.js';

type Row = [name: string, players: string[], options?: Partial<MatchOptions>];

const EXPLOITER = 'training/grandmaster-exploiter.weights';
const FEW = { games: 4000 };

const against = (name: string, options?: Partial<MatchOptions>): Row => [
  `\`${name}\``,
  ['grandmaster', name],
  options,
];

const strength = (): Promise<Part> =>
  matches('Against', [
    against('champion'),
    against('champion', { preset: 'pub' }),
    against('greedy'),
    against('random'),
    ['two `greedy`', ['grandmaster', 'greedy', 'greedy']],
    against('mcts', { preset: 'faraon' }),
    against('mcts', { preset: 'maumau' }),
  ]);

const FURTHER_TABLES = [
  resolveRules({ drawUntilPlayable: true, playAfterDraw: true, firstCard: 'plain' }),
  resolveRules({ playAfterDebt: true, debts: 'double' }, 'maumau'),
  resolveRules({
    players: 3,
    cards: { 7: 'draw2+counter+revive', K: 'draw5', U: 'cancel', OH: 'cancel' },
    answers: { K: 'K+U:same', 7: '7+OH' },
  }),
  resolveRules({ players: 4, cards: { O: 'reverse' }, answers: { 7: '7+9:same+O' } }),
];

const further = (): Promise<Part> =>
  matches(
    'Against',
    FURTHER_TABLES.map((rules) => against(rules.players === 2 ? 'mcts' : 'greedy', { rules, games: 10_000 })),
  );

const strangers = (): Promise<Part> =>
  matches(
    'Against',
    STYLE_NAMES.map((style) => [
      style,
      ['grandmaster', `./dist/results/champion/strangers.js:style=${style}`],
      FEW,
    ]),
  );

function exploiter(): Promise<Part> {
  if (!existsSync(EXPLOITER)) throw new Error('First run: npm run train -- grandmaster-exploiter');
  return matches('Against `grandmaster`', [
    ['exploiter', [`grandmaster:weights=${EXPLOITER}`, 'grandmaster']],
  ]);
}

async function otherRules(count: number, randomRules: (rng: Rng) => Rules): Promise<Part> {
  const rng = createRng(SEED);
  const { table, data } = await survey(
    'grandmaster',
    Array.from({ length: count }, () => randomRules(rng)),
  );
  const mean = data.reduce((sum, { lead }) => sum + lead, 0) / data.length;
  const variance = data.reduce((sum, { lead }) => sum + (lead - mean) ** 2, 0) / (data.length - 1);
  const margin = (100 * Z * Math.sqrt(variance / data.length)).toFixed(1);
  const total = (column: number): string =>
    String(table.slice(1).reduce((sum, row) => sum + Number(row[column]), 0));
  const smallest = signed(100 * Math.min(...data.map(({ lead }) => lead)));
  return {
    table: [
      ...table,
      ['All', total(1), total(2), total(3), smallest, `mean ${signed(100 * mean)} ± ${margin}`],
    ],
    data,
  };
}

const levels = (): Promise<Part> =>
  matches('Who plays', [
    ['`level=1` against `random`', ['grandmaster:level=1', 'random']],
    ['`level=1` against `greedy`', ['grandmaster:level=1', 'greedy']],
    ...[2, 3, 4, 5].map(
      (level): Row => [
        `\`level=${level}\` against \`level=${level - 1}\``,
        [`grandmaster:level=${level}`, `grandmaster:level=${level - 1}`],
      ],
    ),
  ]);

const options = (): Promise<Part> =>
  matches('Who plays', [
    ['the default against itself', ['grandmaster', 'grandmaster']],
    ['`brisk=true` against itself', ['grandmaster:brisk=true', 'grandmaster:brisk=true']],
    ['`brisk=true` against the default', ['grandmaster:brisk=true', 'grandmaster']],
    ['`brisk=true` against `greedy`', ['grandmaster:brisk=true', 'greedy']],
    ['`endgame=0` against the default', ['grandmaster:endgame=0', 'grandmaster'], { preset: 'pub', ...FEW }],
    ['`search=20` against the default', ['grandmaster:search=20', 'grandmaster'], { games: 2000 }],
  ]);

export const PARTS: Record<string, () => Promise<Part>> = {
  strength,
  strangers,
  survey: () => otherRules(100, randomFamilyRules),
  calibration: () => calibration(USUAL_TABLES),
  further,
  'further-survey': () => otherRules(50, randomFurtherRules),
  'further-calibration': async () => ({ ...(await calibration(FURTHER_TABLES)), chart: undefined }),
  levels,
  options,
  exploiter,
};
