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
export { type Advice, type AdviseOptions, advise } from './experiments/advise.js';
export { type CheckOptions, type CheckResult, checkStrategy } from './experiments/check.js';
export { type MatchOptions, runMatch } from './experiments/match.js';
export type { MatchResult } from './experiments/match-result.js';
export { type Replay, type ReplayFileOptions, type ReplayOptions, replay } from './experiments/replay.js';
export { runSeries, type SeriesOptions, type SeriesResult } from './experiments/series.js';
export { runSweep, type SweepOptions, type SweepResult } from './experiments/sweep.js';
export { runTournament, type TournamentOptions, type TournamentResult } from './experiments/tournament.js';
export { runTraining, type TrainingOptions, type TrainingResult } from './experiments/train.js';
export { type TuneRulesOptions, type TuneRulesResult, tuneRules } from './experiments/tune-rules.js';
export {
  type TuneStrategyOptions,
  type TuneStrategyResult,
  tuneStrategy,
} from './experiments/tune-strategy.js';
export { InputError } from './input/errors.js';
export { RunError } from './run/errors.js';
export type { PlayerInput } from './run/plugins/enter.js';
export type { Progress, RunOptions } from './run/run-options.js';
export {
  type Context,
  defineStrategy,
  type Estimate,
  type Player,
  type Strategy,
} from './strategy/contract.js';
