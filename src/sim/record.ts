import { cardsOf } from '../engine/cards.js';
import { type Game, NOBODY } from '../engine/game.js';
import { DRAW, type Move } from '../engine/moves.js';
import { cardText, moveText } from '../engine/notation.js';

export interface MoveRecord {
  seat: number;
  move: string;
  /** In the order drawn. */
  drawn?: string[];
}

/** One line of a log. */
export interface GameRecord {
  game: number;
  /** The game of a series, from 0. */
  round?: number;
  /** Seat by seat, the index into the players. */
  lineup: number[];
  hands: string[][];
  top: string;
  moves: MoveRecord[];
  winner: number | null;
  /** Seat by seat, from 1. Null for a seat that was still playing at the turn limit. */
  places?: (number | null)[];
}

/** The moves of a game so far. */
export const movesOf = (game: Game): Move[] =>
  Array.from(game.history.subarray(0, game.turns), (entry) => entry & 0xff);

/** Makes a move, and says what it was. */
export function recordMove(game: Game, move: Move): MoveRecord {
  const record = { seat: game.seat, move: moveText(move) };
  game.playUnchecked(move);
  if (move !== DRAW) return record;
  const count = game.view.drawnAt(game.view.historyLength - 1);
  return { ...record, drawn: Array.from(game.lastDraw.subarray(0, count), cardText) };
}

/** Plays `moves` on a game that has just been dealt, and writes it all down. */
export function transcribe(
  game: Game,
  moves: Move[],
  heading: Pick<GameRecord, 'game' | 'round' | 'lineup'>,
): GameRecord {
  const record = {
    ...heading,
    hands: heading.lineup.map((_, seat) => cardsOf(game.handOf(seat)).map(cardText)),
    top: cardText(game.top),
    moves: moves.map((move) => recordMove(game, move)),
    winner: game.winner === NOBODY ? null : game.winner,
  };
  if (game.rules.finish === 'first') return record;
  return { ...record, places: heading.lineup.map((_, seat) => game.placeOf(seat) || null) };
}
