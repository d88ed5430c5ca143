// The rules of play, step for step as in the engine's game.ts.
import { HAND_SIZES, PACKS, PILE, PLACES, ROW_BYTES, TALON } from '../layout';
import { DRAW, NO_CARD, raisedDebt, STAND, withoutFirst } from './cards';
import {
  answersTo,
  debtOf,
  followersOf,
  game,
  handOf,
  joinersOf,
  passAfter,
  responsesTo,
  rules,
  setHand,
  setPlace,
  talonStream,
} from './state';

/** If lanes have shuffled the talon, where it has got to in its rows of `DRAWS`. Otherwise 0. */
let dealtRow = 0;

export function forgetRows(): void {
  dealtRow = 0;
}

function takeDealt(count: i32): i32 {
  const before = dealtRow;
  dealtRow = before + count * ROW_BYTES;
  game.talonSize -= count;
  return load<i32>(before) ^ load<i32>(before + count * ROW_BYTES);
}

/** The talon must not be empty. */
function takeCard(): i32 {
  if (dealtRow !== 0) return ctz(takeDealt(1));
  const last = game.talonSize - 1;
  const at = game.talonFlipped ? last : talonStream.below(last + 1);
  const card = i32(load<u8>(at, TALON));
  store<u8>(at, load<u8>(last, TALON), TALON);
  game.talonSize = last;
  return card;
}

export function takeCards(count: i32): i32 {
  if (dealtRow !== 0) return takeDealt(count);
  let cards = 0;
  for (let left = count; left > 0; left--) cards |= 1 << takeCard();
  return cards;
}

function repack(recycled: i32): void {
  let kept = 0;
  for (let pack = 0; pack < game.talonPackCount; pack++) {
    const rest = load<i32>(4 * pack, PACKS) & ~recycled;
    if (rest !== 0) store<i32>(4 * kept++, rest, PACKS);
  }
  if (!rules.flips) store<i32>(4 * kept++, recycled, PACKS);
  game.talonPackCount = kept;
}

/** Makes the pile under the top card the talon. False if there is none. */
function recycle(): bool {
  const count = game.pileSize - 1;
  if (count === 0) return false;
  let recycled = 0;
  for (let at = 0; at < count; at++) {
    const card = i32(load<u8>(at, PILE));
    store<u8>(count - 1 - at, card, TALON);
    recycled |= 1 << card;
  }
  store<u8>(PILE, game.lastPlay & 31);
  game.pileSize = 1;
  game.pileSet = 1 << game.lastPlay;
  game.talonSize = count;
  game.talonFlipped = rules.flips;
  forgetRows();
  if (game.talonPackCount >= 0) repack(recycled);
  return true;
}

function finish(seat: i32): void {
  if (game.finishers === 0) game.winner = seat;
  setPlace(seat, ++game.finishers);
  game.goneSeats |= 1 << seat;
  if (!rules.playsForPlaces) game.over = 1;
  if (--game.seatsLeft > 1) return;
  setPlace(ctz(~game.goneSeats), game.finishers + 1);
  game.over = 1;
}

export function seatAfter(seat: i32): i32 {
  return (rules.ring >> (4 * (seat + game.direction + 1))) & 15;
}

function skipIdleSeats(): void {
  while (!game.over && (game.idleSeats & (1 << game.seat)) !== 0) {
    if ((game.goneSeats & (1 << game.seat)) === 0) {
      if (game.owed > 0 && (rules.returners & (1 << game.lastPlay)) !== 0) return;
      finish(game.seat);
    }
    game.seat = seatAfter(game.seat);
  }
}

function offer(seat: i32, allowed: i32): void {
  const hand = handOf(seat);
  game.hand = hand;
  game.playable = hand & allowed;
  if (rules.notLast !== 0) game.playable &= ~select(rules.notLast, 0, withoutFirst(hand) === 0);
}

function passTurn(allowed: i32): void {
  let seat = seatAfter(game.seat);
  game.seat = seat;
  if (game.idleSeats !== 0) {
    skipIdleSeats();
    seat = game.seat;
  }
  offer(seat, allowed);
}

export function lay(move: i32): void {
  store<u8>(game.pileSize++, move & 31, PILE);
  game.pileSet |= 1 << move;
  game.lastPlay = move;
}

function putOnPile(move: i32): void {
  lay(move);
  game.pass = passAfter(move);
  if (rules.reversers !== 0) game.direction *= 1 - 2 * ((rules.reversers >> move) & 1);
}

function countTurn(): void {
  if (++game.turns >= rules.maxTurns) game.over = 1;
}

function endRun(): void {
  game.owed = game.runDebt;
  game.run = game.runDebt = 0;
  game.pass = passAfter(game.lastPlay);
  passTurn(select(responsesTo(game.lastPlay), answersTo(game.lastPlay), game.owed > 0));
}

