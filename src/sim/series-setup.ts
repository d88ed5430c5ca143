import { InputError, quote } from '../engine/input/errors.js';
import { readChoice, readNumber, splitAssignment } from '../engine/input/settings.js';
import { findRank, rankText } from '../engine/notation.js';
import { type Rules, resolveRules } from '../engine/rules.js';
import { SERIES_MODES, type SeriesMode } from '../formats/constants.js';
import type { SeriesFormat } from '../formats/parts.js';
import {
  DEFAULT_LIMIT,
  DEFAULT_SERIES_GAMES,
  DEFAULT_VALUES,
  MAX_LIMIT,
  MAX_SERIES_GAMES,
  MAX_VALUE,
} from './series.js';

export interface SeriesChoice {
  series: SeriesMode;
  /** A series that is undecided after this many games is unfinished. Default 200. */
  maxGames?: number;
  /** Under `points`, the points that end the series. Default 100. */
  limit?: number;
  /** Under `points`, what ranks count, where it is not the usual: `{ O: 20 }`, or `O=20,A=1`. */
  values?: Readonly<Record<string, number>> | string;
}

export const SERIES_KEYS = ['series', 'maxGames', 'limit', 'values'];

function readValues(given: SeriesChoice['values'] = {}): number[] {
  const pairs =
    typeof given === 'string'
      ? given
          .split(/[,;]/)
          .filter((part) => part.trim() !== '')
          .map(splitAssignment)
      : Object.entries(given);
  const values = new Map<number, number>();
  for (const [typed, raw] of pairs) {
    const rank = findRank(typed);
    if (rank === undefined)
      throw new InputError(`values go by rank, as in O=20,A=11, and ${quote(typed)} is no rank.`);
    if (values.has(rank)) throw new InputError(`the value of ${rankText(rank)} is given twice.`);
    values.set(
      rank,
      readNumber(`the value of ${rankText(rank)}`, { min: 0, max: MAX_VALUE, integer: true }, raw),
    );
  }
  return DEFAULT_VALUES.map((usual, rank) => values.get(rank) ?? usual);
}

/** The series, if one is asked for, and the rules that it implies. */
export function seriesSetup(
  rules: Rules,
  choice: Partial<SeriesChoice>,
): { rules: Rules; series?: SeriesFormat } {
  const mode = choice.series === undefined ? undefined : readChoice('series', SERIES_MODES, choice.series);
  const ofPoints = (['limit', 'values'] as const).find((key) => choice[key] !== undefined);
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
  return { rules, series: { mode, maxGames, limit, values: readValues(choice.values) } };
}

/** The choice that gives a stored series again. */
export const choiceOf = ({ mode, maxGames, limit, values }: SeriesFormat): SeriesChoice => ({
  series: mode,
  maxGames,
  limit,
  values: values && Object.fromEntries(values.map((value, rank) => [rankText(rank), value])),
});
