// Reads back the results and logs that runs have written.
import * as v from 'valibot';
import { checked, checkFormat, parseJson } from '../formats/check.js';
import { LOG_FORMAT, RESULT_FORMAT } from '../formats/constants.js';
import { checkRecord, type GameRecord, type LogHeading, logHeading } from '../formats/log.js';
import { InputError } from '../input/errors.js';
import { isFile, linesOf, MEGABYTE, readText } from './read.js';

const MAX_RESULT_BYTES = 250 * MEGABYTE;
/** Several times the longest game that the rules allow. */
const MAX_LINE_BYTES = 32 * MEGABYTE;

const anyResult = v.looseObject({ kind: v.string(), matches: v.optional(v.array(v.unknown())) });

/** Only what every kind has is checked: `checkResult` does the rest. */
export function readResult(path: string): v.InferOutput<typeof anyResult> {
  const result = parseJson(path, readText('the result', path, MAX_RESULT_BYTES));
  checkFormat(path, result, RESULT_FORMAT);
  return { ...(result as object), ...checked(path, anyResult, result) };
}

export async function isLog(path: string): Promise<boolean> {
  if (!isFile(path)) throw new InputError(`there is no file ${path}.`);
  for await (const [, line] of linesOf(path, MAX_LINE_BYTES))
    return /"moves"\s*:/.test(line) && /"hands"\s*:/.test(line);
  return false;
}

/** One game of a log, or all the rounds of one series. It reads no further than it must. */
export async function readLoggedGame(
  path: string,
  game: number,
): Promise<{ heading: LogHeading; records: GameRecord[] }> {
  let heading: LogHeading | undefined;
  let last = 0;
  const records: GameRecord[] = [];
  for await (const [number, text] of linesOf(path, MAX_LINE_BYTES)) {
    const place = `${path}, line ${number}`;
    if (!heading) checkFormat(path, parseJson(place, text), LOG_FORMAT);
    heading ??= checked(place, logHeading, parseJson(place, text));
    const read = (under: LogHeading): GameRecord => checkRecord(place, parseJson(place, text), under);
    // Most lines are passed over, so they are not parsed whole.
    last = Number(/^\{"game":(\d+),/.exec(text)?.[1] ?? read(heading).game);
    if (last !== game && records.length > 0) break;
    if (last !== game) continue;
    records.push(read(heading));
    if (records[0].round === undefined) break;
  }
  if (!heading || records.length === 0)
    throw new InputError(`${path} has no game ${game}. Its last is game ${last}.`);
  return { heading, records };
}
