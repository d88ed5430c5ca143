// What a rule designer wants, such as "seat advantage under 0.5 points, 20 to 30 turns, skill gap as large as possible".

import { InputError, quote } from '../../engine/input/errors.js';
import { plainText } from '../../engine/input/names.js';
import { asTyped } from '../../engine/input/pasted.js';
import { METRIC_NAMES, type Metric } from '../../formats/constants.js';
import type { Aim } from '../../formats/results.js';
import { isShare, isSpread } from '../variants/metrics.js';

const METRIC_WORDS: [RegExp, Metric][] = [
  [/seats?'? ?spread|spread( (of|over|between) (all |the )*seats)?/, 'seatSpread'],
  [/(first )?seat( ?advantage)?/, 'seatAdvantage'],
  [/skill( ?gap)?/, 'skillGap'],
  [/median( ?(turns|length))?/, 'medianTurns'],
  [/(p95|95th percentile)( ?(turns|length))?/, 'p95Turns'],
  [/(real )?choices?/, 'choices'],
  [/comebacks?/, 'comebacks'],
  [/unfinished( games)?/, 'unfinished'],
  [/minutes?\b|(?<=\d ?)mins?\b/, 'minutes'],
  [/(mean ?|game )?(turns|length)/, 'meanTurns'],
];
/** With one of those, it names the same metric for last places. */
const LAST = /\b((in|of|for) )?(the )?(last ?places?|los(ers?|ing|ses))\b:?|\blast(?= ?(seat|skill))/;
const FOR_LAST: Partial<Record<Metric, Metric>> = { seatSpread: 'lastSeatSpread', skillGap: 'lastSkillGap' };
/** What people put around a time, as in "a game lasts 5 minutes". */
const TIME_WORDS = /\b(a|mean|games?|length|lasts?|takes?|should)\b|\blong$/g;
const NUMERALS = new Map([
  ...'one two three four five six seven eight nine ten eleven twelve'
    .split(' ')
    .map((word, at) => [word, at + 1] as const),
  ...Object.entries({ fifteen: 15, twenty: 20, thirty: 30 }),
]);
/** How far "about" reaches on each side. */
const ABOUT_SHARE = 0.2;
const PERCENT = /%|\b(points?|percent)\b/g;
const NUMBER = String.raw`(-?\d*\.?\d+)`;
const RANGE = new RegExp(String.raw`^(?:=|from|between)? ?${NUMBER} ?(?:\.\.|to|and|-) ?${NUMBER}$`);
const BELOW = new RegExp(`^(?:<=?|under|below|at most|less than|up to|(?:to )?within) ?${NUMBER}$`);
const ABOVE = new RegExp(`^(?:>=?|over|above|at least|more than) ?${NUMBER}$`);
const ABOUT = new RegExp(`^(~|about|around|roughly|approximately)? ?${NUMBER}$`);
const LARGEST = /^[=:]? ?(max(imi[sz]e|imum)?|largest|as (large|high|long|many|big) as possible):?$/;
const SMALLEST = /^[=:]? ?(min(imi[sz]e|imum)?|smallest|as (small|low|short|few) as possible):?$/;

/** In points: what "fair" allows, if it has no limit of its own. */
export const FAIR_POINTS = 2;
const FAIR = /\bfair(ness|est)?\b( seats)?/;
const FAIREST = /^(as fair as possible|fairest|max(imi[sz]e|imum)? fairness|fairness ?[=:]? ?max)$/;

type Wish = Omit<Aim, 'text'>;

/** Such a limit reads as well as a fraction as in percent. Half a point is a usual limit for a seat, and half of all games is none. */
function couldBeFraction({ metric, min = 0, max = 0 }: Wish): boolean {
  const sizes = [min, max].map(Math.abs);
  const isOpen = isShare(metric) && metric !== 'seatAdvantage' && !isSpread(metric);
  return isOpen && sizes.every((size) => size <= 0.01) && sizes.some((size) => size > 0 && size < 0.01);
}

/** The aim in a form that reads back the same. */
export function aimText(aim: Wish): string {
  const { metric, goal } = aim;
  if (goal) return `${metric}=${goal === 'largest' ? 'max' : 'min'}`;
  const [min, max, about] = [aim.min, aim.max, aim.about].map((limit) =>
    limit !== undefined && isShare(metric) ? Number((100 * limit).toPrecision(15)) : limit,
  );
  const limits = min === undefined ? `<${max}` : max === undefined ? `>${min}` : `=${min}..${max}`;
  return `${metric}${about ? `~${about}` : limits}${couldBeFraction(aim) ? '%' : ''}`;
}

const withDigits = (words: string): string =>
  words
    .replace(/(?<!half )\ba(?= (minute|point))/, '1')
    .replace(/[a-z]+/g, (word) => String(NUMERALS.get(word) ?? word));

/** Puts a metric in place of "fair". More fairness is less of it, so only these forms are read. */
function withFairness(typed: string, words: string, isCrowded: boolean): string {
  if (!FAIR.test(words)) return words;
  const metric = isCrowded ? 'seat spread' : 'seat advantage';
  if (FAIREST.test(words)) return `${metric} min`;
  const rest = words.replace(FAIR, '').replace(PERCENT, '').trim();
  if (rest === '' || BELOW.test(rest)) return `${metric} ${rest || `under ${FAIR_POINTS}`}`;
  const sizes = /\b(for|with|at)\b/.test(rest)
    ? ' For several numbers of players, add --table-sizes 3,4.'
    : '';
  throw new InputError(
    `cannot read the aim ${quote(typed)}. Write "fair", "fair within 1 point" or "as fair as possible".${sizes}`,
  );
}

function readWish(typed: string, isCrowded: boolean): Wish {
  const plain = plainText(typed).replace(/(?<=[a-z])[-_](?=[a-z])|\s+/g, ' ');
  const isOfLast = LAST.test(plain);
  const words = withFairness(typed, withDigits(plain.replace(LAST, '').trim()), isCrowded || isOfLast);
  const [pattern, named] = METRIC_WORDS.find(([known]) => known.test(words)) ?? [];
  const metric = isOfLast ? named && FOR_LAST[named] : named;
  if (isOfLast && !metric)
    throw new InputError(
      `cannot read the aim ${quote(typed)}. Write "fair in last places" or "skill gap in last places over 5".`,
    );
  if (!pattern || !metric)
    throw new InputError(`the aim ${quote(typed)} names no metric. Known: ${METRIC_NAMES.join(', ')}.`);
  const unit = isShare(metric) ? PERCENT : metric === 'minutes' ? TIME_WORDS : /\bturns\b/g;
  const rest = words
    .replace(new RegExp(pattern, metric === 'minutes' ? 'g' : ''), '')
    .replace(unit, '')
    .replace(/\s+/g, ' ')
    .trim();
  if (LARGEST.test(rest)) return { metric, goal: 'largest' };
  if (SMALLEST.test(rest)) return { metric, goal: 'smallest' };
  const scaled = (text: string): number => Number(`${text}e${isShare(metric) ? -2 : 0}`);
  const [, from, to] = RANGE.exec(rest) ?? [];
  if (Number(from) < Number(to)) return { metric, min: scaled(from), max: scaled(to) };
  const [, most] = BELOW.exec(rest) ?? [];
  if (most) return { metric, max: scaled(most) };
  const [, least] = ABOVE.exec(rest) ?? [];
  if (least) return { metric, min: scaled(least) };
  // Nobody means a time to the second.
  const [, word, middle] = ABOUT.exec(rest) ?? [];
  if (Number(middle) > 0 && (word || metric === 'minutes')) {
    const [min, max] = [-1, 1].map((side) =>
      Number((scaled(middle) * (1 + side * ABOUT_SHARE)).toPrecision(12)),
    );
    return { metric, min, max, about: scaled(middle) };
  }
  throw new InputError(
    `cannot read the aim ${quote(typed)}. Write "seat advantage under 0.5", "20 to 30 turns", "about 5 minutes" or "skill gap as large as possible".`,
  );
}

function readAim(typed: string, isCrowded: boolean): Aim {
  const wish = readWish(typed, isCrowded);
  if (couldBeFraction(wish) && plainText(typed).search(PERCENT) < 0) {
    const [min, max, about] = [wish.min, wish.max, wish.about].map((limit) => limit && 100 * limit);
    const asFraction = aimText({ ...wish, min, max, about }).replace(/%?$/, '%');
    throw new InputError(
      `the aim ${quote(typed)} could mean a fraction or percent. Write ${quote(asFraction)} or ${quote(aimText(wish))}.`,
    );
  }
  return { ...wish, text: aimText(wish) };
}

/** `isCrowded` says whether any table has more than two players. */
export function readAims(typed: string | readonly string[] = [], isCrowded = false): Aim[] {
  const text = asTyped([typed].flat().join(';'));
  if (text.length > 2000) throw new InputError('the aims are at most 2000 characters long.');
  if (/\d,\d/.test(text))
    throw new InputError('in an aim, write a half as 0.5, and put a space after a comma between aims.');
  const aims = text
    .split(/[,;]/)
    .flatMap((part) => (part.trim() === '' ? [] : readAim(part.trim(), isCrowded)));
  if (aims.length === 0) throw new InputError('state an aim, as in --aim "skill gap as large as possible".');
  if (aims.filter((aim) => aim.goal).length > 1) {
    throw new InputError('only one aim can be as large or as small as possible. Give the others limits.');
  }
  return aims;
}
