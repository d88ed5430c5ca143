import type { Result } from '../formats/results.js';
import { caveatsOf, nobodyWon } from './caveats.js';
import { commandOf, type Document, type Presenter, type Row } from './document.js';
import { gameReview } from './kinds/game-review.js';
import { match } from './kinds/match.js';
import { review } from './kinds/review.js';
import { series } from './kinds/series.js';
import { sweep } from './kinds/sweep.js';
import { tournament } from './kinds/tournament.js';
import { training } from './kinds/training.js';
import { tuneRules } from './kinds/tune-rules.js';
import { tuneStrategy } from './kinds/tune-strategy.js';

const PRESENTERS: { [Kind in Result['kind']]: Presenter<Extract<Result, { kind: Kind }>> } = {
  'game-review': gameReview,
  match,
  review,
  series,
  sweep,
  tournament,
  training,
  'tune-rules': tuneRules,
  'tune-strategy': tuneStrategy,
};

const presenterOf = (result: Result): Presenter<Result> => PRESENTERS[result.kind] as Presenter<Result>;

export function documentOf(result: Result): Document {
  const document = presenterOf(result).document(result);
  // A verdict's further lines qualify its first.
  const nothing = nobodyWon(result);
  const [verdict, ...details] = (nothing ?? document.verdict).split('\n');
  return {
    ...document,
    ...(nothing && { leaders: undefined, margin: undefined }),
    subtitle: result.partial ? `Partial result: ${document.subtitle}` : document.subtitle,
    verdict,
    details,
    caveats: caveatsOf(result),
  };
}

export function rowsOf(result: Result): Row[] {
  const { seed, partial } = result;
  const caveats = [nobodyWon(result) ?? [], caveatsOf(result)].flat().join(' ') || undefined;
  return presenterOf(result)
    .rows(result)
    .map((row) => ({ ...row, seed, partial, caveats }));
}

/** Those that some row has a value for. */
export function columnsOf(result: Result, rows: Row[]): string[] {
  const { addedColumns = [] } = presenterOf(result);
  const all = new Set(rows.flatMap((row) => Object.keys(row).filter((key) => row[key] !== undefined)));
  return [...all].sort((a, b) => addedColumns.indexOf(a) - addedColumns.indexOf(b));
}

/** The command that gives this result again. */
export const commandFor = (result: Result): string => commandOf(presenterOf(result).flags(result), result);
