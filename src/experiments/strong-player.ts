// Which built-in to turn to under a rule set.
import { isWider, type Rules } from '../engine/rules.js';
import { CANNOT_PLAY_WIDER } from '../network/weights.js';
import { type Entrant, isBuiltIn } from '../sim/batch.js';

/** The opponent and adviser wherever the user names none. Passing lets `mcts` end a run and keep a card. */
export const strongPlayerFor = (rules: Rules): string => (isWider(rules) ? 'mcts:pass=true' : 'champion');

/** Why a built-in of the lineup will refuse the rules, if one will. */
export const refusalIn = (lineup: Entrant[], rules: Rules): string | undefined =>
  isWider(rules) && lineup.some((entrant) => isBuiltIn(entrant) && entrant.strategy === 'champion')
    ? CANNOT_PLAY_WIDER
    : undefined;
