// When a trick counts as breaking a game.
import { HARMS, type Harm } from '../../formats/constants.js';
import type { Readings, TableHealth, TrickResult } from '../../formats/results.js';
import { differenceOf, sideOf } from '../../stats/findings.js';
import { around, type Measured } from '../../stats/jackknife.js';

/** A trick may leave this share of the games unfinished, and make them this many turns longer, whatever else holds. */
const FEW_GAMES = 0.01;
const FEW_TURNS = 10;
/** A harm is ruled out once the games show that it passes its limit by no more than this. */
const SLACK: Record<Harm, number> = { unfinished: FEW_GAMES, longer: FEW_TURNS, wins: 0.05 };

const NOTHING = around(0, 0);

/** Twice the figure, but at least `least`. */
const twice = ({ value, interval: [low, high] }: Measured = NOTHING, least: number): Measured =>
  2 * value > least ? { value: 2 * value, interval: [2 * low, 2 * high] } : around(least, 0);

type Figures = Omit<TrickResult, 'harms' | 'doubts'>;

/** By how much each figure passes its limit. */
function excessesOf({ metrics, standard, lead }: Figures, plain: Readings): Record<Harm, Measured> {
  const { unfinished, medianTurns = NOTHING, skillGap = NOTHING } = metrics;
  const usualTurns = plain.medianTurns ?? NOTHING;
  return {
    // Stalling can lock up any game of this family, so the measure is what it does to Prší itself.
    unfinished: differenceOf(unfinished?.difference ?? NOTHING, twice(standard, FEW_GAMES)),
    longer: differenceOf(medianTurns, twice(usualTurns, usualTurns.value + FEW_TURNS)),
    wins: lead ?? skillGap,
  };
}

/** `width` allows for the number of findings that were looked for. */
export function judged(trick: Figures, plain: TableHealth['plain'], width: number): TrickResult {
  const excesses = excessesOf(trick, plain);
  // To beat greedy is not yet to beat good play.
  const isClear = (harm: Harm): boolean =>
    sideOf(excesses[harm], width) > 0 && (harm !== 'wins' || trick.lead !== undefined);
  const isOpen = (harm: Harm): boolean =>
    excesses[harm].interval[1] > SLACK[harm] || sideOf(excesses[harm], 1) > 0;
  const doubts = HARMS.filter((harm) => !isClear(harm) && isOpen(harm));
  return { ...trick, harms: HARMS.filter(isClear), doubts };
}
