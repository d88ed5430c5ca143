import { isDeepStrictEqual } from 'node:util';
import { runSweep, tuneRules } from 'prsi-sim';
import { readAims } from '../../src/experiments/tune/aims.js';
import { excess, rankBy } from '../../src/experiments/variants/ranking.js';
import type { Section } from '../section.js';

const AIMS = 'seat advantage under 0.5 points, 20 to 30 turns, skill gap as large as possible';
const GRID = {
  players: ['greedy', 'random'],
  vary: {
    handSize: '4..6',
    sevenPenalty: '',
    greenKing: '',
    sevenCounter: '',
    aceCounter: '',
    noSevenLast: '',
  },
  games: 100_000,
};
const SEEDS = ['1', '2', '3'];

export default {
  title: `tune rules against an exhaustive sweep of 288 variants, for "${AIMS}"`,
  isOptIn: true,
  async *measure() {
    const aims = readAims(AIMS);
    const sweep = await runSweep({ ...GRID, metrics: aims.map((aim) => aim.metric), seed: 'exhaustive' });
    const [best] = rankBy(aims, sweep.variants, 0);
    const { value, interval } = best.metrics.skillGap ?? { value: Number.NaN, interval: [Number.NaN] };
    for (const seed of SEEDS) {
      const { finalists, gamesPlayed } = await tuneRules({ ...GRID, aims: AIMS, seed });
      // The choice is judged by the sweep's games, which the tuner has not seen.
      const { metrics = {} } =
        sweep.variants.find(({ values }) => isDeepStrictEqual(values, finalists[0].values)) ?? {};
      yield {
        name: `seed ${seed}: skill gap`,
        value: 100 * (metrics.skillGap?.value ?? Number.NaN),
        unit: 'points',
        baseline: { name: "the sweep's best", value: 100 * value },
        target: `≥ ${(interval[0] / value).toFixed(3)}`,
      };
      yield {
        name: `seed ${seed}: aims in reach`,
        value: aims.filter((aim) => excess(aim, { metrics }, 1) <= 0).length,
        unit: 'aims',
        baseline: { name: 'all', value: aims.length },
        target: '1',
      };
      yield {
        name: `seed ${seed}: cost`,
        value: gamesPlayed,
        unit: 'games',
        baseline: { name: 'the sweep', value: sweep.variants.length * GRID.games },
        target: '≤ 0.2',
      };
    }
  },
} satisfies Section;
