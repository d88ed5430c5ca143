// How a move, and an entry of a game's history, are packed into numbers.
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

/** Whether a play names a suit, as an over must. */
export const namesSuit = (move: Move): boolean => move >= 32;

/** The suit to follow after a move that plays a card. */
export const namedSuit = (move: Move): Suit => (namesSuit(move) ? (move >> 5) - 1 : suitOf(move));

/** Whether a value is a move in any position at all. */
export function isMove(value: unknown): value is Move {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < 0 || value > STAND) return false;
  return !isPlay(value) || namesSuit(value) === (rankOf(value) === Rank.Over);
}

/** One turn of a game's history. Bits 0–7 are the move, 8–10 the seat, 11–15 the number of cards drawn. */
export type Turn = number;

export const turnOf = (move: Move, seat: number, drawn: number): Turn => move | (seat << 8) | (drawn << 11);
export const moveIn = (turn: Turn): Move => turn & 0xff;
export const seatIn = (turn: Turn): number => (turn >> 8) & 7;
export const drawnIn = (turn: Turn): number => turn >> 11;
/** What the turn did to the size of the mover's hand: −1 for a play. */
export const gainIn = (turn: Turn): number => drawnIn(turn) + ((moveIn(turn) - DRAW) >> 31);
