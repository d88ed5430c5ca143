// Who is reviewed, by whom, and beside which earlier review.

import { InputError, quote } from '../../engine/input/errors.js';
import { nameKey } from '../../engine/input/names.js';
import { differingRules } from '../../engine/rules.js';
import type { StoredEntrant } from '../../formats/parts.js';
import { checkResult, type ReviewResult } from '../../formats/results.js';
import { isFile } from '../../host/files/read.js';
import { openResult } from '../../host/files/stored.js';
import { isStrategyFile, type PlayerInput } from '../../host/plugins/entrants.js';
import { likenessOf } from '../../host/plugins/hash.js';
import type { Entrant } from '../../sim/batch.js';
import { LETTERS } from '../../sim/flags.js';

export interface JudgeOptions {
  /** Whose moves to review: an index into the players, a letter or a name. Default: the first. */
  player?: number | string;
  /** Any strategy that has `analyse`. Default: `grandmaster`. */
  judge?: PlayerInput;
}

export function readPlayer(given: JudgeOptions['player'] = 0, players: StoredEntrant[]): number {
  const key = nameKey(String(given));
  const find = (namesOf: (player: StoredEntrant, at: number) => string[]): number[] =>
    players.flatMap((player, at) => (namesOf(player, at).some((name) => nameKey(name) === key) ? at : []));
  const placed = /^\s*\w\s*$/.test(String(given)) ? find((_, at) => [String(at), LETTERS[at]]) : [];
  const named = /[a-z]/.test(key) ? find(({ label, spec, strategy }) => [label, spec, strategy]) : [];
  const found = placed.length > 0 ? placed : named;
  if (found.length === 1) return found[0];
  const choices = players.map(({ label }, at) => `${at} for ${label}`).join(', ');
  throw new InputError(
    `${found.length > 1 ? 'more than one player is' : 'there is no player'} ${quote(given)}. Write ${choices}.`,
  );
}

export interface SavedReview {
  review: ReviewResult;
  file?: string;
}

/** An external bot's command may end in a JSON file too. */
const namesResult = (text: string): boolean =>
  isFile(text) ? !isStrategyFile(text) : /^([a-z]:)?[^:]*\.json$/i.test(text);

/** Nothing if `compare` is a strategy. */
export async function savedReviewIn(
  compare: PlayerInput | ReviewResult | undefined,
): Promise<SavedReview | undefined> {
  const file = typeof compare === 'string' && namesResult(compare.trim()) ? compare.trim() : undefined;
  if (file === undefined && !(typeof compare === 'object' && compare !== null && 'kind' in compare))
    return undefined;
  if (file !== undefined && !/\.json$/i.test(file))
    throw new InputError(
      `cannot compare with ${file}. Name a review that was saved as .json, or a strategy.`,
    );
  const place = file ?? 'the earlier result';
  const review = file === undefined ? checkResult(place, compare) : (await openResult(file)).result;
  if (review.kind !== 'review')
    throw new InputError(`${place} is a ${review.kind}. To compare, name a saved review or a strategy.`);
  return { review, file };
}

/** Refuses another judge, whose losses are on another scale. Gives warnings of other differences. */
export function checkComparable(
  { review, file = 'the earlier review' }: SavedReview,
  now: Pick<ReviewResult, 'rules' | 'players' | 'player' | 'judge'>,
  entrants: Entrant[],
): string[] {
  const unsure = new Set<string>();
  const identityOf = ({ strategy, options, hash, spec }: StoredEntrant): string => {
    const alike = entrants.filter((one) => one.hash && one.strategy === strategy);
    const same =
      alike.find((one) => one.hash === hash) ?? alike.find((one) => likenessOf(one, [hash]) === 'same');
    const likely = same ?? alike.find((one) => one.spec === spec && likenessOf(one, [hash]) === 'unknown');
    if (likely && !same) unsure.add(spec);
    return JSON.stringify([strategy, options, likely?.hash ?? hash]);
  };
  if (identityOf(review.judge) !== identityOf(now.judge))
    throw new InputError(
      `${file} has another judge, or another version of it: ${review.judge.spec}. Compare reviews by the same one.`,
    );
  const opponentsIn = ({ players, player }: typeof now): string =>
    players.toSpliced(player, 1).map(identityOf).sort().join();
  const others = [
    ...(differingRules(review.rules, now.rules).length > 0 ? ['rules'] : []),
    ...(opponentsIn(review) === opponentsIn(now) ? [] : ['opponents']),
  ];
  return [
    ...(others.length > 0
      ? [`${file} had other ${others.join(' and ')}, which changes the figures as much as another bot does.`]
      : []),
    ...Array.from(unsure, (spec) => `${spec} may have changed since ${file} was saved.`),
    ...(review.partial ? [`${file} is of a run that was cut short.`] : []),
  ];
}
