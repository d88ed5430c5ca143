// What travels through the queue. It has no field for a path, a command or code: those are named by hash.

import { resolve } from 'node:path';
import * as v from 'valibot';
import type { Value } from '../../engine/input/settings.js';
import { FORFEIT } from '../../engine/moves.js';
import { MAX_PLAYERS } from '../../engine/rules.js';
import { FAULT_KINDS, SCORINGS, SERIES_MODES } from '../../formats/constants.js';
import { byName, change, moveTime, oneCard, rankOrCard, real, tally, whole } from '../../formats/parts.js';
import { digest } from '../../host/files/read.js';
import { commandFiles } from '../../host/plugins/command-files.js';
import { hashFiles } from '../../host/plugins/hash.js';
import { type Batch, type Entrant, FAULT_POLICIES, type Outcome } from '../../sim/batch.js';
import { MAX_LIMIT, MAX_SERIES_GAMES, MAX_VALUE } from '../../sim/series.js';
import { sum } from '../../stats/sum.js';
import { MAX_BATCH_DEALS, MAX_LOGGED_DEALS } from '../dispatcher.js';

const hash = v.pipe(v.string(), v.regex(/^[\da-f]{64}$/));
const text = (length: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(length));
const between = (min: number, max: number, kind: v.GenericSchema<number> = whole): v.GenericSchema<number> =>
  v.pipe(kind, v.minValue(min), v.maxValue(max));
const plain = v.union([real, v.boolean(), text(4096)]);

const wireEntrant = v.strictObject({
  /** A built-in's name, or the hash of a plugin or an external bot. */
  source: v.union([v.strictObject({ builtIn: text(64) }), v.strictObject({ code: hash })]),
  options: byName(v.union([plain, v.strictObject({ file: hash })])),
  /** The entrant's own, which also covers the data that it opens by itself. */
  hash: v.optional(hash),
});

const jobHeading = v.object({ client: v.pipe(v.string(), v.uuid()), signature: text(64) });

/** Every release can read this much of a job, and so say that the rest is not for it. */
export const headingOf = (job: unknown): v.InferOutput<typeof jobHeading> | undefined =>
  v.is(jobHeading, job) ? job : undefined;

export const wireJob = v.pipe(
  v.strictObject({
    ...jobHeading.entries,
    rules: byName(v.union([plain, byName(text(200))])),
    lineup: v.pipe(v.array(wireEntrant), v.minLength(2), v.maxLength(MAX_PLAYERS + 1)),
    seed: text(300),
    from: between(0, 1e12),
    to: whole,
    series: v.optional(
      v.strictObject({
        mode: v.picklist(SERIES_MODES),
        maxGames: between(1, MAX_SERIES_GAMES),
        limit: v.optional(between(1, MAX_LIMIT)),
        values: v.optional(v.pipe(v.array(between(0, MAX_VALUE)), v.length(8))),
        cardValues: v.optional(v.record(oneCard, between(0, MAX_VALUE))),
        scoring: v.optional(v.picklist(SCORINGS)),
        double: v.optional(v.pipe(v.array(rankOrCard), v.maxLength(32))),
      }),
    ),
    measure: v.optional(v.boolean()),
    review: v.optional(
      v.strictObject({
        player: between(0, MAX_PLAYERS - 1),
        survey: v.optional(v.boolean()),
        trial: v.optional(v.pipe(v.array(change), v.maxLength(100))),
      }),
    ),
    onFault: v.picklist(FAULT_POLICIES),
    moveTimeout: between(0, 86_400, real),
    log: v.boolean(),
    kernel: v.boolean(),
  }),
  v.check(
    ({ from, to, log }) => to > from && to - from <= (log ? MAX_LOGGED_DEALS : MAX_BATCH_DEALS),
    'not a range of deals',
  ),
);

export type WireEntrant = v.InferOutput<typeof wireEntrant>;
export type WireJob = v.InferOutput<typeof wireJob>;

/** A command is known by its words, with each file among them replaced by its content. */
export function codeOf({ file, command, scans, kept }: Entrant): string | undefined {
  if (kept && (file || command)) return kept.id;
  if (!command) return file && hashFiles([file], scans);
  const files = commandFiles(command);
  const words = command.map((word) => (files.includes(word) ? [hashFiles([word], scans)] : word));
  return digest(JSON.stringify(words));
}

/** Whether the value of one of an entrant's options names a file. */
export const isFileOption = ({ scans = {} }: Entrant, value: Value): value is string =>
  typeof value === 'string' && resolve(value) in scans;

