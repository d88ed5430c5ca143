// A sweep as the rows of a spreadsheet.

import type { Values } from '../../engine/input/settings.js';
import { fillSeats } from '../../experiments/setup.js';
import type { Metric } from '../../formats/constants.js';
import type { Readings, SweepResult } from '../../formats/results.js';
import { type Row, rulesText } from '../document.js';
import { METRICS, readingRows, strongerColumn, valuesText } from '../metrics.js';
import { disagreementsIn, disagreementText } from './sweep-levels.js';
import { comparedIn, levelsIn } from './sweep-variants.js';

export const ADDED_COLUMNS = ['variant', 'unit', 'rules', 'lineup', 'stronger'];

/** Of the stored figure, which is never in points or percent. */
function unitOf(metric: Metric): string {
  const { unit, scale } = METRICS[metric];
  return scale === 1 ? unit : unit.replace('points', '% of games').replace('%', 'fraction');
}

const lineupText = (players: { label: string }[]): string =>
  players.map(({ label }) => label).join(' against ');

/** The pairs of one variant and metric stand together. The base comes last, with the options' columns empty. */
export function sweepRows(result: SweepResult): Row[] {
  const { rules, gamesPerVariant, partial } = result;
  const levels = levelsIn(result);
  const texts = new Map(
    disagreementsIn(result).map((one) => [`${one.metric} ${valuesText(one.values)}`, disagreementText(one)]),
  );
  const rowsOf = (values: Values, variant: string, readings: (Readings | undefined)[], about: Row[]): Row[] =>
    result.metrics.flatMap((metric) =>
      readings.flatMap((own, at) => {
        const { games, ...rest } = about[at];
        const pair = result.levels && levels[at].name;
        return readingRows(values, own?.[metric] ? { [metric]: own[metric] } : {}, { pair, games }).map(
          (row) => ({
            ...row,
            disagreement: texts.get(`${metric} ${variant}`),
            variant,
            unit: unitOf(metric),
            ...rest,
            ...strongerColumn(result, at),
          }),
        );
      }),
    );
  const games = partial ? undefined : rules.players * Math.ceil(gamesPerVariant / rules.players);
  return [
    ...comparedIn(result).flatMap(({ values, readings, matches }) =>
      rowsOf(
        values,
        valuesText(values),
        readings,
        readings.map((_, at) => {
          const match = matches[at];
          return match
            ? { games: match.games, rules: rulesText(match), lineup: lineupText(match.players) }
            : {};
        }),
      ),
    ),
    ...rowsOf(
      {},
      'base',
      levels.map(({ base }) => base),
      levels.map(({ players }) => ({
        games,
        rules: rulesText(result),
        lineup: lineupText(fillSeats(players, rules.players)),
      })),
    ),
  ];
}
