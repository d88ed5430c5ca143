// What the person at the table sees happen. No event holds a card that they may not see.
import type { Card, Suit } from '../engine/cards.js';
import type { Game } from '../engine/game.js';
import { NOBODY } from '../engine/game-state.js';
import { DRAW, isPlay, type Move, namedSuit, namesSuit, playedCard } from '../engine/moves.js';

/** Players are numbered for the whole sitting, whichever seats they have. */
export const PERSON = 0;

export type Event =
  | { type: 'dealt'; starter: number; top: Card }
  | { type: 'played'; player: number; card: Card; named?: Suit }
  | { type: 'went-out' | 'stood'; player: number }
  | { type: 'recycled'; isFlipped: boolean }
  /** Only the person's own cards are given. */
  | { type: 'drew'; player: number; count: number; cards?: Card[] }
  /** `places` is empty unless it says more than the winner does. */
  | { type: 'game-over'; winner?: number; places: { player: number; place: number }[] }
  /** By player, the cards to be dealt next. */
  | { type: 'series-scored'; games: number; cards: number[] }
  | { type: 'series-over'; winners: number[] };

/** Makes a legal move of `player`, and tells it. */
export function playMove(game: Game, move: Move, player: number): Event[] {
  const { seat, view } = game;
  const { pileSize } = view;
  game.playUnchecked(move);
  if (isPlay(move)) {
    const played: Event = {
      type: 'played',
      player,
      card: playedCard(move),
      named: namesSuit(move) ? namedSuit(move) : undefined,
    };
    return view.cardsHeld(seat) === 0 ? [played, { type: 'went-out', player }] : [played];
  }
  if (move !== DRAW) return [{ type: 'stood', player }];
  const cards = game.lastDrawn();
  const drew: Event = {
    type: 'drew',
    player,
    count: cards.length,
    cards: player === PERSON ? cards : undefined,
  };
  return view.pileSize < pileSize
    ? [{ type: 'recycled', isFlipped: game.rules.recycle === 'flip' }, drew]
    : [drew];
}

/** `lineup` has each seat's player. */
export function gameOver(game: Game, lineup: number[]): Event {
  const places = lineup
    .map((player, seat) => ({ player, place: game.placeOf(seat) }))
    .filter(({ place }) => place > 0 && game.rules.finish === 'places' && lineup.length > 2)
    .sort((a, b) => a.place - b.place);
  return { type: 'game-over', winner: game.winner === NOBODY ? undefined : lineup[game.winner], places };
}
