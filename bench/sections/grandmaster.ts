import type { Preset } from '../../src/engine/rules.js';
import { runMatch } from '../../src/experiments/match/match.js';
import type { Section } from '../section.js';

/** Two good players' games differ so much in length that a short batch would say little. */
const GAMES = 1000;

async function microseconds(players: string[], preset: Preset): Promise<number> {
  const started = performance.now();
  await runMatch({ players, preset, games: GAMES, seed: '1', inProcess: true });
  return (1000 * (performance.now() - started)) / GAMES;
}

export default {
  title: 'the cost of a game, beside the same game of champion',
  isOptIn: true,
  async *measure() {
    for (const preset of ['standard', 'pub'] as const) {
      for (const opponent of ['greedy', 'itself']) {
        const best = { grandmaster: Number.POSITIVE_INFINITY, champion: Number.POSITIVE_INFINITY };
        for (const name of ['grandmaster', 'champion', 'grandmaster', 'champion'] as const) {
          const players = [name, opponent === 'itself' ? name : opponent];
          best[name] = Math.min(best[name], await microseconds(players, preset));
        }
        yield {
          name: `${preset}, ${opponent}`,
          value: best.grandmaster,
          unit: 'µs/game',
          baseline: { name: 'champion', value: best.champion },
          target: '≤ 5',
        };
      }
    }
  },
} satisfies Section;
