// A game at one moment as plain data, and the checks that it could occur.

import { type Card, cardsOf, hasCard, NO_CARD, Rank, rankOf, type Suit, setOf, suitOf } from './cards.js';
import { Game } from './game.js';
import { InputError } from './input/errors.js';
import { DRAW, play, STAND } from './moves.js';
import { cardText, describeCards } from './notation.js';
import { debtsOnto } from './possible-debts.js';
import { keyOf } from './rng.js';
import { debtAfter, ruleTableOf } from './rule-table.js';
import type { Rules } from './rules.js';

export interface Position {
  hands: Card[][];
  /** Oldest first. */
  pile: Card[];
  /** In the order of drawing. */
  talon: Card[];
  /** The suit to follow. */
  suit: Suit;
  seat: number;
  reversed: boolean;
  owed: number;
  stopped: boolean;
  drawn: Card;
  /** The cards on top that the player to move has laid in a run, and the debt that its first one answered. */
  run: number;
  answered: number;
  /** Seats, in the order in which they finished. */
  finished: number[];
  turns: number;
  /** Cards whose place everyone knows, after a flip. */
  known: Card[];
  /** The packs of reshuffled cards, oldest first. */
  reshuffled: Card[][];
}

function refuseIf(isWrong: boolean, reason: string): void {
  if (isWrong) throw new InputError(`impossible position: ${reason}.`);
}

export function checkDistinct(cards: readonly Card[]): void {
  const twice = cards.find((card, at) => cards.indexOf(card) !== at);
  refuseIf(twice !== undefined, `${cardText(twice ?? 0)} is in two places`);
}

function checkPending(rules: Rules, { pile, suit, owed, stopped, drawn, hands, seat }: Position): void {
  const top = pile[pile.length - 1];
  const name = cardText(top);
  const table = ruleTableOf(rules);
  const { draw, skip } = table.cards;
  refuseIf(
    rankOf(top) !== Rank.Over && suit !== suitOf(top),
    `only an over names a suit, and ${name} is on top`,
  );
  refuseIf(
    stopped && !hasCard(skip, top),
    skip === 0
      ? 'no card stops a player'
      : `only ${describeCards(skip)} stops a player, and ${name} is on top`,
  );
  if (owed > 0) {
    refuseIf(!hasCard(draw | table.carriers, top), `cards are owed, but ${name} on top makes nobody draw`);
    const earlier = debtsOnto(table, top, ~setOf(hands[seat]));
    const debts = new Set(earlier?.map((debt) => debtAfter(table, debt, top)));
    debts.delete(0);
    refuseIf(
      earlier !== undefined && !debts.has(owed),
      `with this hand and ${name} on top the debt is ${[...debts].sort((a, b) => a - b).join(' or ') || 'none'}, not ${owed}`,
    );
  }
  if (drawn !== NO_CARD) {
    refuseIf(!rules.playAfterDraw, 'a drawn card can be played at once only under playAfterDraw');
    refuseIf(owed > 0 || stopped, 'a drawn card cannot be played while something is pending');
    refuseIf(!hands[seat].includes(drawn), `the drawn card ${cardText(drawn)} is not in the hand`);
  }
}

const runIn = ({ pile, run }: Pick<Position, 'pile' | 'run'>): Card[] => pile.slice(pile.length - run);
/** What a run leaves of the debt that it `answered`. */
const debtFor = (rules: Rules, answered: number, run: Card[]): number =>
  run.reduce((debt, card) => debtAfter(ruleTableOf(rules), debt, card), answered);

function checkRun(rules: Rules, position: Position): void {
  const { run, answered, pile, hands, seat } = position;
  refuseIf(run === 0 && answered > 0, 'answered is the debt that a run answered, and there is no run');
  if (run === 0) return;
  refuseIf(rules.several === 'off', 'there are runs only under several=on or several=burn');
  refuseIf(
    position.owed > 0 || position.stopped || position.drawn !== NO_CARD,
    'during a run nothing is owed, stopped or drawn',
  );
  refuseIf(run > pile.length, `a run of ${run} needs that many cards on the pile`);
  const laid = runIn(position);
  const table = ruleTableOf(rules);
  const { joiners, cards } = table;
  refuseIf(
    (setOf(laid) & ~joiners[laid[0]]) !== 0,
    `${laid.map(cardText).join(' ')} cannot be played as a run`,
  );
  refuseIf(
    answered > 0 && hasCard(cards.cancel, laid[0]),
    `${cardText(laid[0])} cancelled any debt, so leave answered out`,
  );
  const debts = debtsOnto(table, laid[0], ~setOf([...laid, ...hands[seat]]));
  refuseIf(
    debts?.every((debt) => debtFor(rules, debt, laid) !== debtFor(rules, answered, laid)) === true,
    `${cardText(laid[0])} cannot have passed on a debt of ${answered}`,
  );
}

