import { availableParallelism } from 'node:os';
import { baselineMatch, millionTurnsPerSecond } from '../command.js';
import { bestOf, type Section } from '../section.js';

const GAMES_PER_THREAD = 2e7;

export default {
  title: 'the whole command, ace-first against random, 20 million games a thread',
  *measure() {
    const counts = [...new Set([1, 2, availableParallelism()])];
    const matches = counts.map((count) => baselineMatch(count * GAMES_PER_THREAD, '--threads', `${count}`));
    const speeds = bestOf(
      2,
      matches.map((match) => () => millionTurnsPerSecond(match)),
    );
    const baseline = { name: 'one thread', value: speeds[0] };
    for (const [at, count] of counts.entries()) {
      const target = count === 2 ? '≥ 1.7' : undefined;
      yield { name: `--threads ${count}`, value: speeds[at], unit: 'M turns/s', baseline, target };
    }
  },
} satisfies Section;
