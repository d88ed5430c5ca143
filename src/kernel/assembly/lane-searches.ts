// What a search adds to a turn in lanes: the tree's decisions, and with more than two players, whose turn comes.
import { DECISION_BLOCK_BYTES, DECISIONS, MAX_LANES, SEAT_WEIGHTS } from '../layout';
import { DREW, LOW_TAG, PLAYABLE, REVERSED, RUN, SEARCHER_WINS, SEAT, TAG, TOP, TOP_PLAY } from './columns';
import { chosenCards, handAfter, headOf, width } from './lanes';
import { game, rules } from './state';
import { BY_DIRECTION, BY_SIZE, slotsOf } from './tree';
import { all, hasFlag, isNone, isSingle, pick, sizesOf } from './vectors';

/** The address of the latest block's links. */
let lastBlock = 0;

export function forgetDecisions(): void {
  lastBlock = headOf(MAX_LANES) + 60;
}

/** −1 in the lanes where play is reversed, and else 1. */
function directionsOf(top: v128): v128 {
  return i32x4.sub(all(1), i32x4.shr_u(v128.and(top, all(REVERSED)), ctz(REVERSED) - 1));
}

/**
 * For each other seat when the searcher is to move, in 32 bytes: what each of its cards adds to a key, and the column
 * of its hand with play going forwards and backwards. Gives the weight of the top's part of the key.
 */
function weighSeats(players: i32): i32 {
  let weight = BY_DIRECTION;
  for (let seat = players - 1; seat >= 0; seat--, weight *= BY_SIZE) {
    const ahead = select(seat - game.seat + players, seat - game.seat, seat < game.seat);
    v128.store(32 * ahead, all(weight), SEAT_WEIGHTS);
    store<i32>(32 * ahead, handAfter(ahead), SEAT_WEIGHTS + 16);
    store<i32>(32 * ahead, handAfter(players - ahead), SEAT_WEIGHTS + 20);
  }
  return weight;
}

function withSize(keys: v128, hands: v128, other: i32): v128 {
  return i32x4.add(keys, i32x4.mul(sizesOf(hands), v128.load(other, SEAT_WEIGHTS)));
}

/** The tree's `keyOfGame`, in the lanes where the searcher is to move. */
function keysAt(at: i32, players: i32, mayGoOn: bool, weight: v128): v128 {
  const top = v128.load(at, TOP);
  let keys = v128.and(top, all(REVERSED - 1));
  if (mayGoOn) {
    // A run's debt or stop is not its player's, and a drawn card counts from 1. As a float, its exponent is 127 more.
    keys = v128.and(keys, v128.or(isNone(v128.and(top, all(RUN | DREW))), all(TOP_PLAY)));
    const exponents = v128.and(i32x4.shr_u(f32x4.convert_i32x4_s(v128.load(at, PLAYABLE)), 23), all(0xff));
    keys = v128.or(keys, v128.and(i32x4.shl(i32x4.sub(exponents, all(126)), 13), hasFlag(top, DREW)));
  }
  keys = i32x4.add(i32x4.mul(keys, weight), directionsOf(top));
  if (players === 2) return withSize(keys, v128.load(at + load<i32>(32, SEAT_WEIGHTS + 16)), 32);
  for (let other = 32; other < 32 * players; other += 32) {
    const forwards = v128.load(at + load<i32>(other, SEAT_WEIGHTS + 16));
    const backwards = v128.load(at + load<i32>(other, SEAT_WEIGHTS + 20));
    keys = withSize(keys, pick(hasFlag(top, REVERSED), backwards, forwards), other);
  }
  return keys;
}

/** Adds this turn to each game's list. One that is no choice of the searcher's gets overwritten by the next. */
export function noteDecisions(players: i32, mayGoOn: bool, seatsDiffer: bool): void {
  const weight = all(weighSeats(players));
  const hands = handAfter(0);
  const seat = game.seat;
  const end = width;
  let block = lastBlock;
  let at = 0;
  do {
    const hand = v128.load(hands + at);
    const playable = v128.load(at, PLAYABLE);
    const tags = v128.load(at, TAG);
    const keys = keysAt(at, players, mayGoOn, weight);
    block += DECISION_BLOCK_BYTES;
    v128.store(block, keys, DECISIONS - 64);
    v128.store(block, hand, DECISIONS - 48);
    v128.store(block, playable, DECISIONS - 32);
    v128.store(block, slotsOf(keys, hand), DECISIONS - 16);
    store<i32>(load<i32>(at, TAG) & LOW_TAG, block, DECISIONS);
    store<i32>(load<i32>(at, TAG + 4) & LOW_TAG, block + 4, DECISIONS);
    store<i32>(load<i32>(at, TAG + 8) & LOW_TAG, block + 8, DECISIONS);
    store<i32>(load<i32>(at, TAG + 12) & LOW_TAG, block + 12, DECISIONS);
    let isNoChoice = v128.or(isNone(playable), isSingle(hand));
    if (seatsDiffer) isNoChoice = v128.or(isNoChoice, i32x4.ne(v128.load(at, SEAT), all(seat)));
    const moved = v128.and(v128.xor(tags, i32x4.add(all(block), i32x4(0, 4, 8, 12))), all(LOW_TAG));
    v128.store(at, v128.xor(tags, v128.andnot(moved, isNoChoice)), TAG);
    at += 16;
  } while (at < end);
  lastBlock = block;
}

/** Swaps two columns of hands in the lanes whose move reverses play. */
function swapHands(near: i32, far: i32): void {
  const end = width;
  const cards = chosenCards();
  const reversers = all(rules.reversers);
  let at = 0;
  do {
    const first = v128.load(near + at);
    const second = v128.load(far + at);
    const change = v128.andnot(v128.xor(first, second), isNone(v128.and(v128.load(cards + at), reversers)));
    v128.store(near + at, v128.xor(first, change));
    v128.store(far + at, v128.xor(second, change));
    at += 16;
  } while (at < end);
}

/** Where seats differ, once the moves are chosen: reverses the order of hands where due, and moves the seats on. */
export function passTurns(): void {
  for (let steps = 1; 2 * steps < rules.players; steps++)
    swapHands(handAfter(steps), handAfter(rules.players - steps));
  const end = width;
  const cards = chosenCards();
  const players = all(rules.players);
  const reversers = all(rules.reversers);
  const searcher = all(game.seat);
  const endsAtOnce = rules.returners === 0;
  let at = 0;
  do {
    const keepsOrder = isNone(v128.and(v128.load(cards + at), reversers));
    const seats = v128.load(at, SEAT);
    const steps = directionsOf(v128.xor(v128.load(at, TOP), v128.andnot(all(REVERSED), keepsOrder)));
    // Unsigned, the least of a seat and its two neighbours one round away is the one at the table.
    const beyond = i32x4.add(seats, steps);
    const next = i32x4.min_u(beyond, i32x4.min_u(i32x4.add(beyond, players), i32x4.sub(beyond, players)));
    const wins = i32x4.eq(endsAtOnce ? seats : next, searcher);
    v128.store(at, next, SEAT);
    v128.store(at, pick(all(SEARCHER_WINS), wins, v128.load(at, TAG)), TAG);
    at += 16;
  } while (at < end);
}