function afterSpecial(move: i32, hand: i32): void {
  if (hand !== 0 && ((game.run === 3 && rules.burns) || (rules.repeaters & (1 << move)) !== 0)) {
    game.owed = game.run = game.runDebt = 0;
    game.pass = DRAW;
    offer(game.seat, followersOf(move));
    return;
  }
  offer(game.seat, joinersOf(move));
  const debt = raisedDebt(game.owed + game.runDebt, debtOf(move), (rules.doublers & (1 << move)) !== 0);
  game.runDebt = select(debt, 0, (rules.cancellers & (1 << move)) === 0);
  game.owed = 0;
  game.run++;
  game.pass = STAND;
  if (game.playable === 0) endRun();
}

export function playCard(move: i32): void {
  const seat = game.seat;
  const hand = game.hand ^ (1 << move);
  setHand(seat, hand);
  game.drawn = NO_CARD;
  putOnPile(move);
  if (hand === 0) {
    game.idleSeats |= 1 << seat;
    if (rules.returners === 0) finish(seat);
  }
  if ((rules.special & (1 << move)) === 0) {
    game.owed += debtOf(move);
    passTurn(answersTo(move));
  } else afterSpecial(move, hand);
  countTurn();
}

/** Draws or stands, whichever applies, outside a run. A player with nothing to play is never in one. */
export function makePass(): void {
  const allowed = followersOf(game.lastPlay);
  const owed = game.owed;
  const wanted = select(max(owed, 1), 0, game.pass === DRAW);
  const fromTalon = min(wanted, game.talonSize);
  let cards = takeCards(fromTalon);
  for (let left = wanted - fromTalon; left > 0; left--) {
    if (game.talonSize === 0 && !recycle()) break;
    cards |= 1 << takeCard();
  }
  // Apart from the loop above, whose end must not wait for the cards.
  if (rules.drawUntilPlayable) {
    while (owed === 0 && cards !== 0 && (cards & allowed) === 0 && (game.talonSize > 0 || recycle()))
      cards |= 1 << takeCard();
  }
  setHand(game.seat, game.hand | cards);
  game.idleSeats &= ~(1 << game.seat);
  game.owed = 0;
  if (rules.playAfterDraw && owed === 0 && (cards & allowed) !== 0) {
    game.drawn = ctz(cards & allowed);
    game.pass = STAND;
    game.hand |= cards;
    game.playable = cards & allowed;
  } else {
    game.drawn = NO_CARD;
    game.pass = DRAW;
    if (rules.playAfterDebt && owed > 0) offer(game.seat, allowed);
    else passTurn(allowed);
  }
  countTurn();
}

export function makeMove(move: i32): void {
  if (move < DRAW) playCard(move);
  else if (game.run === 0) makePass();
  else {
    endRun();
    countTurn();
  }
}

/** Whether a player who could play may pass. */
export function mayPass(): bool {
  if (!rules.voluntaryDraw) return game.run > 0;
  return game.talonSize > 0 || game.pileSize > 1 || game.owed > 0 || game.pass === STAND;
}

/** Starts a game without any cards. */
export function clearGame(): void {
  forgetRows();
  v128.store(PLACES, i32x4.splat(0));
  store<i64>(PLACES + 16, 0);
  store<i32>(PACKS, -1);
  game.seat =
    game.owed =
    game.turns =
    game.pileSize =
    game.pileSet =
    game.idleSeats =
    game.goneSeats =
    game.finishers =
      0;
  game.run = game.runDebt = 0;
  game.direction = game.talonPackCount = 1;
  game.drawn = game.winner = -1;
  game.seatsLeft = rules.players;
  game.talonFlipped = game.over = 0;
}

/** Deals `HAND_SIZES` from `firstRow`, or if that is 0 from the talon's stream. The stream is as it is after those rows. */
export function dealCards(firstRow: i32): void {
  const firstHalf = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  clearGame();
  v128.store(TALON, firstHalf);
  v128.store(TALON + 16, i8x16.add(firstHalf, i8x16.splat(16)));
  game.talonSize = 32;
  dealtRow = firstRow;
  for (let seat = 0; seat < rules.players; seat++) setHand(seat, takeCards(load<i32>(4 * seat, HAND_SIZES)));
  const top = takeCard();
  if (rules.isFirstCardActive) {
    putOnPile(top);
    game.owed = debtOf(top);
    offer(0, answersTo(top));
    return;
  }
  lay(top);
  while ((rules.covered & (1 << game.lastPlay)) !== 0 && game.talonSize > 0) lay(takeCard());
  game.pass = DRAW;
  offer(0, followersOf(game.lastPlay));
}
