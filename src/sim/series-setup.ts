import { ALL_CARDS, type CardSet, cardSet, cardsOf, rankSet } from '../engine/cards.js';
import { InputError, quote } from '../engine/input/errors.js';
import { readChoice, readNumber, splitAssignment } from '../engine/input/settings.js';
import { cardText, findCards, namesText } from '../engine/notation.js';
import { type Rules, resolveRules } from '../engine/rules.js';
import { SCORINGS, type Scoring, SERIES_MODES, type SeriesMode } from '../formats/constants.js';
import type { SeriesFormat } from '../formats/parts.js';
import {
  DEFAULT_LIMIT,
  DEFAULT_SERIES_GAMES,
  DEFAULT_VALUES,
  MAX_LIMIT,
  MAX_SERIES_GAMES,
  MAX_VALUE,
  namedValues,
} from './series.js';

export interface SeriesChoice {
  series: SeriesMode;
  /** A series that is undecided after this many games is unfinished. Default 200. */
  maxGames?: number;
  /** Under `points`, the points that end the series. Default 100. */
  limit?: number;
  /** Under `points`, what ranks and cards count, where it is not the usual: `{ O: 20 }`, or `O=20,KL=50`. */
  values?: Readonly<Record<string, number>> | string;
  /** Under `points`: with `winner`, a game's winner scores the others' cards. Default `penalty`. */
  scoring?: Scoring;
  /** Under `points`, the ranks and cards that double a game as its winner's last: `['O', '7H']`, or `O,7H`. */
  double?: readonly string[] | string;
}

const OF_POINTS = ['limit', 'values', 'scoring', 'double'] as const;
export const SERIES_KEYS = ['series', 'maxGames', ...OF_POINTS];

const partsOf = (list: SeriesChoice['double'] = '', separator = /[,;+]/): string[] =>
  String(list)
    .split(separator)
    .filter((part) => part.trim() !== '');

function readCards(label: 'values' | 'double', typed: string): CardSet {
  const cards = findCards(typed);
  if (cards !== 0) return cards;
  const example = label === 'values' ? 'O=20,KL=50' : 'O,7H';
  throw new InputError(
    `${label} takes ranks and cards with commas between them, as in ${example}, and ${quote(typed.trim())} is no rank or card.`,
  );
}

function readValues(given: SeriesChoice['values'] = {}): Pick<SeriesFormat, 'values' | 'cardValues'> {
  const pairs =
    typeof given === 'string' ? partsOf(given, /[,;]/).map(splitAssignment) : Object.entries(given);
  const read = new Map<CardSet, number>();
  for (const [typed, raw] of pairs) {
    const cards = readCards('values', typed);
    const label = `the value of ${namesText(cards)}`;
    if (read.has(cards)) throw new InputError(`${label} is given twice.`);
    read.set(cards, readNumber(label, { min: 0, max: MAX_VALUE, integer: true }, raw));
  }
  const values = DEFAULT_VALUES.map((usual, rank) => read.get(rankSet(rank)) ?? usual);
  const own = cardsOf(ALL_CARDS).flatMap((card) =>
    read.has(cardSet(card)) ? [[cardText(card), read.get(cardSet(card))]] : [],
  );
  return { values, ...(own.length > 0 && { cardValues: Object.fromEntries(own) }) };
}

/** The series, if one is asked for, and the rules that it implies. */
export function seriesSetup(
  rules: Rules,
  choice: Partial<SeriesChoice>,
): { rules: Rules; series?: SeriesFormat } {
  const mode = choice.series === undefined ? undefined : readChoice('series', SERIES_MODES, choice.series);
  const ofPoints = OF_POINTS.find((key) => choice[key] !== undefined);
  if (ofPoints && mode !== 'points') throw new InputError(`${ofPoints} applies only to the series points.`);
  if (mode === undefined) {
    if (choice.maxGames !== undefined) throw new InputError('max-games applies only to a series.');
    return { rules };
  }
  const maxGames = readNumber(
    'max-games',
    { min: 1, max: MAX_SERIES_GAMES, integer: true },
    choice.maxGames ?? DEFAULT_SERIES_GAMES,
  );
  if (mode === 'loser-more')
    return { rules: resolveRules({ ...rules, finish: 'places' }), series: { mode, maxGames } };
  if (mode === 'winner-fewer') return { rules, series: { mode, maxGames } };
  if (rules.finish !== 'first')
    throw new InputError(
      'the series points counts the hands when the first player goes out, so it needs finish=first.',
    );
  const limit = readNumber('limit', { min: 1, max: MAX_LIMIT, integer: true }, choice.limit ?? DEFAULT_LIMIT);
  const scoring = readChoice('scoring', SCORINGS, choice.scoring ?? 'penalty');
  const double = namesText(
    partsOf(choice.double).reduce((set, typed) => set | readCards('double', typed), 0),
  );
  // What is usual is left out, so a series that 0.1.0 could play is stored as it was then.
  const unusual = { ...(scoring !== 'penalty' && { scoring }), ...(double.length > 0 && { double }) };
  return { rules, series: { mode, maxGames, limit, ...readValues(choice.values), ...unusual } };
}

/** The choice that gives a stored series again. */
export const choiceOf = ({ mode, values, cardValues, ...same }: SeriesFormat): SeriesChoice => ({
  ...same,
  series: mode,
  values: values && Object.fromEntries(namedValues({ values, cardValues })),
});
