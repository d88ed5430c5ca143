// Reads back the results and logs that runs have written.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { resolveRules } from '../engine/rules.js';
import { InputError, within } from '../input/errors.js';
import { RESULT_FORMAT } from '../run/session.js';
import { FAULT_POLICIES } from '../sim/batch.js';
import type { GameRecord } from '../sim/record.js';
import { SERIES_MODES } from '../sim/series.js';
import { reasonOf } from './errors.js';
import { isFile, MEGABYTE, parseJson, readText } from './files.js';
import { LOG_FORMAT } from './game-log.js';

const MAX_RESULT_BYTES = 250 * MEGABYTE;
/** Several times the longest game that the rules allow. */
const MAX_LINE_BYTES = 32 * MEGABYTE;

const index = z.int().min(0);
const card = z.string().regex(/^[789TUOKA][HLAB]$/);

const table = z.looseObject({
  seed: z.string(),
  rules: z.looseObject({}).transform((rules) => resolveRules(rules)),
  players: z.array(
    z.object({
      strategy: z.string(),
      options: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])),
      label: z.string(),
      spec: z.string(),
      file: z.string().optional(),
      command: z.array(z.string()).optional(),
      hash: z.string().optional(),
    }),
  ),
  series: z.object({ mode: z.enum(SERIES_MODES), maxGames: index }).optional(),
});

const played = table.extend({ games: index, onFault: z.enum(FAULT_POLICIES).optional() });

const record = z.object({
  game: index,
  round: index.optional(),
  lineup: z.array(index),
  hands: z.array(z.array(card)),
  top: card,
  moves: z.array(z.object({ seat: index, move: z.string(), drawn: z.array(card).optional() })),
  winner: index.nullable(),
  places: z.array(index.nullable()).optional(),
});

export type StoredTable = z.output<typeof table>;
export type StoredMatch = z.output<typeof played>;

function checked<Schema extends z.ZodType>(place: string, schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = within(place, () => schema.safeParse(value));
  if (error)
    throw new InputError(
      `${place} is damaged: ${error.issues[0].path.join('.')}: ${error.issues[0].message}.`,
    );
  return data as z.output<Schema>;
}

function checkFormat(path: string, format: unknown, newest: number): void {
  if (typeof format !== 'number') throw new InputError(`${path} is neither a result nor a log of prsi-sim.`);
  if (format > newest) throw new InputError(`${path} has format ${format}, which needs a newer prsi-sim.`);
}

/** Only its envelope is checked. */
export function readResult(path: string): { kind: string; matches?: unknown[] } {
  const result = parseJson(path, readText('the result', path, MAX_RESULT_BYTES));
  checkFormat(path, (result as { format?: unknown } | null)?.format, RESULT_FORMAT);
  return checked(path, z.looseObject({ kind: z.string(), matches: z.array(z.unknown()).optional() }), result);
}

export const checkMatch = (path: string, match: unknown): StoredMatch => checked(path, played, match);

async function* linesOf(path: string): AsyncGenerator<[number: number, text: string]> {
  const input = createReadStream(path);
  let sinceLine = 0;
  input.on('data', (chunk) => {
    sinceLine = (chunk as Buffer).includes(10) ? 0 : sinceLine + chunk.length;
    if (sinceLine > MAX_LINE_BYTES)
      input.destroy(new Error(`it has a line of more than ${MAX_LINE_BYTES / MEGABYTE} MB`));
  });
  try {
    let number = 0;
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      number++;
      if (line.trim() !== '') yield [number, line.trim()];
    }
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${reasonOf(error)}.`);
  } finally {
    input.destroy();
  }
}

export async function isLog(path: string): Promise<boolean> {
  if (!isFile(path)) throw new InputError(`there is no file ${path}.`);
  for await (const [, line] of linesOf(path)) return /"moves"\s*:/.test(line) && /"hands"\s*:/.test(line);
  return false;
}

/** One game of a log, or all the rounds of one series. It reads no further than it must. */
export async function readLoggedGame(
  path: string,
  game: number,
): Promise<{ heading: StoredTable; records: GameRecord[] }> {
  let heading: StoredTable | undefined;
  let last = 0;
  const records: GameRecord[] = [];
  for await (const [number, text] of linesOf(path)) {
    const place = `${path}, line ${number}`;
    const parse = (): { format?: unknown } => parseJson(place, text) as object;
    if (!heading) checkFormat(path, parse()?.format, LOG_FORMAT);
    heading ??= checked(place, table, parse());
    // Most lines are passed over, so they are not parsed whole.
    last = Number((number > 1 && /^\{"game":(\d+),/.exec(text)?.[1]) || checked(place, record, parse()).game);
    if (last !== game && records.length > 0) break;
    if (last !== game) continue;
    const found = checked(place, record, parse());
    const seats = [...found.lineup, ...found.moves.map(({ seat }) => seat), found.winner ?? 0];
    const players = heading.players.length;
    if (
      found.hands.length !== players ||
      found.lineup.length !== players ||
      seats.some((seat) => seat >= players)
    ) {
      throw new InputError(`${place} is damaged: its seats do not fit ${players} players.`);
    }
    records.push(found);
    if (found.round === undefined) break;
  }
  if (!heading || records.length === 0)
    throw new InputError(`${path} has no game ${game}. Its last is game ${last}.`);
  return { heading, records };
}
