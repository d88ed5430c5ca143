// A sweep as the rows of a spreadsheet.

import type { Values } from '../../../engine/input/settings.js';
import { fillSeats } from '../../../experiments/setup.js';
import type { Metric } from '../../../formats/constants.js';
import type { Readings, SweepResult } from '../../../formats/results.js';
import { rulesText } from '../../document.js';
import { METRICS, valuesText } from '../../metrics.js';
import type { Row } from '../../rows.js';
import { readingColumns, strongerColumn } from '../grid.js';
import { disagreementText, disputesIn } from './pairs.js';
import { comparedIn, pairsIn } from './variants.js';

/** Of the stored figure, which is never in points or percent. */
function unitOf(metric: Metric): string {
  const { unit, scale } = METRICS[metric];
  return scale === 1 ? unit : unit.replace('points', '% of games').replace('%', 'fraction');
}

function settingOf(played: Pick<SweepResult, 'players' | 'rules' | 'preset'>): Row {
  const labels = fillSeats(played.players, played.rules.players).map(({ label }) => label);
  return { rules: rulesText(played), lineup: labels.join(' against ') };
}

/** The pairs of one variant and metric stand together. The base comes last, with the options' columns empty. */
export function sweepRows(result: SweepResult): Row[] {
  const { rules, preset, gamesPerVariant, partial } = result;
  const pairs = pairsIn(result);
  const disputeOn = disputesIn(result);
  const rowsOf = (values: Values, variant: string, readings: (Readings | undefined)[], about: Row[]): Row[] =>
    result.metrics.flatMap((metric) => {
      const dispute = disputeOn(values, metric);
      return readings.flatMap((own, at) => {
        if (!own?.[metric]) return [];
        return {
          ...values,
          variant,
          ...pairs[at].columns,
          ...readingColumns(metric, own[metric]),
          unit: unitOf(metric),
          disagreement: dispute && disagreementText(dispute),
          ...about[at],
          ...strongerColumn(result, at),
        };
      });
    });
  const variants = comparedIn(result).flatMap(({ values, readings, matches }) => {
    const about = matches.map((match) => (match ? { games: match.games, ...settingOf(match) } : {}));
    return rowsOf(values, valuesText(values), readings, about);
  });
  const bases = pairs.map(({ base }) => base);
  const about = pairs.map(({ players, size = rules.players }) => ({
    games: partial ? undefined : size * Math.ceil(gamesPerVariant / size),
    ...settingOf({ players, preset, rules: { ...rules, players: size } }),
  }));
  return [...variants, ...rowsOf({}, 'base', bases, about)];
}
