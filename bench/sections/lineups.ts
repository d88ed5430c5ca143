import { join } from 'node:path';
import { PRESETS } from '../../src/engine/rules.js';
import { ROOT } from '../command.js';
import { pacesBothWays, type Trial, turnsOf } from '../pace.js';
import type { Section } from '../section.js';

const PLUGIN = join(ROOT, 'examples/starter.ts');
const HOUSE = { recycle: 'flip', redSevenReturns: true, greenKing: 'stack', eightReverses: true } as const;

/** The first of each group is the baseline of the others. */
const GROUPS: Record<string, Trial>[] = [
  {
    'greedy, random': { players: ['greedy', 'random'] },
    'with house rules': { players: ['greedy', 'random'], rules: HOUSE },
    'with playAfterDraw': { players: ['greedy', 'random'], rules: { playAfterDraw: true } },
    faraon: { players: ['greedy', 'random'], rules: PRESETS.faraon.rules },
    maumau: { players: ['greedy', 'random'], rules: PRESETS.maumau.rules },
    'with four players': { players: ['greedy', 'random', 'random', 'random'] },
    'a plugin, random': { players: [PLUGIN, 'random'] },
  },
  {
    'greedy, mcts': { players: ['greedy', 'mcts'] },
    'with house rules': { players: ['greedy', 'mcts'], rules: HOUSE },
    faraon: { players: ['greedy', 'mcts'], rules: PRESETS.faraon.rules },
    'with four players': { players: ['greedy', 'mcts', 'greedy', 'greedy'] },
    'a plugin, mcts': { players: [PLUGIN, 'mcts'] },
  },
];

export default {
  title: 'the ways through the kernel, on one warm thread',
  async *measure() {
    for (const group of GROUPS) {
      const names = Object.keys(group);
      const results = await pacesBothWays(...Object.values(group));
      const baseline = { name: names[0], value: results[0][0].turnsPerSecond };
      for (const [at, name] of names.entries()) yield { name, ...turnsOf(results[at]), baseline };
    }
  },
} satisfies Section;
