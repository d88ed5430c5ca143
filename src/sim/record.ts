import { cardsOf } from '../engine/cards.js';
import type { Game } from '../engine/game.js';
import { type GameState, NOBODY } from '../engine/game-state.js';
import { DRAW, type Move, moveIn } from '../engine/moves.js';
import { cardText, moveText } from '../engine/notation.js';
import { LOG_FORMAT } from '../formats/constants.js';
import type { GameRecord, LogHeading } from '../formats/log.js';
import { storedEntrant } from './batch.js';

/** The moves of a game so far. */
export function movesOf(game: GameState): Move[] {
  const moves: Move[] = [];
  for (let turn = 0; turn < game.turns; turn++) moves.push(moveIn(game.history[turn]));
  return moves;
}

/** Makes a move, and says what it was. */
function recordMove(game: Game, move: Move): GameRecord['moves'][number] {
  const record = { seat: game.seat, move: moveText(move) };
  game.playUnchecked(move);
  return move === DRAW ? { ...record, drawn: game.lastDrawn().map(cardText) } : record;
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
    ...(game.pileSize > 1 && { under: Array.from(game.pile.subarray(0, game.pileSize - 1), cardText) }),
    moves: moves.map((move) => recordMove(game, move)),
    winner: game.winner === NOBODY ? null : game.winner,
  };
  if (game.rules.finish === 'first') return record;
  return { ...record, places: heading.lineup.map((_, seat) => game.placeOf(seat) || null) };
}

/** Lines of a log, with the heading put into the first. */
export function withHeading(lines: string, heading: LogHeading): string {
  const first = { format: LOG_FORMAT, ...heading, players: heading.players.map(storedEntrant) };
  return `${JSON.stringify(first).slice(0, -1)},${lines.slice(1)}`;
}

/** How the log of a run with that seed begins. */
export const logOpening = (seed: string): string => JSON.stringify({ format: LOG_FORMAT, seed }).slice(0, -1);
