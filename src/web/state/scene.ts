// From a game to what the board shows. This is the one place that decides which cards are in sight.
import { type Card, cardsOf, countCards, hasCard } from '../../engine/cards.js';
import type { Game } from '../../engine/game.js';
import { isPlay, moveIn, seatIn } from '../../engine/moves.js';
import type { Rules } from '../../engine/rules.js';
import { effectsOf } from '../../engine/rules.js';
import { returnersOf } from '../../play/events.js';
import type { Face, Flash, Persona, Scene, Seat } from '../board/scene.js';

const SHOWN_OF_PILE = 3;
const MARKS = { skip: 'II', cancel: '+0', again: '↻', reverse: '⇄', joker: '★' };

export function faceOf(rules: Rules, card: Card): Face {
  const effects = effectsOf(rules, card);
  const [, mark] = Object.entries(MARKS).find(([effect]) => effects[effect as keyof typeof MARKS]) ?? [];
  return { card, mark: effects.draw ? `+${effects.draw}` : mark };
}

export interface Viewpoint {
  seat: number;
  /** By seat. */
  personas: Persona[];
  flashes?: Flash[];
  /** Whether the others' hands are shown. */
  isOpen: boolean;
}

export function sceneOf(game: Game, { seat: own, personas, flashes = [], isOpen }: Viewpoint): Scene {
  const { rules, view, over } = game;
  const seatOf = (seat: number): Seat => {
    const hand = game.handOf(seat);
    const isTurn = !over && game.seat === seat;
    const withState = (card: Card): Face => ({
      ...faceOf(rules, card),
      isPlayable: isTurn ? hasCard(game.playable, card) : undefined,
    });
    const faces = seat === own || isOpen ? cardsOf(hand).map(withState) : undefined;
    const state = { isTurn, place: game.placeOf(seat), mayReturn: returnersOf(game, seat) !== 0 };
    return { id: seat, ...personas[seat], count: countCards(hand), faces, ...state };
  };
  const lastPlay = game.history.subarray(0, game.turns).findLast((turn) => isPlay(moveIn(turn)));
  const pile = Array.from({ length: view.pileSize }, (_, at) => view.pileCard(at)).slice(-SHOWN_OF_PILE);
  return {
    own: seatOf(own),
    others: personas.slice(1).map((_, at) => seatOf((own + 1 + at) % personas.length)),
    pile: pile.map((card) => faceOf(rules, card)),
    playedBy: lastPlay === undefined ? undefined : seatIn(lastPlay),
    talon: view.talonSize,
    suit: view.suit,
    owed: over ? 0 : view.owed || view.runDebt,
    isStopped: !over && view.stopped,
    direction: personas.length > 2 ? view.direction : undefined,
    flashes,
  };
}
