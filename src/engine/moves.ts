import { type Card, Rank, rankOf, type Suit, suitOf } from './cards.js';

/**
 * A small integer. A card other than an over is its own move. An over is card + 32 × (1 + named suit),
 * so that one which names no suit is never legal. The passes come after all plays.
 */
export type Move = number;

export const DRAW: Move = 160;
export const STAND: Move = 161;
/** Takes a faulty player out of the game. The runner makes this move; a strategy cannot. */
export const FORFEIT: Move = 162;

/** The move that plays `card`. The suit counts only for an over, which needs one. */
export const play = (card: Card, suit?: Suit): Move =>
  rankOf(card) === Rank.Over && suit !== undefined ? card + 32 * (suit + 1) : card;

export const isPlay = (move: Move): boolean => move < DRAW;

/** The card of a move that plays one. */
export const playedCard = (move: Move): Card => move & 31;

/** The suit to follow after a move that plays a card. */
export const namedSuit = (move: Move): Suit => (move < 32 ? suitOf(move) : (move >> 5) - 1);

/** Whether a value is a move in any position at all. */
export function isMove(value: unknown): value is Move {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < 0 || value > STAND) return false;
  return !isPlay(value) || value >= 32 === (rankOf(value) === Rank.Over);
}
