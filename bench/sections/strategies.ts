import { builtInNames } from '../../src/host/plugins/load.js';
import { pacesBothWays, type Trial, turnsOf } from '../pace.js';
import type { Section } from '../section.js';

export default {
  title: 'each built-in against itself, on one warm thread',
  async *measure() {
    const names = builtInNames();
    const results = await pacesBothWays(...names.map((name): Trial => ({ players: [name, name] })));
    const baseline = { name: 'random', value: results[names.indexOf('random')][0].turnsPerSecond };
    for (const [at, name] of names.entries()) yield { name, ...turnsOf(results[at]), baseline };
  },
} satisfies Section;
