import type { Figure, Section } from '../section.js';
import { matchCoverage, ratingCoverage } from '../trials.js';

const RUNS = 5000;
const RATING_RUNS = 2000;
const GAMES = 1000;

const figures = (heading: string, shares: Record<string, number>): Figure[] =>
  Object.entries(shares).map(([name, share]) => ({
    name: `${heading} ${name}`,
    value: 100 * share,
    unit: '%',
    baseline: { name: 'the stated rate', value: 95 },
    target: '0.99 to 1.01',
  }));

export default {
  title: `how often a 95% interval holds the truth, in ${RUNS} runs (Elo: ${RATING_RUNS}) of ${GAMES} games`,
  isOptIn: true,
  async *measure() {
    yield* figures('2 seats:', await matchCoverage(['greedy', 'random'], RUNS, GAMES));
    yield* figures('4 seats:', await matchCoverage(['greedy', 'random', 'ace-first', 'krejca'], RUNS, GAMES));
    yield* figures('Elo of', await ratingCoverage(['greedy', 'ace-first', 'random'], RATING_RUNS, GAMES));
  },
} satisfies Section;
