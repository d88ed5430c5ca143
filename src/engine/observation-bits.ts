// An observation as bits, which a network can take as they are. Bit n of word w is input 32 × w + n.
// scripts/layouts.js makes Python's fields and the manual's table of the lists here.
import { ALL_CARDS, cardsOf, DECK_SIZE, OVERS, rankOf, rankSet, setOf, suitOf } from './cards.js';
import { MAX_DRAW } from './effects.js';
import * as at from './observation-layout.js';

/** Raise it when a field moves or changes its meaning. */
export const BITS_VERSION = 1;

const SET = [DECK_SIZE, 'A set'] as const;
const FLAG = [1, 'A flag'] as const;
const SUIT = [4, 'A suit'] as const;
const count = (size: number): [number, string] => [size, 'A count'];

interface Field {
  size: number;
  kind: string;
  /** Where it starts, counted from the start of its list. */
  word: number;
  shift: number;
}

/** Puts the fields one after another. One that is shorter than a word must not span two. */
function laidOut<Name extends string>(fields: Record<Name, readonly [number, string]>): Record<Name, Field> {
  let end = 0;
  const entries = Object.entries<readonly [number, string]>(fields).map(([name, [size, kind]]) => {
    const field = { size, kind, word: end >> 5, shift: end & 31 };
    end += size;
    return [name, field];
  });
  return Object.fromEntries(entries);
}

export const POSITION_BITS = laidOut({
  hand: SET,
  playable: SET,
  pile: SET,
  unseen: SET,
  top: [DECK_SIZE, 'A card'],
  talon_size: count(32),
  owed: count(16),
  run_debt: count(16),
  suit: SUIT,
  stands: FLAG,
  can_pass: FLAG,
  run: count(3),
  other_count: count(at.MAX_OTHERS),
  turns_left: count(18),
  upcoming_suits: [4 * at.MAX_UPCOMING, 'The suits of the next 16 cards to be drawn'],
  upcoming_ranks: [8 * at.MAX_UPCOMING, 'Their ranks'],
});

export const OTHER_BITS = laidOut({
  size: count(32),
  known: SET,
  declined: [at.DECLINED_LEVELS * DECK_SIZE, 'Five sets'],
  chosen_suit: SUIT,
  was_named: FLAG,
  recent_draws: [8, 'Flags, the latest first'],
  bluffs: count(3),
  overs_played: count(8),
  attacks_played: count(8),
});

export const RULE_BITS = laidOut({
  debts: [MAX_DRAW * DECK_SIZE, 'Eight sets: the cards that make a debt of at least 1, 2 and so on'],
  skippers: SET,
  counters: SET,
  repeaters: SET,
  reversers: SET,
  jokers: SET,
  openers: SET,
  cancellers: SET,
  not_last: SET,
  singles: SET,
  returners: SET,
  partners: [DECK_SIZE, "The set of cards that answer another rank's debts, as under `greenKing`"],
  voluntary_draw: FLAG,
  play_after_draw: FLAG,
  flips: FLAG,
  over_on_over: FLAG,
  several: count(2),
});

/** They follow the others only under the further rules. */
export const FURTHER_BITS = laidOut({
  draw_until_playable: FLAG,
  play_after_debt: FLAG,
  doubles: FLAG,
  answers: [DECK_SIZE * DECK_SIZE, 'For each card, the set that answers a debt or stop on it'],
});

const sizeOf = (fields: Record<string, Field>): number =>
  Object.values(fields).reduce((sum, { size }) => sum + size, 0);
const wordsOf = (fields: Record<string, Field>): number => Math.ceil(sizeOf(fields) / 32);
const OTHERS = wordsOf(POSITION_BITS);
const OTHER_WORDS = wordsOf(OTHER_BITS);
const RULES = OTHERS + at.MAX_OTHERS * OTHER_WORDS;
const FURTHER = 32 * RULES + sizeOf(RULE_BITS);

/** The words at the start, which alone differ between the positions of one rule set. */
export const changingWords = (players: number): number => OTHERS + (players - 1) * OTHER_WORDS;

const placed = (field: Field, value: number): number => value << field.shift;
/** That many ones, as far as the field goes. */
const ones = (field: Field, value: number): number => ~(-1 << Math.min(value, field.size, 31)) << field.shift;
/** One bit, or none for −1. */
const oneOf = (field: Field, index: number): number => (index < 0 ? 0 : 1 << (index + field.shift));

function writeUpcoming(observation: Int32Array, bits: Int32Array, start: number): void {
  const suits = start + POSITION_BITS.upcoming_suits.word;
  const ranks = start + POSITION_BITS.upcoming_ranks.word;
  for (let word = suits; word < start + OTHERS; word++) bits[word] = 0;
  if (observation[at.FLIPS] === 0) return;
  for (let index = 0; index < at.MAX_UPCOMING; index++) {
    const card = observation[at.UPCOMING + index];
    if (card < 0) continue;
    bits[suits + (index >> 3)] |= 1 << (4 * (index & 7) + suitOf(card));
    bits[ranks + (index >> 2)] |= 1 << (8 * (index & 3) + rankOf(card));
  }
}

