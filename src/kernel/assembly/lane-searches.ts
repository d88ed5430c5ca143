// What a search adds to a turn in lanes: the tree's decisions, and with more than two players, whose turn comes.
import { COLUMN_BYTES, DECISION_BLOCK_BYTES, DECISIONS, MAX_LANES } from '../layout';
import {
  CARD,
  HAND,
  handAfter,
  LOW_TAG,
  PLAYABLE,
  REVERSED,
  RUN,
  SEARCHER_WINS,
  SEAT,
  TAG,
  TOP,
} from './columns';
import { headOf, width } from './lanes';
import { game, rules } from './state';
import { BY_DIRECTION, BY_SIZE, slotsOf } from './tree';
import { all, isNone, isSingle, pick, sizesOf } from './vectors';

/** The address of the latest block's links. */
let lastBlock = 0;

export function forgetDecisions(): void {
  lastBlock = headOf(MAX_LANES) + 60;
}

/** −1 in the lanes where play is reversed, and else 1. */
function directionsOf(top: v128): v128 {
  return i32x4.sub(all(1), i32x4.shr_u(v128.and(top, all(REVERSED)), ctz(REVERSED) - 1));
}

function withSize(keys: v128, hands: v128): v128 {
  return i32x4.add(i32x4.mul(keys, all(BY_SIZE)), sizesOf(hands));
}

/** The tree's `keyOfGame`, in the lanes where the searcher is to move. */
function keysAt(at: i32, players: i32, seat: i32, mayRun: bool): v128 {
  const top = v128.load(at, TOP);
  const isForwards = isNone(v128.and(top, all(REVERSED)));
  let keys = v128.and(top, all(REVERSED - 1));
  // A run's debt or stop is not its player's.
  if (mayRun) keys = v128.and(keys, v128.or(isNone(v128.and(top, all(RUN))), all(0x7f)));
  if (players === 2) {
    keys = withSize(withSize(keys, v128.load(at + handAfter(seat))), v128.load(at + handAfter(seat ^ 1)));
  } else
    for (let ahead = -seat; ahead < players - seat; ahead++) {
      const forwards = v128.load(at + handAfter(select(ahead + players, ahead, ahead < 0)));
      const backwards = v128.load(at + handAfter(select(players - ahead, -ahead, ahead > 0)));
      keys = withSize(keys, pick(isForwards, forwards, backwards));
    }
  return i32x4.add(i32x4.mul(keys, all(BY_DIRECTION)), directionsOf(top));
}

/** Adds this turn to each game's list. One that is no choice of the searcher's gets overwritten by the next. */
export function noteDecisions(players: i32, mayRun: bool): void {
  const seat = game.seat;
  const end = width;
  let block = lastBlock;
  let at = 0;
  do {
    const hand = v128.load(at, HAND);
    const playable = v128.load(at, PLAYABLE);
    const tags = v128.load(at, TAG);
    const keys = keysAt(at, players, seat, mayRun);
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
    if (players > 2) isNoChoice = v128.or(isNoChoice, i32x4.ne(v128.load(at, SEAT), all(seat)));
    const moved = v128.and(v128.xor(tags, i32x4.add(all(block), i32x4(0, 4, 8, 12))), all(LOW_TAG));
    v128.store(at, v128.xor(tags, v128.andnot(moved, isNoChoice)), TAG);
    at += 16;
  } while (at < end);
  lastBlock = block;
}

/** For more than two players, once the moves are chosen: reverses the order of hands where due, and moves the seats on. */
export function passTurns(): void {
  const end = width;
  const players = all(rules.players);
  let at = 0;
  do {
    const keepsOrder = isNone(v128.and(v128.load(at, CARD), all(rules.reversers)));
    for (
      let near = handAfter(1) + at, far = handAfter(rules.players - 1) + at;
      near < far;
      near += COLUMN_BYTES, far -= COLUMN_BYTES
    ) {
      const change = v128.andnot(v128.xor(v128.load(near), v128.load(far)), keepsOrder);
      v128.store(near, v128.xor(v128.load(near), change));
      v128.store(far, v128.xor(v128.load(far), change));
    }
    const seats = v128.load(at, SEAT);
    const steps = directionsOf(v128.xor(v128.load(at, TOP), v128.andnot(all(REVERSED), keepsOrder)));
    // Unsigned, the least of a seat and its two neighbours one round away is the one at the table.
    const beyond = i32x4.add(seats, steps);
    const next = i32x4.min_u(beyond, i32x4.min_u(i32x4.add(beyond, players), i32x4.sub(beyond, players)));
    const wins = i32x4.eq(rules.returners === 0 ? seats : next, all(game.seat));
    v128.store(at, next, SEAT);
    v128.store(at, pick(all(SEARCHER_WINS), wins, v128.load(at, TAG)), TAG);
    at += 16;
  } while (at < end);
}
