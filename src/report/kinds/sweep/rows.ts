// A sweep as the rows of a spreadsheet.

import type { Values } from '../../../engine/input/settings.js';
import { fillSeats } from '../../../experiments/setup.js';
import type { Metric } from '../../../formats/constants.js';
import type { Readings, SweepResult } from '../../../formats/results.js';
import { type Row, rulesText } from '../../document.js';
import { METRICS, readingRows, strongerColumn, valuesText } from '../../metrics.js';
import { disagreementText, disputesIn } from './pairs.js';
import { comparedIn, pairsIn } from './variants.js';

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
  const pairs = pairsIn(result);
  const disputeOn = disputesIn(result);
  const rowsOf = (values: Values, variant: string, readings: (Readings | undefined)[], about: Row[]): Row[] =>
    result.metrics.flatMap((metric) => {
      const dispute = disputeOn(values, metric);
      return readings.flatMap((own, at) =>
        readingRows(values, own?.[metric] ? { [metric]: own[metric] } : {}, {
          variant,
          pair: result.levels && pairs[at].name,
        }).map((row) => ({
          ...row,
          unit: unitOf(metric),
          disagreement: dispute && disagreementText(dispute),
          ...about[at],
          ...strongerColumn(result, at),
        })),
      );
    });
  const games = partial ? undefined : rules.players * Math.ceil(gamesPerVariant / rules.players);
  return [
    ...comparedIn(result).flatMap(({ values, readings, matches }) =>
      rowsOf(
        values,
        valuesText(values),
        readings,
        matches.map((match) =>
          match ? { games: match.games, rules: rulesText(match), lineup: lineupText(match.players) } : {},
        ),
      ),
    ),
    ...rowsOf(
      {},
      'base',
      pairs.map(({ base }) => base),
      pairs.map(({ players }) => ({
        games,
        rules: rulesText(result),
        lineup: lineupText(fillSeats(players, rules.players)),
      })),
    ),
  ];
}
