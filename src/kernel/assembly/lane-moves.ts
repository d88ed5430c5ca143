// The rules of play in lanes. A turn is made in all games by a loop without branches, which a processor overlaps well.
import { LANE_LISTS, ROW_BYTES, TOPS } from '../layout';
import {
  DRAW_ROW,
  DRAWN,
  DREW,
  ENDED,
  FOLLOWERS,
  MOVE_ROW,
  OFFERED,
  ONE_IN_RUN,
  OWED,
  PLAYABLE,
  REVERSED,
  RUN,
  STOPPED,
  TOP,
  TOP_PLAY,
  WAITING,
  WAITS,
} from './columns';
import { callers } from './lane-rules';
import { chosenCards, endRow, endTurn, handAfter, width } from './lanes';
import { rules } from './state';
import { all, hasFlag, isNone, isSingle, pick } from './vectors';

export function playableOf(hand: v128, allowed: v128): v128 {
  const playable = v128.and(hand, allowed);
  return rules.notLast === 0 ? playable : v128.andnot(playable, v128.and(isSingle(hand), all(rules.notLast)));
}

/** 128 times the cards that a pass takes. */
export function drawsWanted(top: v128): v128 {
  return v128.and(i32x4.max_s(v128.and(top, all(OWED | STOPPED)), all(0x80)), all(OWED));
}

/**
 * Where one of two players goes on, the other gets an empty turn in between, so that all lanes keep one mover.
 * The compiler makes a copy for each caller, without the parts that its constants rule out.
 */
function makeMovesWith(playsAfterDraw: bool, hasSpecials: bool): void {
  const mayGoOn = playsAfterDraw || hasSpecials;
  const end = width;
  const cards = chosenCards();
  const hands = handAfter(0);
  const rivals = handAfter(1);
  const returners = rules.returners;
  const limit = all(endRow - 1);
  let ended = 0;
  let at = 0;
  do {
    // A lane reads one place: the row of its move, or the row of draws that its pass reaches.
    const card = v128.load(cards + at);
    const top = v128.load(at, TOP);
    const passes = isNone(card);
    const waits = mayGoOn ? hasFlag(top, WAITING) : all(0);
    const wanted = v128.and(drawsWanted(top), mayGoOn ? v128.andnot(passes, waits) : passes);
    const drawRow = i32x4.add(v128.load(at, DRAW_ROW), i32x4.shl(wanted, ctz(ROW_BYTES) - 7));
    v128.store(at, drawRow, DRAW_ROW);
    const isGivenUp = i32x4.gt_s(drawRow, limit);
    const places = pick(passes, drawRow, v128.load(at, MOVE_ROW));
    const row0 = v128.load(i32x4.extract_lane(places, 0), TOPS);
    const row1 = v128.load(i32x4.extract_lane(places, 1), TOPS);
    const row2 = v128.load(i32x4.extract_lane(places, 2), TOPS);
    const row3 = v128.load(i32x4.extract_lane(places, 3), TOPS);
    const early = i32x4.shuffle(row0, row1, 0, 4, 1, 5);
    const late = i32x4.shuffle(row2, row3, 0, 4, 1, 5);
    const firstWords = i64x2.shuffle(early, late, 0, 2);
    const earlyEnds = i32x4.shuffle(row0, row1, 2, 6, 3, 7);
    const lateEnds = i32x4.shuffle(row2, row3, 2, 6, 3, 7);

    const drawnBefore = v128.load(at, DRAWN);
    const drawn = v128.and(v128.xor(firstWords, drawnBefore), passes);
    v128.store(at, v128.xor(drawnBefore, drawn), DRAWN);
    const hand = v128.xor(v128.load(hands + at), card);
    v128.store(hands + at, v128.xor(hand, drawn));
    const followers = pick(passes, v128.load(at, FOLLOWERS), i64x2.shuffle(early, late, 1, 3));
    v128.store(at, followers, FOLLOWERS);
    const rival = v128.load(rivals + at);
    let isWon = isNone(returners === 0 ? hand : v128.or(rival, v128.and(card, all(callers))));
    let allowed = pick(passes, followers, firstWords);
    let newTop = pick(
      passes,
      v128.and(top, all(TOP_PLAY | REVERSED)),
      i32x4.add(v128.and(top, all(OWED | REVERSED)), i64x2.shuffle(earlyEnds, lateEnds, 0, 2)),
    );
    let goesOn = all(0);
    let offered = all(0);
    if (hasSpecials) {
      const joiners = playableOf(hand, v128.andnot(i64x2.shuffle(earlyEnds, lateEnds, 1, 3), passes));
      const endsRun = isNone(joiners);
      const run = v128.and(top, all(RUN));
      const isBurnt = v128.andnot(i32x4.eq(run, all(rules.burns ? 3 * ONE_IN_RUN : -1)), passes);
      const isPlain = v128.or(
        isNone(hand),
        v128.andnot(isNone(v128.and(card, all(rules.repeaters))), isBurnt),
      );
      const keepsDebt = v128.and(isPlain, isNone(v128.and(card, all(rules.cancellers))));
      newTop = v128.and(newTop, v128.or(keepsDebt, all(~(OWED | STOPPED))));
      newTop = v128.or(newTop, v128.andnot(i32x4.add(run, all(ONE_IN_RUN)), endsRun));
      goesOn = v128.not(v128.and(endsRun, isPlain));
      offered = pick(endsRun, followers, joiners);
    }
    if (playsAfterDraw) {
      const isFree = v128.and(passes, isNone(v128.and(top, all(OWED | STOPPED | WAITING))));
      // `resume` tells a free draw from a debt by this flag, so a game that is given up gets it too.
      const drew = v128.andnot(isFree, v128.andnot(isNone(v128.and(drawn, followers)), isGivenUp));
      newTop = v128.or(newTop, v128.and(drew, all(DREW | STOPPED)));
      goesOn = v128.or(goesOn, drew);
      offered = hasSpecials ? pick(drew, drawn, offered) : drawn;
    }
    if (mayGoOn) {
      newTop = pick(waits, v128.xor(top, all(WAITING)), v128.or(newTop, v128.and(goesOn, all(WAITING))));
      allowed = pick(waits, v128.load(at, OFFERED), v128.andnot(allowed, goesOn));
      isWon = v128.andnot(isWon, goesOn);
      v128.store(at, offered, OFFERED);
      v128.store(at, i32x4.sub(v128.load(at, WAITS), waits), WAITS);
    }
    v128.store(at, newTop, TOP);
    v128.store(at, playableOf(rival, allowed), PLAYABLE);
    const endings = i32x4.bitmask(v128.or(isWon, isGivenUp));
    v128.store(ended, i32x4.add(all(at), v128.load(16 * endings, LANE_LISTS)), ENDED);
    ended += 4 * popcnt(endings);
    at += 16;
  } while (at < end);
  endTurn(ended);
}

function makePlainMoves(): void {
  makeMovesWith(false, false);
}

function makeDrawnMoves(): void {
  makeMovesWith(true, false);
}

function makeSpecialMoves(): void {
  if (rules.playAfterDraw) makeMovesWith(true, true);
  else makeMovesWith(false, true);
}

/** Makes the moves that have been chosen. */
export function makeMoves(): void {
  if (rules.special !== 0) makeSpecialMoves();
  else if (rules.playAfterDraw) makeDrawnMoves();
  else makePlainMoves();
}
