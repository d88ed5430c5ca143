import type { MatchResult } from '../experiments/match-result.js';
import { commandOf, type Document, type Presenter, type Row } from './document.js';
import { match } from './kinds/match.js';

export type Result = MatchResult;

const PRESENTERS: { [Kind in Result['kind']]: Presenter<Extract<Result, { kind: Kind }>> } = { match };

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
