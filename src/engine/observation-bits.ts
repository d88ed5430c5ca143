// An observation as bits, which a network can take as they are. docs/reference/observations.md lists the fields, and
// python/prsi_sim/layout.py names them. Bit n of word w is input 32 × w + n.
import { ALL_CARDS, cardsOf, DECK_SIZE, OVERS, rankOf, rankSet, setOf, suitOf } from './cards.js';
import { MAX_DRAW } from './effects.js';
import * as at from './observation-layout.js';

/** Raise it when a field moves or changes its meaning. */
export const BITS_VERSION = 1;

const UPCOMING_SUITS = 8;
const UPCOMING_RANKS = UPCOMING_SUITS + at.MAX_UPCOMING / 8;
const OTHERS = UPCOMING_RANKS + at.MAX_UPCOMING / 4;
const OTHER_WORDS = 3 + at.DECLINED_LEVELS;
const RULES = OTHERS + at.MAX_OTHERS * OTHER_WORDS;
/** Every effect but `draw`, which `DEBTS` has. */
const EFFECT_WORDS = at.DEBTS - at.SKIPPERS;
const BIT_WORDS = RULES + MAX_DRAW + EFFECT_WORDS + 3;

/** The words at the start, which alone differ between the positions of one rule set. */
export const changingWords = (players: number): number => OTHERS + (players - 1) * OTHER_WORDS;

/** That many ones, as far as `width` goes. */
const ones = (count: number, width = 31): number => ~(-1 << Math.min(count, width));
/** One bit, or none for −1. */
const oneOf = (index: number): number => (index < 0 ? 0 : 1 << index);

function writeUpcoming(observation: Int32Array, bits: Int32Array, start: number): void {
  for (let index = UPCOMING_SUITS; index < OTHERS; index++) bits[start + index] = 0;
  if (observation[at.FLIPS] === 0) return;
  for (let index = 0; index < at.MAX_UPCOMING; index++) {
    const card = observation[at.UPCOMING + index];
    if (card < 0) continue;
    bits[start + UPCOMING_SUITS + (index >> 3)] |= 1 << (4 * (index & 7) + suitOf(card));
    bits[start + UPCOMING_RANKS + (index >> 2)] |= 1 << (8 * (index & 3) + rankOf(card));
  }
}

function writeOther(observation: Int32Array, from: number, bits: Int32Array, to: number): void {
  bits[to] = ones(observation[from + at.SIZE]);
  bits[to + 1] = observation[from + at.KNOWN];
  for (let level = 0; level < at.DECLINED_LEVELS; level++)
    bits[to + 2 + level] = observation[from + at.DECLINED + level];
  bits[to + OTHER_WORDS - 1] =
    oneOf(observation[from + at.CHOSEN_SUIT]) |
    (observation[from + at.WAS_NAMED] << 4) |
    (observation[from + at.RECENT_DRAWS] << 5) |
    (ones(observation[from + at.BLUFFS], 3) << 13) |
    (ones(observation[from + at.OVERS_PLAYED], 8) << 16) |
    (ones(observation[from + at.ATTACKS_PLAYED], 8) << 24);
}

/** Writes the `changingWords` from `start` on. */
export function writePositionBits(
  observation: Int32Array,
  players: number,
  bits: Int32Array,
  start: number,
): void {
  const otherCount = observation[at.OTHER_COUNT];
  bits[start] = observation[at.HAND];
  bits[start + 1] = observation[at.PLAYABLE];
  bits[start + 2] = observation[at.PILE];
  bits[start + 3] = observation[at.UNSEEN];
  bits[start + 4] = 1 << observation[at.TOP];
  bits[start + 5] = ones(observation[at.TALON_SIZE]);
  bits[start + 6] = ones(observation[at.OWED], 16) | (ones(observation[at.RUN_DEBT], 16) << 16);
  bits[start + 7] =
    (1 << observation[at.SUIT]) |
    (observation[at.STANDS] << 4) |
    (observation[at.CAN_PASS] << 5) |
    (ones(observation[at.RUN], 3) << 6) |
    (ones(otherCount, 5) << 9) |
    (ones(observation[at.TURNS_LEFT], 18) << 14);
  writeUpcoming(observation, bits, start);
  for (let other = 0; other < players - 1; other++) {
    const to = start + OTHERS + other * OTHER_WORDS;
    if (other < otherCount) writeOther(observation, at.OTHERS + other * at.OTHER_WORDS, bits, to);
    else bits.fill(0, to, to + OTHER_WORDS);
  }
}

/** All `BIT_WORDS`, with only the rules filled in. What goes on what follows from these, so that table is left out. */
export function ruleBits(observation: Int32Array): Int32Array {
  const where = (test: (card: number) => boolean): number => setOf(cardsOf(ALL_CARDS).filter(test));
  const debtOf = (card: number): number => observation[at.DEBTS + card];
  const hasPartner = (card: number): boolean =>
    debtOf(card) > 0 &&
    (observation[at.ANSWERS + card] & observation[at.DRAWERS] & ~rankSet(rankOf(card))) !== 0;
  const isOverOnOver = (observation[at.FOLLOWERS + DECK_SIZE] & OVERS) !== 0;
  const bits = new Int32Array(BIT_WORDS);
  bits.set(
    [
      ...Array.from({ length: MAX_DRAW }, (_, below) => where((card) => debtOf(card) > below)),
      ...observation.subarray(at.SKIPPERS, at.DEBTS),
      observation[at.RETURNERS],
      where(hasPartner),
      observation[at.VOLUNTARY_DRAW] |
        (observation[at.PLAY_AFTER_DRAW] << 1) |
        (observation[at.FLIPS] << 2) |
        (Number(isOverOnOver) << 3) |
        (ones(observation[at.SEVERAL], 2) << 4),
    ],
    RULES,
  );
  return bits;
}
