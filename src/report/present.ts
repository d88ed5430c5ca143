import type { MatchResult } from '../experiments/match-result.js';
import type { SeriesResult } from '../experiments/series.js';
import type { SweepResult } from '../experiments/sweep.js';
import type { TournamentResult } from '../experiments/tournament.js';
import type { TrainingResult } from '../experiments/train.js';
import type { TuneRulesResult } from '../experiments/tune-rules.js';
import type { TuneStrategyResult } from '../experiments/tune-strategy.js';
import { commandOf, type Document, type Presenter, type Row } from './document.js';
import { match } from './kinds/match.js';
import { series } from './kinds/series.js';
import { sweep } from './kinds/sweep.js';
import { tournament } from './kinds/tournament.js';
import { training } from './kinds/training.js';
import { tuneRules } from './kinds/tune-rules.js';
import { tuneStrategy } from './kinds/tune-strategy.js';

export type Result =
  | MatchResult
  | SeriesResult
  | SweepResult
  | TournamentResult
  | TrainingResult
  | TuneRulesResult
  | TuneStrategyResult;

const PRESENTERS: { [Kind in Result['kind']]: Presenter<Extract<Result, { kind: Kind }>> } = {
  match,
  series,
  sweep,
  tournament,
  training,
  'tune-rules': tuneRules,
  'tune-strategy': tuneStrategy,
};

export const KINDS = Object.keys(PRESENTERS);

const presenterOf = (result: Result): Presenter<Result> => PRESENTERS[result.kind] as Presenter<Result>;

export function documentOf(result: Result): Document {
  const document = presenterOf(result).document(result);
  return result.partial ? { ...document, subtitle: `Partial result: ${document.subtitle}` } : document;
}

export function rowsOf(result: Result): Row[] {
  const { seed, partial } = result;
  return presenterOf(result)
    .rows(result)
    .map((row) => ({ ...row, seed, partial }));
}

/** The command that gives this result again. */
export const commandFor = (result: Result): string => commandOf(presenterOf(result).flags(result), result);
