// The public API. A name that is exported here stays for good.
export {
  type Card,
  type CardSet,
  cardOf,
  cardSet,
  cardsOf,
  countCards,
  firstCard,
  hasCard,
  longestSuit,
  NO_CARD,
  nthCard,
  Rank,
  rankOf,
  rankSet,
  Suit,
  setOf,
  suitOf,
  suitSet,
  withoutFirst,
} from './engine/cards.js';
export { answersTo, debtOf, followersOf } from './engine/effects.js';
export { Game } from './engine/game.js';
export { DRAW, isPlay, type Move, namedSuit, play, playedCard, STAND } from './engine/moves.js';
export { cardText, moveText, parseCard, parseMove } from './engine/notation.js';
export { parsePosition, positionText } from './engine/position-text.js';
export { createRng, type Rng } from './engine/rng.js';
export { type Preset, type Rules, resolveRules } from './engine/rules.js';
export type { View } from './engine/view.js';
export type { Advice, AdviseOptions } from './experiments/advise.js';
export type { CheckOptions, CheckResult } from './experiments/check.js';
export type { MatchOptions } from './experiments/match.js';
export type { MatchResult } from './experiments/match-result.js';
export type { Replay, ReplayFileOptions, ReplayOptions } from './experiments/replay.js';
export type { SeriesOptions, SeriesResult } from './experiments/series.js';
export type { SweepOptions, SweepResult } from './experiments/sweep.js';
export type { TournamentOptions, TournamentResult } from './experiments/tournament.js';
export type { TrainingOptions, TrainingResult } from './experiments/train.js';
export type { TuneRulesOptions, TuneRulesResult } from './experiments/tune-rules.js';
export type { TuneStrategyOptions, TuneStrategyResult } from './experiments/tune-strategy.js';
export { RunError } from './files/errors.js';
export { InputError } from './input/errors.js';
export type { PlayerInput } from './plugins/entrants.js';
export { type ReportFormat, renderReport } from './report/report.js';
export type { WorkerOptions } from './run/queue/worker.js';
export type { Progress, RunOptions } from './run/run-options.js';
export {
  type Context,
  defineStrategy,
  type Estimate,
  type Player,
  type Strategy,
} from './strategy/contract.js';

/** Every worker thread imports this module for its strategies, so experiments load only when they are called. */
function lazy<Name extends string, Module extends Record<Name, (options: never) => Promise<unknown>>>(
  name: Name,
  load: () => Promise<Module>,
): Module[Name] {
  return (async (options: never) => (await load())[name](options)) as Module[Name];
}

export const advise = lazy('advise', () => import('./experiments/advise.js'));
export const checkStrategy = lazy('checkStrategy', () => import('./experiments/check.js'));
export const runMatch = lazy('runMatch', () => import('./experiments/match.js'));
export const replay = lazy('replay', () => import('./experiments/replay.js'));
export const runSeries = lazy('runSeries', () => import('./experiments/series.js'));
export const runSweep = lazy('runSweep', () => import('./experiments/sweep.js'));
export const runTournament = lazy('runTournament', () => import('./experiments/tournament.js'));
export const tuneRules = lazy('tuneRules', () => import('./experiments/tune-rules.js'));
export const tuneStrategy = lazy('tuneStrategy', () => import('./experiments/tune-strategy.js'));
export const runTraining = lazy('runTraining', () => import('./experiments/train.js'));
export const runWorker = lazy('runWorker', () => import('./run/queue/worker.js'));
