import type { Values } from '../../engine/input/settings.js';
import { isWider, type Rules } from '../../engine/rules.js';

const level = (value: number): [string, Values] => ['grandmaster', { level: value }];

/** The built-ins that the page offers, by what `--against` calls them. */
export const OPPONENTS = {
  'grandmaster:level=1': level(1),
  'grandmaster:level=2': level(2),
  'grandmaster:level=3': level(3),
  'grandmaster:level=4': level(4),
  grandmaster: ['grandmaster', {}],
  'grandmaster:brisk=true': ['grandmaster', { brisk: true }],
  champion: ['champion', {}],
  mcts: ['mcts', {}],
  mc: ['mc', {}],
  greedy: ['greedy', {}],
  'ace-first': ['ace-first', {}],
  krejca: ['krejca', {}],
  random: ['random', {}],
} satisfies Record<string, [strategy: string, options: Values]>;

export type Opponent = keyof typeof OPPONENTS;
export const OPPONENT_NAMES = Object.keys(OPPONENTS) as Opponent[];
export const USUAL_OPPONENT: Opponent = 'grandmaster:level=2';

export const isOpponent = (spec: string): spec is Opponent => Object.hasOwn(OPPONENTS, spec);

export const suitsRules = (opponent: string, rules: Rules): boolean =>
  opponent !== 'champion' || !isWider(rules);
