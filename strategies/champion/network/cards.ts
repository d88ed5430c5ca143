// Facts about sets of cards, boiled down to the small numbers that features are made of.
import { type CardSet, Rank, rankSet } from '../../../src/core.js';

export const SEVENS = rankSet(Rank.Seven);
export const OVERS = rankSet(Rank.Over);
export const ACES = rankSet(Rank.Ace);
export const PLAIN = ~(SEVENS | OVERS | ACES);

const COUNTS = new Uint8Array(2 ** 16);
for (let set = 1; set < COUNTS.length; set++) COUNTS[set] = COUNTS[set >> 1] + (set & 1);

/** The cards in one suit's byte. */
export const BITS = COUNTS.subarray(0, 256);

/** The core's, but small enough for V8 to inline the many times that features need it. */
export const countCards = (set: CardSet): number => COUNTS[set & 0xffff] + COUNTS[set >>> 16];

/** The ranks that occur in a set, as one suit's byte. */
export const ranksIn = (set: CardSet): number => (set | (set >> 8) | (set >> 16) | (set >> 24)) & 0xff;

export const ODDS_GRADES = 8;
const ODDS_STEPS = [0, 0.2, 0.4, 0.6, 0.8, 0.93, 0.999_999_999_9];
const ODDS = new Uint8Array(32 ** 3);
for (let unseen = 0; unseen < 32; unseen++) {
  for (let held = 0; held <= unseen; held++) {
    for (let wanted = 0, miss = 1, grade = 0; wanted <= unseen; wanted++) {
      while (1 - miss > ODDS_STEPS[grade]) grade++;
      ODDS[(unseen << 10) | (held << 5) | wanted] = grade;
      miss *= Math.max(0, unseen - held - wanted) / (unseen - wanted);
    }
  }
}

/** From 0 for never to 7 for surely: whether `held` of `unseen` cards include any of `wanted` given ones. */
export const oddsGrade = (unseen: number, held: number, wanted: number): number =>
  ODDS[(unseen << 10) | (held << 5) | wanted];

export const RUN_SHAPES = 48;

/**
 * How near a hand is to going out in one run. Sevens and aces keep the turn, so it matters how many
 * other cards there are, and whether the run can start, cross from aces to sevens, and end.
 */
export function runShape(hand: CardSet, unknown: number, followers: CardSet): number {
  const sevens = hand & SEVENS;
  const aces = (hand >> Rank.Ace) & SEVENS;
  const others = Math.min(countCards(hand & ~(SEVENS | ACES)) + unknown, 5);
  const starts = (hand & (SEVENS | ACES) & followers) !== 0 ? 1 : 0;
  const crosses = sevens === 0 || aces === 0 || (sevens & aces) !== 0 ? 1 : 0;
  const ends = (hand & (OVERS | (Math.imul(sevens | aces, 0xff) & PLAIN))) !== 0 ? 1 : 0;
  return others * 8 + starts * 4 + crosses * 2 + ends;
}