export function toWire(entrant: Entrant): WireEntrant {
  const code = codeOf(entrant);
  const options = Object.entries(entrant.options).map(([name, value]) => [
    name,
    isFileOption(entrant, value) ? { file: hashFiles([value], entrant.scans) } : value,
  ]);
  return {
    source: code ? { code } : { builtIn: entrant.strategy },
    options: Object.fromEntries(options),
    hash: entrant.hash,
  };
}

const fault = v.strictObject({
  kind: v.picklist(FAULT_KINDS),
  player: whole,
  culprit: v.optional(text(4200)),
  what: text(4000),
  stackLine: v.optional(text(4000)),
  isInputError: v.optional(v.boolean()),
  isInSetUp: v.optional(v.boolean()),
  question: v.optional(v.strictObject({ position: text(4000), legalMoves: v.array(text(10)) })),
  moment: v.optional(
    v.strictObject({
      game: whole,
      round: whole,
      handSizes: v.optional(v.pipe(v.array(between(1, 9)), v.readonly())),
      moves: v.array(between(0, FORFEIT)),
    }),
  ),
});

const outcome = v.strictObject({
  tally: v.strictObject(tally.entries),
  log: v.string(),
  fault: v.optional(fault),
  caveats: v.optional(v.array(v.strictObject({ player: whole, text: text(4000), isOfRules: v.boolean() }))),
  hasRestarted: v.optional(v.boolean()),
  moveTimes: v.optional(v.array(moveTime)),
  milliseconds: v.pipe(real, v.minValue(0)),
});

const worker = v.strictObject({ id: text(64), host: text(300) });
const rejection = v.strictObject({
  /** The rest of a sentence that begins with the worker. */
  refusal: text(4000),
  /** The index of the strategy that the reason is about, if it is about one. */
  player: v.optional(whole),
  worker: text(300),
  /** Why that strategy did not start there. It stands if no other worker does better. */
  fault: v.optional(fault),
});
export type Rejection = v.InferOutput<typeof rejection>;

export const wireReply = v.union([
  // The outcome's log is stored beside the reply.
  v.strictObject({ signature: text(64), outcome, worker }),
  // Its client had gone, or it names none.
  v.strictObject({ isDropped: v.literal(true) }),
]);
export type WireReply = v.InferOutput<typeof wireReply>;

const json = v.pipe(v.string(), v.parseJson());

export const storedReply = v.pipe(json, wireReply);

/** What a worker tells all clients of itself. */
export const workerCard = v.pipe(
  json,
  v.object({ ...worker.entries, threads: between(1, 9999), trouble: v.optional(text(4000)) }),
);
export type WorkerCard = v.InferOutput<typeof workerCard>;

/** A worker's word to a client that it has left a job to others. */
export const refusalNote = v.pipe(json, v.object({ job: text(300), workerId: text(64), rejection }));
export type RefusalNote = v.InferOutput<typeof refusalNote>;

/** Whether playing the batch could have given this outcome. */
export function fits(
  { from, to, rules, lineup, series, review, log: isLogged }: Batch,
  { tally, log, fault, caveats = [], moveTimes }: Outcome,
): boolean {
  const { players } = rules;
  const { survey, trial } = review ?? {};
  const games = tally.deals * players;
  const lines = log.split('\n');
  return [
    fault ? tally.deals <= to - from && fault.player < lineup.length : tally.deals === to - from,
    [
      tally.wins,
      tally.seatWins,
      tally.seatSquares,
      tally.doubledPlaces,
      tally.placeSquares,
      ...Object.values(tally.last ?? {}),
    ].every(({ length }) => length === players),
    !moveTimes || moveTimes.length === lineup.length,
    tally.winProducts.length === players * players && tally.faults.length === players * FAULT_KINDS.length,
    tally.lengths.length <= (series?.maxGames ?? rules.maxTurns) + 1 && sum(tally.lengths) === games,
    sum(tally.seatWins) <= games &&
      sum(tally.wins) === sum(tally.seatWins) * (series?.mode === 'loser-more' ? players - 1 : 1),
    (tally.faultGames?.length ?? players) === players &&
      caveats.every(({ player }) => player < lineup.length),
    (tally.review?.games ?? 0) === (!review || survey || trial ? 0 : games),
    tally.deals === 0 || (!tally.survey === !survey && tally.trial?.gains.length === trial?.length),
    (tally.trial?.failure?.player ?? 0) < players,
    sum(tally.pairs) === (players === 2 ? tally.deals : 0),
    lines.pop() === '' && lines.every((line) => line.startsWith('{"game":')),
    isLogged ? (series ? lines.length >= games : lines.length === games) : lines.length === 0,
  ].every(Boolean);
}
