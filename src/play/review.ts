import type { Card } from '../engine/cards.js';
import type { Move } from '../engine/moves.js';
import type { Estimate } from '../strategy/contract.js';
import type { Language } from './language.js';
import { chanceText, moveName } from './screen.js';

export interface Decision {
  turn: number;
  top: Card;
  move: Move;
  /** Best first. */
  estimates: Estimate[];
}

const SHOWN = 3;
/** Smaller losses are within the adviser's own error. */
const LEAST_LOSS = 0.02;

/** The few moves that lost the most winning chance, in the order in which they were made. */
export function reviewLines(decisions: Decision[], say: Language): string[] {
  const rated = ({ move, chance }: Estimate): string => `${moveName(move, say)} (${chanceText(chance)})`;
  const mistakes = decisions
    .flatMap(({ turn, top, move, estimates }) => {
      const made = estimates.find((estimate) => estimate.move === move);
      return made
        ? {
            turn,
            loss: estimates[0].chance - made.chance,
            text: say.mistake(turn, top, rated(made), rated(estimates[0])),
          }
        : [];
    })
    .filter(({ loss }) => loss >= LEAST_LOSS)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, SHOWN)
    .sort((a, b) => a.turn - b.turn);
  return mistakes.length > 0 ? [say.review, ...mistakes.map(({ text }) => text)] : [say.noMistakes];
}
