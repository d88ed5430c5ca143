// prsi-sim: the core, and the experiments. A name that is exported here stays for good.
export * from './core.js';
export { RunError } from './engine/input/errors.js';
export type { CheckOptions, CheckResult } from './experiments/check/check.js';
export type { HealthOptions } from './experiments/health/health.js';
export type { Advice, AdviseOptions } from './experiments/inspect/advise.js';
export type { Replay, ReplayFileOptions, ReplayOptions } from './experiments/inspect/replay.js';
export type { MatchOptions, SeriesOptions } from './experiments/match/match.js';
export type { ReviewGameOptions } from './experiments/review/game.js';
export type { ReviewLogOptions, ReviewMatchOptions } from './experiments/review/review.js';
export type { SweepOptions } from './experiments/sweep/sweep.js';
export type { TournamentOptions } from './experiments/tournament/tournament.js';
export type { TrainingOptions } from './experiments/train/setup.js';
export type { TuneRulesOptions } from './experiments/tune/rules.js';
export type { TuneStrategyOptions } from './experiments/tune/strategy.js';
export type {
  GameReviewResult,
  HealthResult,
  LeagueResult,
  MatchResult,
  ReviewResult,
  SeriesResult,
  SweepResult,
  TournamentResult,
  TrainingResult,
  TuneRulesResult,
  TuneStrategyResult,
} from './formats/results.js';
export type { PlayerInput } from './host/plugins/entrants.js';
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

export const advise = lazy('advise', () => import('./experiments/inspect/advise.js'));
export const checkHealth = lazy('checkHealth', () => import('./experiments/health/health.js'));
export const checkStrategy = lazy('checkStrategy', () => import('./experiments/check/check.js'));
export const runMatch = lazy('runMatch', () => import('./experiments/match/match.js'));
export const replay = lazy('replay', () => import('./experiments/inspect/replay.js'));
export const runReview = lazy('runReview', () => import('./experiments/review/review.js'));
export const reviewGame = lazy('reviewGame', () => import('./experiments/review/game.js'));
export const runSeries = lazy('runSeries', () => import('./experiments/match/match.js'));
export const runSweep = lazy('runSweep', () => import('./experiments/sweep/sweep.js'));
export const runTournament = lazy('runTournament', () => import('./experiments/tournament/tournament.js'));
export const tuneRules = lazy('tuneRules', () => import('./experiments/tune/rules.js'));
export const tuneStrategy = lazy('tuneStrategy', () => import('./experiments/tune/strategy.js'));
export const runTraining = lazy('runTraining', () => import('./experiments/train/train.js'));
export const runWorker = lazy('runWorker', () => import('./run/queue/worker.js'));
export const renderReport = lazy('renderReport', () => import('./report/report.js'));
