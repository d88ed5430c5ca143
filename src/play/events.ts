// What the person at the table sees happen. No event holds a card that they may not see.
import { type Card, hasCard, type Suit } from '../engine/cards.js';
import type { Effect } from '../engine/effects.js';
import type { Game } from '../engine/game.js';
import { NOBODY } from '../engine/game-state.js';
import { DRAW, isPlay, type Move, namedSuit, namesSuit, playedCard } from '../engine/moves.js';
import type { Scoring } from '../formats/constants.js';

/** Players are numbered for the whole sitting, whichever seats they have. */
export const PERSON = 0;

export type Event =
  | { type: 'dealt'; starter: number; top: Card }
  | { type: 'played'; player: number; card: Card; named?: Suit }
  | { type: 'went-out' | 'stood' | 'ended-run'; player: number }
  | { type: 'cancelled' | 'counts-twice' }
  | { type: 'moves-again'; player: number; isBurnt: boolean }
  | { type: 'recycled'; isFlipped: boolean }
  /** Only the person's own cards are given. */
  | { type: 'drew'; player: number; count: number; cards?: Card[] }
  /** `places` is empty unless it says more than the winner does. */
  | { type: 'game-over'; winner?: number; places: { player: number; place: number }[] }
  /** By player, the cards to be dealt next, or with a `limit`, the points so far. */
  | { type: 'series-scored'; games: number; scores: number[]; limit?: number; scoring?: Scoring }
  | { type: 'series-over'; winners: number[] };

/** Makes a legal move of `player`, and tells it. */
export function playMove(game: Game, move: Move, player: number): Event[] {
  const { seat, view } = game;
  const { pileSize, owed, run } = view;
  game.playUnchecked(move);
  if (isPlay(move)) {
    const played: Event = {
      type: 'played',
      player,
      card: playedCard(move),
      named: namesSuit(move) ? namedSuit(move) : undefined,
    };
    const events: Event[] = [played];
    const has = (effect: Effect): boolean => hasCard(view.cardsWith(effect), playedCard(move));
    const isBurnt = run === 3 && game.rules.several === 'burn';
    if (owed > 0 && has('cancel')) events.push({ type: 'cancelled' });
    if (view.cardsHeld(seat) === 0) events.push({ type: 'went-out', player });
    else if ((isBurnt || has('again')) && !game.over) events.push({ type: 'moves-again', player, isBurnt });
    return events;
  }
  if (move !== DRAW) return [{ type: run > 0 ? 'ended-run' : 'stood', player }];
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
