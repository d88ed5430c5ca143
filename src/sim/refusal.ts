import { isWider, type Rules } from '../engine/rules.js';
import { CANNOT_PLAY_WIDER } from '../formats/constants.js';
import { type Entrant, isBuiltIn } from './batch.js';

const isChampion = (entrant: Entrant): boolean => isBuiltIn(entrant) && entrant.strategy === 'champion';

/** Why a built-in of the lineup will refuse the rules, if one will. Only the champion refuses any. */
export const refusalIn = (lineup: Entrant[], rules: Rules): string | undefined =>
  isWider(rules) && lineup.some(isChampion) ? CANNOT_PLAY_WIDER : undefined;
