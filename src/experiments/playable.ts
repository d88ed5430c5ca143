import { CANNOT_PLAY_WIDER } from '../../strategies/champion/network/weights.js';
import type { Rules } from '../engine/rules.js';
import { canPlay, type Entrant } from '../sim/batch.js';

/** Why a built-in of the lineup will refuse the rules, if one will. */
export const refusalIn = (lineup: Entrant[], rules: Rules): string | undefined =>
  lineup.every((entrant) => canPlay(entrant, rules)) ? undefined : CANNOT_PLAY_WIDER;
