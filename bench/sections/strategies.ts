import { builtInNames } from '../../src/plugins/load.js';
import { paces, type Trial } from '../pace.js';
import type { Section } from '../section.js';

export default {
  title: 'each built-in against itself, on one warm thread',
  async *measure() {
    const names = builtInNames();
    const results = await paces(...names.map((name): Trial => ({ players: [name, name] })));
    const baseline = { name: 'random', value: results[names.indexOf('random')].turnsPerSecond };
    for (const [at, name] of names.entries())
      yield { name, value: results[at].turnsPerSecond, unit: 'turns/s', baseline };
  },
} satisfies Section;
