// What the person at the table sees happen. No event holds a card that they may not see.
import { type Card, type CardSet, hasCard, type Suit } from '../engine/cards.js';
import type { Game } from '../engine/game.js';
import { NOBODY } from '../engine/game-state.js';
import { DRAW, isPlay, type Move, namedSuit, namesSuit, playedCard } from '../engine/moves.js';
import type { Scoring } from '../formats/constants.js';

/** Players are numbered for the whole sitting, whichever seats they have. */
export const PERSON = 0;

export type Event =
  /** `under` are the cards that were turned up and covered. */
  | { type: 'dealt'; starter: number; top: Card; under: Card[] }
  | { type: 'played'; player: number; card: Card; named?: Suit }
  /** `returners` can still bring that player back. */
  | { type: 'went-out'; player: number; returners: CardSet }
  | { type: 'came-back' | 'stood' | 'ended-run'; player: number }
  | { type: 'cancelled' | 'counts-twice' }
  | { type: 'debt-doubled' | 'debt-handed-on' | 'debt-sent-back'; debt: number }
  | { type: 'moves-again'; player: number; isBurnt: boolean }
  | { type: 'recycled'; isFlipped: boolean }
  /** Only the person's own cards are given. */
  | { type: 'drew'; player: number; count: number; isPenalty: boolean; cards?: Card[] }
  /** `places` is empty unless it says more than the winner does. */
  | { type: 'game-over'; winner?: number; places: { player: number; place: number }[] }
  /** By player, the cards to be dealt next, or with a `limit`, the points so far. */
  | { type: 'series-scored'; games: number; scores: number[]; limit?: number; scoring?: Scoring }
  /** Without winners it ran out of games, with the `leaders` ahead, unless all were level. */
  | { type: 'series-over'; winners: number[]; leaders: number[] };

/** Of a game that has just been dealt. */
export const dealtIn = ({ top, pile, pileSize }: Game, starter: number): Event => ({
  type: 'dealt',
  starter,
  top,
  under: Array.from(pile.subarray(0, pileSize - 1)),
});

/** Only the end of a turn settles where a debt goes, since a run may turn the direction again. `laid` counts its cards. */
function debtPassedIn({ over, owed, top, pile, pileSize, ruleTable }: Game, laid: number): Event[] {
  if (over || owed === 0 || !hasCard(ruleTable.carriers, top)) return [];
  const turners = pile
    .subarray(pileSize - laid, pileSize)
    .filter((card) => hasCard(ruleTable.cards.reverse, card));
  return [{ type: turners.length % 2 === 1 ? 'debt-sent-back' : 'debt-handed-on', debt: owed }];
}

/** The cards that can still bring back a player who has none. */
export const returnersOf = (game: Game, seat: number): CardSet =>
  game.over || game.handOf(seat) !== 0 || game.placeOf(seat) > 0 ? 0 : game.ruleTable.returners;

function playCard(game: Game, move: Move, player: number): Event[] {
  const { seat, run, rules, ruleTable } = game;
  const card = playedCard(move);
  const before = game.owed + game.runDebt;
  game.playUnchecked(move);
  const debt = game.owed + game.runDebt;
  const events: Event[] = [
    { type: 'played', player, card, named: namesSuit(move) ? namedSuit(move) : undefined },
  ];
  const isBurnt = run === 3 && rules.several === 'burn';
  if (before > 0 && hasCard(ruleTable.cards.cancel, card)) events.push({ type: 'cancelled' });
  if (before > 0 && debt > before && rules.debts === 'double' && !game.over)
    events.push({ type: 'debt-doubled', debt });
  events.push(...debtPassedIn(game, run + 1));
  if (game.handOf(seat) === 0) events.push({ type: 'went-out', player, returners: returnersOf(game, seat) });
  else if ((isBurnt || hasCard(ruleTable.cards.again, card)) && !game.over)
    events.push({ type: 'moves-again', player, isBurnt });
  return events;
}

/** Makes a legal move of `player`, and tells it. */
export function playMove(game: Game, move: Move, player: number): Event[] {
  if (isPlay(move)) return playCard(game, move, player);
  const { hand, pileSize, owed, run, rules } = game;
  game.playUnchecked(move);
  if (run > 0) return [{ type: 'ended-run', player }, ...debtPassedIn(game, run)];
  if (move !== DRAW) return [{ type: 'stood', player }];
  const cards = game.lastDrawn();
  const events: Event[] = [];
  if (game.pileSize < pileSize) events.push({ type: 'recycled', isFlipped: rules.recycle === 'flip' });
  events.push({
    type: 'drew',
    player,
    count: cards.length,
    isPenalty: owed > 0,
    cards: player === PERSON ? cards : undefined,
  });
  if (game.over) return events;
  if (owed > 0 && hand === 0) events.push({ type: 'came-back', player });
  if (owed > 0 && rules.playAfterDebt) events.push({ type: 'moves-again', player, isBurnt: false });
  return events;
}

/** `lineup` has each seat's player. */
export function gameOver(game: Game, lineup: number[]): Event {
  const places = lineup
    .map((player, seat) => ({ player, place: game.placeOf(seat) }))
    .filter(({ place }) => place > 0 && game.rules.finish === 'places' && lineup.length > 2)
    .sort((a, b) => a.place - b.place);
  return { type: 'game-over', winner: game.winner === NOBODY ? undefined : lineup[game.winner], places };
}
