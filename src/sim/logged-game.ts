// From a log's record back to its game.
import { countCards, setOf } from '../engine/cards.js';
import { NOBODY } from '../engine/game-state.js';
import { DRAW, FORFEIT, isMove, type Move } from '../engine/moves.js';
import { cardText, moveText } from '../engine/notation.js';
import type { GameRecord } from '../formats/log.js';
import { InputError, quote } from '../input/errors.js';
import type { Moment } from './fault.js';
import type { Table } from './table.js';

/** A log has one spelling of each. A card other than an over is its own move. */
const CARDS = new Map(Array.from({ length: 32 }, (_, card) => [cardText(card), card]));
const MOVES = new Map(
  Array.from({ length: FORFEIT + 1 }, (_, move) => move)
    .filter((move) => isMove(move) || move === FORFEIT)
    .map((move) => [moveText(move), move]),
);

/** The end of a recorded game, for a table with a scripted talon. */
export function momentOf({ game, round = 0, hands, top, moves }: GameRecord): Required<Moment> {
  const cards = ([] as string[]).concat(...hands, top);
  for (const { drawn } of moves) if (drawn) cards.push(...drawn);
  return {
    game,
    round,
    handSizes: hands.map((hand) => hand.length),
    cards: cards.map((card) => CARDS.get(card) as number),
    moves: moves.map(({ move }) => MOVES.get(move) as Move),
  };
}

/** Refuses a record whose game cannot have been played under the rules of `table`, which has a scripted talon. */
export function checkPlayable(place: string, record: GameRecord, table: Table): void {
  const damaged = (reason: string): InputError => new InputError(`${place} is damaged: ${reason}.`);
  const moment = momentOf(record);
  const dealt = moment.cards.slice(0, 1 + record.hands.flat().length);
  if (countCards(setOf(dealt)) < dealt.length || moment.handSizes.includes(0))
    throw damaged('a card is dealt twice, or a hand is empty');
  if (new Set(record.lineup).size < record.lineup.length) throw damaged('a player has two seats');
  const game = table.setUp('', { ...moment, moves: [] });
  for (const [at, { seat, move: text, drawn = [] }] of record.moves.entries()) {
    const move = moment.moves[at];
    if (game.over || seat !== game.seat || !(move === FORFEIT || game.isLegal(move)))
      throw damaged(`seat ${seat} cannot make the move ${quote(text)} on turn ${at + 1}`);
    game.playUnchecked(move);
    if ((move === DRAW ? game.lastDrawn().map(cardText).join() : '') !== drawn.join())
      throw damaged(`the cards of turn ${at + 1} cannot have been drawn`);
  }
  if (game.winner !== (record.winner ?? NOBODY)) throw damaged('its winner is not that of its moves');
}
