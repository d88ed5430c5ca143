import { metricsIn } from '../experiments/variants/measured.js';
import type { Result } from '../formats/results.js';
import { commandLine } from '../sim/command-line.js';
import { caveatsOf, nobodyWon } from './caveats.js';
import type { Chart } from './charts/chart.js';
import { commandOf, type Document, type Presenter } from './document.js';
import { health } from './kinds/health/health.js';
import { league } from './kinds/league.js';
import { match } from './kinds/match.js';
import { gameReview } from './kinds/review/game.js';
import { review } from './kinds/review/review.js';
import { isSelfPlay, selfPlay } from './kinds/self-play.js';
import { series } from './kinds/series.js';
import { sweep } from './kinds/sweep/sweep.js';
import { tournament } from './kinds/tournament.js';
import { training } from './kinds/training.js';
import { tuneRules } from './kinds/tune-rules.js';
import { tuneStrategy } from './kinds/tune-strategy.js';
import { withShortLabels } from './labels.js';
import type { Row } from './rows.js';

const PRESENTERS: { [Kind in Result['kind']]: Presenter<Extract<Result, { kind: Kind }>> } = {
  'game-review': gameReview,
  health,
  league,
  match,
  review,
  series,
  sweep,
  tournament,
  training,
  'tune-rules': tuneRules,
  'tune-strategy': tuneStrategy,
};

const presenterOf = (result: Result): Presenter<Result> =>
  (result.kind === 'match' && isSelfPlay(result) ? selfPlay : PRESENTERS[result.kind]) as Presenter<Result>;

/** A report shows the metrics that were added like those that were asked for. */
const withAllMetrics = (result: Result): Result =>
  'addedMetrics' in result && result.addedMetrics ? { ...result, metrics: metricsIn(result) } : result;

export function documentOf(whole: Result): Document {
  const [result, fullLabels] = withShortLabels(withAllMetrics(whole));
  const document = presenterOf(result).document(result);
  // A verdict's further lines qualify its first.
  const nothing = nobodyWon(result);
  const [verdict, ...details] = (nothing ?? document.verdict).split('\n');
  return {
    facts: [],
    ...document,
    ...(nothing && { leaders: undefined, margin: undefined }),
    subtitle: result.partial ? `Partial result: ${document.subtitle}` : document.subtitle,
    verdict,
    details,
    caveats: caveatsOf(result),
    notes: [...fullLabels, ...document.notes],
  };
}

export const chartsOf = (result: Result): Chart[] =>
  presenterOf(result).charts(withShortLabels(withAllMetrics(result))[0]);

export function rowsOf(result: Result): Row[] {
  const { seed, partial } = result;
  const caveats = [nobodyWon(result) ?? [], caveatsOf(result)].flat().join(' ') || undefined;
  return presenterOf(result)
    .rows(withAllMetrics(result))
    .map((row) => ({ ...row, seed, partial, caveats }));
}

/** The command that gives this result again. */
export const commandFor = (result: Result): string =>
  result.kind === 'league'
    ? commandLine(league.flags(result))
    : commandOf(presenterOf(result).flags(result), result);
