// Writes the features of one afterstate, group after group, and knows what its rival may hold.
import * as at from '../../../engine/observation-layout';
import { after } from './afterstate';
import { seen, seenOf } from './observation';
import { ODDS_GRADES, oddsGrade } from './odds';

/** The first feature after those of the groups written so far, and the address for the next. */
export let group = 0;
export let end = 0;

// The player who moves next: the cards known to be theirs, and how many more they hold.
export let known = 0;
export let hidden = 0;
export let rivalSize = 0;
export let unseen = 0;

export function startInputs(address: i32): void {
  known = seenOf(after.rival, at.KNOWN);
  rivalSize = seenOf(after.rival, at.SIZE);
  hidden = rivalSize - popcnt(known);
  unseen = seen(at.UNSEEN) & ~after.hand;
  group = 0;
  end = address;
}

export function goToGroup(first: i32): void {
  group = first;
}

export function put(value: i32, values: i32): void {
  store<u16>(end, group + value);
  end += 2;
  group += values;
}

export function putIf(isOn: bool, value: i32, values: i32): void {
  store<u16>(end, group + value);
  end += select(2, 0, isOn);
  group += values;
}

export function upTo(most: i32, cards: i32): i32 {
  return min(popcnt(cards), most);
}

export function some(cards: i32): i32 {
  return i32(cards !== 0);
}

/** How likely the rival is to hold any of these cards. */
export function rivalOdds(cards: i32): i32 {
  const grade = oddsGrade(popcnt(unseen), hidden, popcnt(unseen & cards));
  return select(ODDS_GRADES - 1, grade, (known & cards) !== 0);
}

/** 2 if the rival is known to hold any of these cards, 1 if they may, otherwise 0. */
export function rivalMay(cards: i32): i32 {
  return max(2 * some(known & cards), some(unseen & cards));
}
