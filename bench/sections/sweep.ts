import { type MatchResult, runMatch, runSweep } from 'prsi-sim';
import type { Section } from '../section.js';

const ROUNDS = 5;
const SETUP = { players: ['greedy', 'random'], seed: '1' };
const GRID = {
  vary: { handSize: '3..6', sevenPenalty: '1..3', aceCounter: '', recycle: '' },
  games: 200_000,
};

/** Millions of turns for each second on the clock, and for each second of CPU time on all threads. */
async function pace(run: () => Promise<MatchResult[]>): Promise<{ clock: number; CPU: number }> {
  const [started, used] = [performance.now(), process.cpuUsage()];
  const turns = (await run()).reduce((sum, match) => sum + match.games * match.turns.mean, 0);
  const { user, system } = process.cpuUsage(used);
  return { clock: turns / (performance.now() - started) / 1000, CPU: turns / (user + system) };
}

export default {
  title: 'a sweep of 48 variants × 200,000 games, greedy against random',
  isOptIn: true,
  async *measure() {
    const choices = [undefined, ['seatAdvantage', 'skillGap', 'meanTurns'] as const];
    const runs = [
      async () => [await runMatch({ ...SETUP, games: 48 * GRID.games })],
      ...choices.map((metrics) => async () => (await runSweep({ ...SETUP, ...GRID, metrics })).matches),
    ];
    const best = runs.map(() => ({ clock: 0, CPU: 0 }));
    for (let round = 0; round < ROUNDS; round++)
      for (const [at, run] of runs.entries()) {
        const { clock, CPU } = await pace(run);
        best[at] = { clock: Math.max(clock, best[at].clock), CPU: Math.max(CPU, best[at].CPU) };
      }
    const [match, ...sweeps] = best;
    for (const [at, metrics] of choices.entries()) {
      const sweep = sweeps[at];
      for (const time of ['clock', 'CPU'] as const) {
        yield {
          name: `${metrics?.length ?? 'all'} metrics, ${time}`,
          value: sweep[time],
          unit: 'M turns/s',
          baseline: { name: 'a match of as many games', value: match[time] },
          target: '≥ 0.75',
        };
      }
    }
  },
} satisfies Section;
