// Which metrics a sweep or a rule tuning measures, beside those that it was asked for.
import { InputError } from '../../engine/input/errors.js';
import { readNumber } from '../../engine/input/settings.js';
import type { Rules } from '../../engine/rules.js';
import { METRIC_NAMES, type Metric, USUAL_METRICS } from '../../formats/constants.js';
import type { GridResult } from '../../formats/results.js';
import { DEFAULT_TURN_SECONDS, isAboutLast } from './metrics.js';

type Tables = { rules: Rules }[];
export type Measures = Pick<GridResult, 'addedMetrics' | 'turnSeconds'>;

/** With more than two players, the first seat alone cannot show that a game is fair. */
export const isCrowded = (tables: Tables): boolean => tables.some(({ rules }) => rules.players > 2);

export const areUsual = (metrics: Metric[]): boolean => metrics.join() === USUAL_METRICS.join();

export const metricsIn = ({
  metrics,
  addedMetrics = [],
}: Pick<GridResult, 'metrics' | 'addedMetrics'>): Metric[] => [...metrics, ...addedMetrics];

/** Checks that the tables can give the `metrics`. If the choice `isOpen`, it adds those that the tables call for. */
export function measuresOf(metrics: Metric[], isOpen: boolean, tables: Tables, seconds?: number): Measures {
  const hasPlaces = tables.every(({ rules }) => rules.finish === 'places');
  if (!hasPlaces && metrics.some(isAboutLast))
    throw new InputError(
      'somebody is last only if every game is played for places: use --rule finish=places.',
    );
  const isWanted = (metric: Metric): boolean =>
    metric === 'minutes'
      ? seconds !== undefined
      : isOpen && isCrowded(tables) && (metric === 'seatSpread' || (hasPlaces && isAboutLast(metric)));
  const addedMetrics = METRIC_NAMES.filter((metric) => isWanted(metric) && !metrics.includes(metric));
  const turnSeconds = readNumber(
    'the seconds of a turn',
    { min: 0.1, max: 3600 },
    seconds ?? DEFAULT_TURN_SECONDS,
  );
  return {
    ...(addedMetrics.length > 0 && { addedMetrics }),
    ...([...metrics, ...addedMetrics].includes('minutes') && { turnSeconds }),
  };
}
