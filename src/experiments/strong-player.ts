// Which built-in to turn to under a rule set.

import { CANNOT_PLAY_WIDER } from '../../strategies/champion/network/weights.js';
import { isWider, type Rules } from '../engine/rules.js';
import { canPlay, type Entrant } from '../sim/batch.js';

/** Whom `play` and `advise` take if the user names nobody. Under Prší's own options, a seed must go on giving the champion's moves. */
export const strongPlayerFor = (rules: Rules): string => (isWider(rules) ? 'grandmaster' : 'champion');

/** Why a built-in of the lineup will refuse the rules, if one will. */
export const refusalIn = (lineup: Entrant[], rules: Rules): string | undefined =>
  lineup.every((entrant) => canPlay(entrant, rules)) ? undefined : CANNOT_PLAY_WIDER;
