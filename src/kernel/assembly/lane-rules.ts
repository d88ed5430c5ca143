// Which rules lanes can play, and the rule table in the form that they read.
import { LANE_LISTS, MAX_LANE_TURNS, TOPS } from '../layout';
import { isOver, overNaming, STAND } from './cards';
import { OWED, REVERSED } from './columns';
import { answersTo, debtOf, followersOf, joinersOf, passAfter, rules } from './state';
import { topKey } from './tree';
import { all } from './vectors';

let areRulesPlain = false;
/** Those of the rules' returners that have a debt to bring a player back with. */
export let callers = 0;

export function suitsLanes(turnsSoFar: i32): bool {
  return areRulesPlain && turnsSoFar + MAX_LANE_TURNS < rules.maxTurns;
}

/** Whether a player may move twice running. */
export function mayGoOn(): bool {
  return (rules.special | rules.playAfterDraw) !== 0;
}

/** Whether the same turn may be another seat's in each lane. */
export function seatsDiffer(): bool {
  return rules.players > 2 && rules.reversers !== 0;
}

/**
 * The row of each move. `named` is `card`, but for an over it is the over of the suit that it names. As a
 * float, one card has the exponent 127 + its number, whose low five bits tell the rows apart.
 */
export function rowsOf(card: v128, named: v128): v128 {
  const byCard = v128.and(i32x4.shr_u(f32x4.convert_i32x4_s(card), 19), all(0x1f0));
  return v128.or(byCard, v128.and(i32x4.shr_u(f32x4.convert_i32x4_s(named), 17), all(0x600)));
}

/** No debt is larger than that of all the cards which can follow each other from `card` on. */
function debtsFrom(card: i32): i32 {
  let chain = 1 << card;
  let sum = 0;
  for (let done = 0; done !== chain; ) {
    const next = ctz(chain & ~done);
    done |= 1 << next;
    sum += debtOf(next);
    if (debtOf(next) > 0) chain |= answersTo(next) | joinersOf(next);
  }
  return sum;
}

/** After the rules have changed. */
export function prepareLanes(): void {
  const lacking = rules.drawUntilPlayable | rules.playAfterDebt | rules.carriers | rules.doublers;
  areRulesPlain = lacking === 0 && (rules.players === 2 || !mayGoOn());
  callers = 0;
  for (let card = 0; card < 32; card++) {
    if (debtsFrom(card) << ctz(OWED) > OWED) areRulesPlain = false;
    if (debtOf(card) > 0) callers |= rules.returners & (1 << card);
  }
  for (let row = 0; row < 128; row++) {
    const card = (row + 1) & 31;
    const move = isOver(card) ? overNaming(card, row >> 5) : card;
    const top =
      topKey(move, debtOf(move), passAfter(move) === STAND) | (((rules.reversers >> card) & 1) * REVERSED);
    v128.store(16 * row, i32x4(answersTo(move), followersOf(move), top, joinersOf(move)), TOPS);
  }
  for (let lanes = 0; lanes < 16; lanes++) {
    let at = 16 * lanes;
    for (let rest = lanes; rest !== 0; rest &= rest - 1, at += 4) store<i32>(at, 4 * ctz(rest), LANE_LISTS);
  }
}
