import { DECK_SIZE, Rank, rankOf } from '../../engine/cards.js';
import { choicesOf } from '../../engine/input/settings.js';
import { cardText, rankText } from '../../engine/notation.js';
import type { Rng } from '../../engine/rng.js';
import {
  MAX_DEALT,
  mergeRules,
  type OptionName,
  RULE_SETTINGS,
  type Rules,
  resolveRules,
} from '../../engine/rules.js';

// These name their rules and values, so that a new one cannot change what a released command learns.
const MIXED_SWITCHES: OptionName[] = [
  'sevenCounter',
  'aceCounter',
  'overOnOver',
  'voluntaryDraw',
  'playAfterDraw',
  'firstCard',
  'recycle',
  'redSevenReturns',
  'greenKing',
  'eightReverses',
  'noSevenLast',
  'finish',
];
const FIRST_CARDS = ['active', 'inert'];

const pickFrom = <const T>(values: readonly T[], rng: Rng): T => values[rng.below(values.length)];

/** Any rule set can come up, but small tables and the usual value of each rule come up most. */
export function randomRules(rng: Rng): Rules {
  const pick = <T>(values: readonly T[]): T => pickFrom(values, rng);
  const switches = MIXED_SWITCHES.map((name) => {
    const setting = RULE_SETTINGS[name];
    return [
      name,
      rng.below(3) === 0
        ? setting.default
        : pick(name === 'firstCard' ? FIRST_CARDS : (choicesOf(setting) ?? [])),
    ];
  });
  const players = pick([2, 2, 2, 3, 3, 3, 4, 4, 5, 6]);
  return resolveRules({
    ...Object.fromEntries(switches),
    players,
    handSize: Math.min(pick([1, 2, 3, 4, 4, 4, 5, 5, 6, 7, 8]), Math.floor(MAX_DEALT / players)),
    sevenPenalty: pick([1, 2, 2, 2, 3, 4]),
    maxTurns: rng.below(6) === 0 ? 1 + rng.below(pick([10, 20, 40]) * players) : 1000,
  });
}

const MAIN_EFFECTS = ['plain', 'plain', 'skip', 'skip+counter', 'again', 'cancel', 'draw', 'draw+counter'];
const SIDE_EFFECTS = ['reverse', 'joker', 'open', 'notLast', 'single'];

function randomEntry(rng: Rng): [key: string, effects: string] {
  const card = rng.below(DECK_SIZE);
  const key = rng.below(2) === 0 ? cardText(card) : rankText(rankOf(card));
  const isOver = rankOf(card) === Rank.Over;
  const main = isOver
    ? 'plain'
    : pickFrom(MAIN_EFFECTS, rng).replace('draw', `draw${pickFrom([1, 1, 2, 2, 3, 3, 4, 5, 6, 8], rng)}`);
  const sides = SIDE_EFFECTS.slice(isOver ? -2 : 0).filter(() => rng.below(6) === 0);
  return [key, [...(main === 'plain' && sides.length > 0 ? [] : [main]), ...sides].join('+')];
}

/** As `randomRules`, with runs and up to five entries of `cards` too. */
export function randomFamilyRules(rng: Rng): Rules {
  return resolveRules({
    ...randomRules(rng),
    several: pickFrom(['off', 'off', 'on', 'burn'], rng),
    cards: Object.fromEntries(Array.from({ length: rng.below(6) }, () => randomEntry(rng))),
  });
}

const OVER_EFFECTS = [
  'reverse',
  'notLast+reverse',
  'skip',
  'skip+counter',
  'draw2',
  'draw4+counter',
  'cancel',
  'again',
];
/** Each gives one of the further rules, as a table might have it. */
const FURTHER: ((rng: Rng) => Partial<Rules>)[] = [
  () => ({ drawUntilPlayable: true }),
  (rng) => ({ drawUntilPlayable: true, playAfterDraw: rng.below(4) > 0 }),
  () => ({ playAfterDebt: true }),
  () => ({ debts: 'double' }),
  (rng) => ({ cards: { [pickFrom(['O', 'O', 'O', 'OH', 'OL'], rng)]: pickFrom(OVER_EFFECTS, rng) } }),
  (rng) => ({ cards: { [pickFrom(['7', '7', '7H', 'KH'], rng)]: `draw${2 + rng.below(3)}+counter+revive` } }),
  (rng) => ({ answers: { 7: randomAnswers('7', rng) } }),
  (rng) => ({
    cards: { K: `draw${3 + rng.below(3)}`, [pickFrom(['U', 'UL', '9', 'OH'], rng)]: 'cancel' },
    answers: { K: randomAnswers('K', rng) },
  }),
];

function randomAnswers(rank: string, rng: Rng): string {
  const others = ['O', 'OH', 'U', 'U:same', 'UL', '9:same', 'T:same', 'K:same', '7:same', 'KL', '9'];
  const listed = Array.from({ length: 1 + rng.below(2) }, () => pickFrom(others, rng));
  return [...(rng.below(5) > 0 ? [rank] : []), ...listed].join('+');
}

/** One to three of the further rules, on a preset or on random rules. */
export function randomFurtherRules(rng: Rng): Rules {
  const preset = pickFrom(
    ['standard', 'standard', 'standard', 'pub', 'pub', 'maumau', 'maumau', 'faraon'],
    rng,
  );
  const players = pickFrom([2, 2, 2, 2, 2, 3, 3, 4], rng);
  const base = rng.below(4) === 0 ? randomFamilyRules(rng) : resolveRules({ players }, preset);
  const changes = Array.from({ length: 1 + rng.below(3) }, () => pickFrom(FURTHER, rng)(rng));
  try {
    return resolveRules(mergeRules(base, ...changes, rng.below(4) === 0 ? { firstCard: 'plain' } : {}));
  } catch {
    // An answer has `skip` or `again`.
    return randomFurtherRules(rng);
  }
}
