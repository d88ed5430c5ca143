import type { Card } from '../engine/cards.js';
import type { Move } from '../engine/moves.js';
import type { Estimate } from '../strategy/contract.js';

export interface Decision {
  turn: number;
  top: Card;
  move: Move;
  /** Best first. */
  estimates: Estimate[];
}

const SHOWN = 3;
/** Smaller losses are within the adviser's own error. */
export const LEAST_LOSS = 0.02;

export interface Mistake extends Pick<Decision, 'turn' | 'top'> {
  made: Estimate;
  best: Estimate;
}

const lossOf = ({ made, best }: Mistake): number => best.chance - made.chance;

/** The few moves that lost the most winning chance, in the order in which they were made. */
export function mistakesIn(decisions: Decision[]): Mistake[] {
  return decisions
    .flatMap(({ turn, top, move, estimates }) => {
      const made = estimates.find((estimate) => estimate.move === move);
      return made ? { turn, top, made, best: estimates[0] } : [];
    })
    .filter((mistake) => lossOf(mistake) >= LEAST_LOSS)
    .sort((a, b) => lossOf(b) - lossOf(a))
    .slice(0, SHOWN)
    .sort((a, b) => a.turn - b.turn);
}
