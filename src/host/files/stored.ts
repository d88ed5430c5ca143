// Reads back the results and logs that runs have written.
import * as v from 'valibot';
import { InputError } from '../../engine/input/errors.js';
import { checked, checkFormat, parseJson } from '../../formats/check.js';
import { RESULT_FORMAT } from '../../formats/constants.js';
import {
  holdsGames,
  type LogLine,
  type LogSource,
  logLines,
  MAX_LINE_BYTES,
  notALog,
} from '../../formats/log-lines.js';
import { checkResult, type Result } from '../../formats/results.js';
import { MEGABYTE } from '../../formats/text.js';
import { playedRecord } from '../../sim/logged-game.js';
import { isFile, isUtf16, linesOf, readText } from './read.js';

export const MAX_RESULT_BYTES = 250 * MEGABYTE;

const anyResult = v.looseObject({ kind: v.string(), matches: v.optional(v.array(v.unknown())) });

/** Only what every kind has is checked: `checkResult` does the rest. */
export function readResult(path: string): v.InferOutput<typeof anyResult> {
  const result = parseJson(path, readText('the result', path, MAX_RESULT_BYTES));
  checkFormat(path, result, RESULT_FORMAT);
  return { ...(result as object), ...checked(path, anyResult, result) };
}

export const logAt = (path: string): LogSource => ({
  name: path,
  lines: () => linesOf(path, MAX_LINE_BYTES),
});

export async function isLog(path: string): Promise<boolean> {
  if (!isFile(path)) throw new InputError(`there is no file ${path}.`);
  return holdsGames(logAt(path));
}

/** How a command reads a result. Checking drops the fields that it does not know, so `stored` has them all. */
export async function openResult(path: string): Promise<{ result: Result; stored: Result }> {
  if (await isLog(path))
    throw new InputError(`${path} is a log of games. Name a result, as --out FILE.json saves it.`);
  const stored = readResult(path);
  return { result: checkResult(path, stored), stored: stored as unknown as Result };
}

/** How a command opens a log. Its games are checked as they are read. */
export async function openLog(path: string): Promise<LogSource> {
  if (await isLog(path)) return logAt(path);
  // What is no sound result either is refused as everywhere else.
  readResult(path);
  throw notALog(path);
}

/** The number for a game that is added to a log. Refuses a file to which none can be added. */
export async function nextGameIn(path: string): Promise<number> {
  const refuse = (reason: string): InputError =>
    new InputError(`cannot add games to ${path}: ${reason}. Name another file.`);
  const log = await openLog(path);
  if (isUtf16(path)) throw refuse('it has been saved as UTF-16');
  let last: LogLine | undefined;
  for await (const line of logLines(log)) {
    if (line.match !== undefined) throw refuse("it is a tournament's log");
    playedRecord(line);
    last = line;
  }
  return last ? last.game + 1 : 0;
}