function writeOther(observation: Int32Array, from: number, bits: Int32Array, to: number): void {
  const field = OTHER_BITS;
  bits[to + field.size.word] = ones(field.size, observation[from + at.SIZE]);
  bits[to + field.known.word] = observation[from + at.KNOWN];
  for (let index = 0; index < at.DECLINED_LEVELS; index++)
    bits[to + field.declined.word + index] = observation[from + at.DECLINED + index];
  bits[to + field.chosen_suit.word] =
    oneOf(field.chosen_suit, observation[from + at.CHOSEN_SUIT]) |
    placed(field.was_named, observation[from + at.WAS_NAMED]) |
    placed(field.recent_draws, observation[from + at.RECENT_DRAWS]) |
    ones(field.bluffs, observation[from + at.BLUFFS]) |
    ones(field.overs_played, observation[from + at.OVERS_PLAYED]) |
    ones(field.attacks_played, observation[from + at.ATTACKS_PLAYED]);
}

/** Writes the `changingWords` from `start` on. */
export function writePositionBits(
  observation: Int32Array,
  players: number,
  bits: Int32Array,
  start: number,
): void {
  const field = POSITION_BITS;
  const otherCount = observation[at.OTHER_COUNT];
  bits[start + field.hand.word] = observation[at.HAND];
  bits[start + field.playable.word] = observation[at.PLAYABLE];
  bits[start + field.pile.word] = observation[at.PILE];
  bits[start + field.unseen.word] = observation[at.UNSEEN];
  bits[start + field.top.word] = 1 << observation[at.TOP];
  bits[start + field.talon_size.word] = ones(field.talon_size, observation[at.TALON_SIZE]);
  bits[start + field.owed.word] =
    ones(field.owed, observation[at.OWED]) | ones(field.run_debt, observation[at.RUN_DEBT]);
  bits[start + field.suit.word] =
    oneOf(field.suit, observation[at.SUIT]) |
    placed(field.stands, observation[at.STANDS]) |
    placed(field.can_pass, observation[at.CAN_PASS]) |
    ones(field.run, observation[at.RUN]) |
    ones(field.other_count, otherCount) |
    ones(field.turns_left, observation[at.TURNS_LEFT]);
  writeUpcoming(observation, bits, start);
  for (let other = 0; other < players - 1; other++) {
    const to = start + OTHERS + other * OTHER_WORDS;
    if (other < otherCount) writeOther(observation, at.OTHERS + other * at.OTHER_WORDS, bits, to);
    else bits.fill(0, to, to + OTHER_WORDS);
  }
}

/** These are written once, so they need not keep to words. */
function writeFurther(observation: Int32Array, bits: Int32Array): void {
  const field = FURTHER_BITS;
  const set = ({ word, shift }: Field, index = 0): void => {
    const bit = FURTHER + 32 * word + shift + index;
    bits[bit >> 5] |= 1 << bit;
  };
  if (observation[at.DRAW_UNTIL_PLAYABLE]) set(field.draw_until_playable);
  if (observation[at.PLAY_AFTER_DEBT]) set(field.play_after_debt);
  if (observation[at.DOUBLERS]) set(field.doubles);
  for (const card of cardsOf(observation[at.DRAWERS] | observation[at.SKIPPERS] | observation[at.CARRIERS]))
    for (const answer of cardsOf(observation[at.RESPONSES + card]))
      set(field.answers, DECK_SIZE * card + answer);
}

/** All the words, with only the rules filled in. What goes on what follows from these, so that is left out. */
export function ruleBits(observation: Int32Array): Int32Array {
  const field = RULE_BITS;
  const where = (test: (card: number) => boolean): number => setOf(cardsOf(ALL_CARDS).filter(test));
  const debtOf = (card: number): number => observation[at.DEBTS + card];
  const hasPartner = (card: number): boolean =>
    debtOf(card) > 0 &&
    (observation[at.RESPONSES + card] & observation[at.DRAWERS] & ~rankSet(rankOf(card))) !== 0;
  const isFurther = observation[at.HAS_FURTHER_RULES] === 1;
  const bits = new Int32Array(Math.ceil((FURTHER + (isFurther ? sizeOf(FURTHER_BITS) : 0)) / 32));
  const rules = bits.subarray(RULES);
  for (let below = 0; below < MAX_DRAW; below++)
    rules[field.debts.word + below] = where((card) => debtOf(card) > below);
  // The sets of the effects are in the same order in both layouts.
  rules.set(observation.subarray(at.SKIPPERS, at.DEBTS), field.skippers.word);
  rules[field.returners.word] = observation[at.RETURNERS];
  rules[field.partners.word] = where(hasPartner);
  rules[field.voluntary_draw.word] =
    placed(field.voluntary_draw, observation[at.VOLUNTARY_DRAW]) |
    placed(field.play_after_draw, observation[at.PLAY_AFTER_DRAW]) |
    placed(field.flips, observation[at.FLIPS]) |
    placed(field.over_on_over, Number((observation[at.FOLLOWERS + DECK_SIZE] & OVERS) !== 0)) |
    ones(field.several, observation[at.SEVERAL]);
  if (isFurther) writeFurther(observation, bits);
  return bits;
}
