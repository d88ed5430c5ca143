import { isWider, type Rules } from '../../engine/rules.js';
import { opponents } from '../words/english.js';

/** The page offers the built-ins that it has words for. */
export type Opponent = keyof typeof opponents;
export const OPPONENT_NAMES = Object.keys(opponents) as Opponent[];
export const USUAL_OPPONENT: Opponent = 'grandmaster:level=2';

export const isOpponent = (spec: string): spec is Opponent => Object.hasOwn(opponents, spec);

export const suitsRules = (opponent: string, rules: Rules): boolean =>
  opponent !== 'champion' || !isWider(rules);
