import { DECK_SIZE, Rank, rankOf } from '../../engine/cards.js';
import { choicesOf } from '../../engine/input/settings.js';
import { cardText, rankText } from '../../engine/notation.js';
import { createRng, type Rng } from '../../engine/rng.js';
import {
  CLASSIC_PRESETS,
  MAX_DEALT,
  type OptionName,
  type Preset,
  RULE_SETTINGS,
  type Rules,
  resolveRules,
} from '../../engine/rules.js';
import type { Mix } from '../../formats/constants.js';

// The mixes name their presets and rules, so that a new one cannot change what a released command learns.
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
const RANDOM_RULE_SETS = 499;

const pickFrom = <const T>(values: readonly T[], rng: Rng): T => values[rng.below(values.length)];

/** Any rule set can come up, but small tables and the usual value of each rule come up most. */
export function randomRules(rng: Rng): Rules {
  const pick = <T>(values: readonly T[]): T => pickFrom(values, rng);
  const switches = MIXED_SWITCHES.map((name) => {
    const setting = RULE_SETTINGS[name];
    return [name, rng.below(3) === 0 ? setting.default : pick(choicesOf(setting) ?? [])];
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

/** The percentages of the mix `family` that go to a preset with so many players. Random rule sets get the rest. */
const FAMILY: [Preset, players: number, percent: number][] = [
  ['standard', 2, 24],
  ['pub', 2, 14],
  ['klein', 2, 2],
  ['krejca', 2, 3],
  ['faraon', 2, 8],
  ['maumau', 2, 7],
  ['standard', 3, 9],
  ['standard', 4, 2],
  ['pub', 3, 2],
  ['pub', 4, 2],
  ['faraon', 4, 1],
  ['maumau', 4, 1],
];
const FAMILY_RULE_SETS = 4000;

function familyRuleSets(rng: Rng): Rules[] {
  const presets = FAMILY.flatMap(([preset, players, percent]) =>
    Array((percent * FAMILY_RULE_SETS) / 100).fill(resolveRules({ players }, preset)),
  );
  return [
    ...presets,
    ...Array.from({ length: FAMILY_RULE_SETS - presets.length }, () => randomFamilyRules(rng)),
  ];
}

export function ruleSetsOf(rules: Rules | Mix, seed: string): Rules[] {
  if (rules === 'presets') return CLASSIC_PRESETS.map((preset) => resolveRules({}, preset));
  if (typeof rules !== 'string') return [rules];
  const rng = createRng(`${seed}\nrules`);
  if (rules === 'family') return familyRuleSets(rng);
  return Array.from({ length: RANDOM_RULE_SETS }, () => randomRules(rng));
}
