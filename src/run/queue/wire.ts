// What travels through the queue. It has no field for a path, a command or code: those are named by hash.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { FORFEIT } from '../../engine/moves.js';
import { MAX_PLAYERS } from '../../engine/rules.js';
import type { Value } from '../../input/settings.js';
import { commandFiles, namesFile } from '../../plugins/entrants.js';
import { hashFiles } from '../../plugins/hash.js';
import { type Batch, type Entrant, FAULT_POLICIES, type Outcome } from '../../sim/batch.js';
import { FAULT_KINDS } from '../../sim/fault.js';
import { MAX_SERIES_GAMES, SERIES_MODES } from '../../sim/series.js';
import { MAX_BATCH_DEALS, MAX_LOGGED_DEALS } from '../dispatcher.js';

const count = z.int().min(0);
const hash = z.string().regex(/^[\da-f]{64}$/);
const text = (length: number): z.ZodString => z.string().max(length);
const plain = z.union([z.number(), z.boolean(), text(4096)]);

const wireEntrant = z.strictObject({
  /** A built-in's name, or the hash of a plugin or an external bot. */
  source: z.union([z.strictObject({ builtIn: text(64) }), z.strictObject({ code: hash })]),
  options: z.record(text(200), z.union([plain, z.strictObject({ file: hash })])),
  hash: hash.optional(),
});

/** Every release can read this much of a job, and so say that the rest is not for it. */
export const jobHeading = z.looseObject({ client: z.uuid(), signature: text(64) });

export const wireJob = z
  .strictObject({
    ...jobHeading.shape,
    rules: z.record(text(64), plain),
    lineup: z.array(wireEntrant).min(2).max(MAX_PLAYERS),
    seed: text(300),
    from: count.max(1e12),
    to: count,
    series: z
      .strictObject({ mode: z.enum(SERIES_MODES), maxGames: count.min(1).max(MAX_SERIES_GAMES) })
      .optional(),
    measure: z.boolean().optional(),
    onFault: z.enum(FAULT_POLICIES),
    moveTimeout: z.number().min(0).max(86_400),
    log: z.boolean(),
  })
  .refine(
    ({ from, to, log }) => to > from && to - from <= (log ? MAX_LOGGED_DEALS : MAX_BATCH_DEALS),
    'not a range of deals',
  );

export type WireEntrant = z.infer<typeof wireEntrant>;
export type WireJob = z.infer<typeof wireJob>;

export interface Rejection {
  /** The rest of a sentence that begins with the worker. */
  rejection: string;
  /** The index of the strategy that the reason is about, if it is about one. */
  player?: number;
  worker: string;
}

export type WireReply =
  | { signature: string; outcome: Outcome }
  | Rejection
  /** Its client had gone. */
  | { isDropped: true };

/** A command is known by its words, with each file among them replaced by its content. */
export function codeOf({ file, command }: Entrant): string | undefined {
  if (!command) return file && hashFiles([file]);
  const files = commandFiles(command);
  const words = command.map((word) => (files.includes(word) ? [hashFiles([word])] : word));
  return createHash('sha256').update(JSON.stringify(words)).digest('hex');
}

/** An option that names a file has been given this form. */
export const isFileOption = (value: Value): value is string => namesFile(value) && /[/\\]/.test(value);

export function toWire(entrant: Entrant): WireEntrant {
  const code = codeOf(entrant);
  const options = Object.entries(entrant.options).map(([name, value]) => [
    name,
    isFileOption(value) ? { file: hashFiles([value]) } : value,
  ]);
  return {
    source: code ? { code } : { builtIn: entrant.strategy },
    options: Object.fromEntries(options),
    hash: entrant.hash,
  };
}

const counts = z.array(count);
const outcome = z.strictObject({
  tally: z.strictObject({
    deals: count,
    wins: counts,
    winProducts: counts,
    seatWins: counts,
    seatSquares: counts,
    pairs: counts.length(5),
    doubledPlaces: counts,
    placeSquares: counts,
    lengths: counts,
    faults: counts,
    choices: count,
    comebacks: count,
  }),
  log: z.string(),
  fault: z
    .strictObject({
      kind: z.enum(FAULT_KINDS),
      deed: text(4000),
      stackLine: text(4000).optional(),
      isInputError: z.boolean().optional(),
      player: count,
      moment: z
        .strictObject({
          game: count,
          round: count,
          handSizes: z.array(count.min(1).max(9)).optional(),
          moves: z.array(count.max(FORFEIT)),
        })
        .optional(),
    })
    .optional(),
  milliseconds: z.number().min(0),
});

export const wireReply = z.union([
  z.strictObject({ signature: text(64), outcome }),
  z.strictObject({ rejection: text(4000), player: count.optional(), worker: text(300) }),
  z.strictObject({ isDropped: z.literal(true) }),
]);

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Whether playing the batch could have given this outcome. */
export function fits(
  { from, to, rules, series, log: isLogged }: Batch,
  { tally, log, fault }: Outcome,
): boolean {
  const { players } = rules;
  const games = tally.deals * players;
  const lines = log.split('\n');
  return [
    fault ? tally.deals <= to - from && fault.player < players : tally.deals === to - from,
    [tally.wins, tally.seatWins, tally.seatSquares, tally.doubledPlaces, tally.placeSquares].every(
      ({ length }) => length === players,
    ),
    tally.winProducts.length === players * players && tally.faults.length === players * FAULT_KINDS.length,
    tally.lengths.length <= (series?.maxGames ?? rules.maxTurns) + 1 && sum(tally.lengths) === games,
    sum(tally.seatWins) <= games &&
      sum(tally.wins) === sum(tally.seatWins) * (series?.mode === 'loser-more' ? players - 1 : 1),
    sum(tally.pairs) === (players === 2 ? tally.deals : 0),
    lines.pop() === '' && lines.every((line) => line.startsWith('{"game":')),
    isLogged ? (series ? lines.length >= games : lines.length === games) : lines.length === 0,
  ].every(Boolean);
}
