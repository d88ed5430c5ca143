// prsi-sim: the core, and the experiments. A name that is exported here stays for good.
export * from './core.js';
export type { Advice, AdviseOptions } from './experiments/advise.js';
export type { CheckOptions, CheckResult } from './experiments/check.js';
export type { MatchOptions } from './experiments/match.js';
export type { Replay, ReplayFileOptions, ReplayOptions } from './experiments/replay.js';
export type { ReviewLogOptions, ReviewMatchOptions } from './experiments/review.js';
export type { ReviewGameOptions } from './experiments/review-game.js';
export type { SeriesOptions } from './experiments/series.js';
export type { SweepOptions } from './experiments/sweep.js';
export type { TournamentOptions } from './experiments/tournament.js';
export type { TrainingOptions } from './experiments/training-setup.js';
export type { TuneRulesOptions } from './experiments/tune-rules.js';
export type { TuneStrategyOptions } from './experiments/tune-strategy.js';
export type {
  GameReviewResult,
  MatchResult,
  ReviewResult,
  SeriesResult,
  SweepResult,
  TournamentResult,
  TrainingResult,
  TuneRulesResult,
  TuneStrategyResult,
} from './formats/results.js';
export { RunError } from './input/errors.js';
export type { PlayerInput } from './plugins/entrants.js';
export type { ReportFormat } from './report/formats.js';
export type { Progress, RunOptions } from './run/plan.js';
export type { WorkerOptions } from './run/queue/worker.js';

/** Plugins import this module in every worker thread, so the rest loads only when it is called. */
function lazy<Name extends string, Module extends Record<Name, (...given: never[]) => Promise<unknown>>>(
  name: Name,
  load: () => Promise<Module>,
): Module[Name] {
  return (async (...given: never[]) => (await load())[name](...given)) as Module[Name];
}

export const advise = lazy('advise', () => import('./experiments/advise.js'));
export const checkStrategy = lazy('checkStrategy', () => import('./experiments/check.js'));
export const runMatch = lazy('runMatch', () => import('./experiments/match.js'));
export const replay = lazy('replay', () => import('./experiments/replay.js'));
export const runReview = lazy('runReview', () => import('./experiments/review.js'));
export const reviewGame = lazy('reviewGame', () => import('./experiments/review-game.js'));
export const runSeries = lazy('runSeries', () => import('./experiments/series.js'));
export const runSweep = lazy('runSweep', () => import('./experiments/sweep.js'));
export const runTournament = lazy('runTournament', () => import('./experiments/tournament.js'));
export const tuneRules = lazy('tuneRules', () => import('./experiments/tune-rules.js'));
export const tuneStrategy = lazy('tuneStrategy', () => import('./experiments/tune-strategy.js'));
export const runTraining = lazy('runTraining', () => import('./experiments/train.js'));
export const runWorker = lazy('runWorker', () => import('./run/queue/worker.js'));
export const renderReport = lazy('renderReport', () => import('./report/report.js'));