function checkSeats(rules: Rules, { hands, finished, seat, owed, pile, talon, turns }: Position): void {
  refuseIf(hands.length !== rules.players, `it has ${hands.length} hands for ${rules.players} players`);
  refuseIf(
    [seat, ...finished].some((at) => at >= hands.length),
    `seats run from 0 to ${hands.length - 1}`,
  );
  refuseIf(new Set(finished).size < finished.length, 'a seat cannot finish twice');
  refuseIf(
    finished.some((at) => hands[at].length > 0),
    'a player who has finished holds no cards',
  );
  const { returners } = ruleTableOf(rules);
  const isOut = (hand: Card[], at: number): boolean => hand.length === 0 && !finished.includes(at);
  refuseIf(returners === 0 && hands.some(isOut), 'a player with no cards has already finished');
  const isOver = finished.length > (rules.finish === 'first' ? 0 : hands.length - 2);
  refuseIf(isOver || turns >= rules.maxTurns, 'the game is over');
  const isCalledBack = owed > 0 && hasCard(returners, pile[pile.length - 1]) && !finished.includes(seat);
  refuseIf(hands[seat].length === 0 && !isCalledBack, 'the player to move has no cards');
  const hasNothingToDraw = talon.length === 0 && pile.length === 1;
  refuseIf(hands[seat].length === 0 && hasNothingToDraw, 'a player who is brought back has a card to draw');
}

function checkRecycled(rules: Rules, { talon, known, reshuffled }: Position): void {
  refuseIf(known.length > 0 && rules.recycle !== 'flip', 'cards are known only under recycle=flip');
  refuseIf(
    reshuffled.length > 0 && rules.recycle !== 'shuffle',
    'cards are reshuffled only under recycle=shuffle',
  );
  refuseIf(
    reshuffled.some((pack) => pack.length === 0),
    'a reshuffle has at least one card',
  );
  checkDistinct([...known, ...reshuffled.flat()]);
  const talonPack = reshuffled.at(-1) ?? (known.length > 0 ? known : talon);
  refuseIf(
    talon.some((card) => !talonPack.includes(card)),
    'the talon comes whole from the last recycled pile',
  );
}

/** The game in that position. `seed` decides later reshuffles. */
export function gameAt(position: Position, rules: Rules, seed: string): Game {
  const { hands, pile, talon, known, reshuffled } = position;
  const cards = [...hands.flat(), ...pile, ...talon];
  checkDistinct(cards);
  refuseIf(cards.length < 32, `${cardsOf(~setOf(cards)).map(cardText).join(' ')} must be somewhere`);
  refuseIf(pile.length === 0, 'the pile needs a top card');
  checkSeats(rules, position);
  checkRun(rules, position);
  checkPending(rules, position);
  checkRecycled(rules, position);
  refuseIf(
    position.reversed && ruleTableOf(rules).cards.reverse === 0,
    'play is reversed only under eightReverses, or where a card has the effect reverse',
  );

  const game = new Game(rules);
  game.clear();
  game.hands.set(hands.map(setOf));
  game.pile.set(pile);
  game.pileSize = pile.length;
  game.pileSet = setOf(pile);
  game.lastPlay = play(pile[pile.length - 1], position.suit);
  game.seat = position.seat;
  game.direction = position.reversed ? -1 : 1;
  game.owed = position.owed;
  game.pass = position.stopped || position.drawn >= 0 || position.run > 0 ? STAND : DRAW;
  game.drawn = position.drawn;
  game.run = position.run;
  game.runDebt = debtFor(rules, position.answered, runIn(position));
  game.turns = game.historyStart = position.turns;
  for (const pack of reshuffled) game.talon.refill(Uint8Array.from(pack), pack.length, false);
  game.talon.unpack(setOf(known));
  game.talon.cards.set(talon.toReversed());
  game.talon.size = talon.length;
  game.talon.ordered = true;
  game.talon.flipped = known.length > 0;
  game.talon.rng.start(keyOf(seed), 0, 0);
  game.resume(position.finished);
  refuseIf(
    game.drawn !== NO_CARD && game.playable === 0,
    'the drawn card is not playable, so the turn is over',
  );
  refuseIf(game.run > 0 && game.playable === 0, 'no card in the hand may join the run, so it is over');
  return game;
}

export function positionOf(game: Game): Position {
  const seats = Array.from({ length: game.rules.players }, (_, seat) => seat);
  const packs = Array.from(game.talon.packs.subarray(0, game.talon.packCount));
  const pile = Array.from(game.pile.subarray(0, game.pileSize));
  // Where doubling has reached its limit, several debts come to the same, and this is the least.
  let answered = 0;
  while (debtFor(game.rules, answered, runIn({ pile, run: game.run })) < game.runDebt) answered++;
  return {
    hands: seats.map((seat) => cardsOf(game.hands[seat])),
    pile,
    talon: game.talon.preview(),
    suit: game.suit,
    seat: game.seat,
    reversed: game.direction < 0,
    owed: game.owed,
    stopped: game.stopped,
    drawn: game.drawn,
    run: game.run,
    answered,
    finished: seats.filter((seat) => game.places[seat] > 0).sort((a, b) => game.places[a] - game.places[b]),
    turns: game.turns,
    known: cardsOf(~packs.reduce((all, pack) => all | pack, 0)),
    reshuffled: packs.slice(1).map(cardsOf),
  };
}
