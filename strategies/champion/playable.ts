import { isWider, type Rules } from '../../src/engine/rules.js';
import { type Entrant, isBuiltIn } from '../../src/sim/batch.js';

export const CANNOT_PLAY_WIDER =
  'champion was not trained for card effects or for several cards at once (the rules cards and several, as in faraon and maumau), nor for answers, debts, drawUntilPlayable or playAfterDebt. grandmaster plays any rules.';

const isChampion = (entrant: Entrant): boolean => isBuiltIn(entrant) && entrant.strategy === 'champion';

/** Why a built-in of the lineup will refuse the rules, if one will. Only the champion refuses any. */
export const refusalIn = (lineup: Entrant[], rules: Rules): string | undefined =>
  isWider(rules) && lineup.some(isChampion) ? CANNOT_PLAY_WIDER : undefined;
