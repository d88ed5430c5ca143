// The inputs for the further rules. They follow all others and are off under any other rules, so that weights which
// lack them keep their meaning.
import * as at from '../../../engine/observation-layout';
import { OVERS } from '../../../kernel/assembly/cards';
import { after, drawsUntilFollower, MOVES_AGAIN, RIVAL_MOVES } from './afterstate';
import { put, putIf } from './inputs';
import { some, upTo } from './kinds';
import { seen, seenOf } from './observation';
import { ODDS_GRADES } from './odds';
import { known, rivalMay, rivalOdds, rivalSize, unseen } from './rival';

function putLongDraws(size: i32): void {
  const isOn = seen(at.DRAW_UNTIL_PLAYABLE) !== 0;
  const hand = after.hand;
  const fitting = upTo(2, hand & after.followers);
  const isPending = (after.owed | after.isStopped) !== 0;
  let suits = 0;
  for (let suit = 0; suit < 4; suit++) suits += some(hand & ~OVERS & (0xff << (8 * suit)));
  putIf(isOn, (min(after.incoming, 7) * 2 + i32(after.next !== RIVAL_MOVES)) * 6 + min(popcnt(hand), 5), 96);
  putIf(isOn, (suits * 2 + some(hand & OVERS)) * 6 + min(size, 5), 60);
  putIf(isOn, ((seenOf(after.rival, at.RECENT_DRAWS) & 3) * 3 + fitting) * 4 + min(rivalSize >> 1, 3), 48);
  putIf(
    isOn && !isPending,
    min(drawsUntilFollower(after.stock), 7) * ODDS_GRADES + rivalOdds(after.answers),
    64,
  );
}

function putMovesAfterDebts(size: i32): void {
  const isOn = seen(at.PLAY_AFTER_DEBT) !== 0;
  const hand = after.hand;
  const drawers = seen(at.DRAWERS);
  putIf(isOn, (upTo(3, hand & drawers) * 4 + (rivalOdds(drawers) >> 1)) * 6 + min(size, 5), 96);
  putIf(isOn && after.owed > 0, min(after.owed, 8) * 5 + min(rivalSize, 4), 45);
  putIf(isOn && after.next === MOVES_AGAIN, min(after.incoming, 8) * 3 + upTo(2, hand & after.followers), 27);
}

/** The cards that answer any of these. */
function responsesTo(cards: i32): i32 {
  let answers = 0;
  for (let rest = cards; rest !== 0; rest &= rest - 1) answers |= seen(at.RESPONSES + ctz(rest));
  return answers;
}

/** Those of the cards that the mover could not answer. */
function unanswered(cards: i32): i32 {
  let left = 0;
  for (let rest = cards; rest !== 0; rest &= rest - 1)
    if ((seen(at.RESPONSES + ctz(rest)) & after.hand) === 0) left |= rest & -rest;
  return left;
}

function putDebts(size: i32): void {
  const hand = after.hand;
  const drawers = seen(at.DRAWERS);
  const carriers = seen(at.CARRIERS);
  const theirs = (known | unseen) & drawers;
  const doublings = 32 - clz(max(after.owed - 1, 0));
  const stake = upTo(3, hand & drawers) * 4 + (rivalOdds(drawers) >> 1);
  putIf(seen(at.DOUBLERS) !== 0, min(doublings, 5) * 16 + stake, 96);
  put((rivalOdds(unanswered(theirs)) * 4 + upTo(3, hand & responsesTo(theirs))) * 2 + i32(size < 3), 64);
  put(rivalOdds(responsesTo(hand & drawers)) * 3 + upTo(2, hand & drawers), 24);
  putIf(carriers !== 0, (upTo(2, hand & carriers) * 3 + rivalMay(carriers)) * 4 + upTo(3, theirs), 36);
  // How the rival may answer this debt, and whether it can then come back.
  const answers = select(after.answers & (known | unseen), 0, after.owed > 0);
  const returning = unanswered(answers & (drawers | carriers));
  const ending = rivalOdds(answers & seen(at.CANCELLERS)) >> 1;
  putIf(after.owed > 0, (rivalOdds(returning) * 4 + ending) * 4 + min(doublings, 3), 128);
  putIf(after.owed > 0, rivalOdds(answers & seen(at.REVERSERS)) * 2 + some(carriers & (1 << after.top)), 16);
}

function putOversWith(cards: i32): void {
  const overs = OVERS & cards;
  const isOnTop = some(overs & (1 << after.top));
  putIf(overs !== 0, (upTo(2, after.hand & overs) * 3 + rivalMay(overs)) * 2 + isOnTop, 18);
}

function putReturners(size: i32): void {
  const returners = seen(at.RETURNERS) & (seen(at.DRAWERS) | seen(at.CARRIERS));
  const isOn = returners !== 0;
  const mine = upTo(2, after.hand & returners);
  const callsBack = after.owed > 0 && (returners & (1 << after.top)) !== 0;
  putIf(isOn, (mine * ODDS_GRADES + rivalOdds(returners)) * 4 + min(size, 3), 96);
  putIf(isOn && size === 0, rivalOdds(after.answers & returners) * 4 + min(rivalSize, 3), 32);
  putIf(isOn && rivalSize < 2, (mine * 2 + rivalSize) * 2 + i32(callsBack), 12);
}

export function putFurtherRules(size: i32): void {
  putLongDraws(size);
  putMovesAfterDebts(size);
  putDebts(size);
  putOversWith(seen(at.DRAWERS));
  putOversWith(seen(at.SKIPPERS) | seen(at.REPEATERS));
  putOversWith(seen(at.CANCELLERS) | seen(at.CARRIERS));
  putReturners(size);
}
