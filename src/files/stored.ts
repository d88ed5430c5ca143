// Reads back the results and logs that runs have written.
import * as v from 'valibot';
import { checked, checkFormat, parseJson } from '../formats/check.js';
import { LOG_FORMAT, RESULT_FORMAT } from '../formats/constants.js';
import { checkRecord, type GameRecord, gameNumbers, type LogHeading, logHeading } from '../formats/log.js';
import { InputError } from '../input/errors.js';
import { isFile, isUtf16, linesOf, MEGABYTE, readText } from './read.js';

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

export interface LogLine {
  /** The file and the line's number. */
  place: string;
  text: string;
  match: number | undefined;
  game: number;
  heading: LogHeading;
  record(): GameRecord;
}

async function* logLines(path: string): AsyncGenerator<LogLine> {
  const headings = new Map<number | undefined, LogHeading>();
  for await (const [number, text] of linesOf(path, MAX_LINE_BYTES)) {
    const place = `${path}, line ${number}`;
    // Most lines are passed over, so they are not parsed whole.
    const start = headings.size > 0 ? /^\{(?:"match":(\d+),)?"game":(\d+),/.exec(text) : null;
    const parsed = start ? undefined : parseJson(place, text);
    const hasHeading = headings.size === 0 || Object.hasOwn(Object(parsed), 'format');
    if (
      headings.size === 0 &&
      Object.hasOwn(Object(parsed), 'game') &&
      !Object.hasOwn(Object(parsed), 'format')
    )
      throw new InputError(`${path} lacks its first line, which says what the rules and players were.`);
    if (hasHeading) checkFormat(path, parsed, LOG_FORMAT);
    const { match, game } = start
      ? { match: start[1] === undefined ? undefined : Number(start[1]), game: Number(start[2]) }
      : checked(place, gameNumbers, parsed);
    if (hasHeading) headings.set(match, checked(place, logHeading, parsed));
    const heading = headings.get(match);
    if (!heading) throw new InputError(`${place} is damaged: the first line of its match is missing.`);
    yield {
      place,
      text,
      match,
      game,
      heading,
      record: () => checkRecord(place, parseJson(place, text), heading),
    };
  }
}

/** The lines of one table of a tournament's log, or all those of any other log. There is at least one. */
export async function* linesOfMatch(path: string, match: number | undefined): AsyncGenerator<LogLine> {
  let isFound = false;
  for await (const line of logLines(path)) {
    if (line.match === undefined && match !== undefined)
      throw new InputError('this log holds one match, so --match does not apply.');
    if (line.match !== undefined && match === undefined)
      throw new InputError(`${path} is a tournament's log. Pick a table with --match, from 0.`);
    if (line.match !== match) continue;
    isFound = true;
    yield line;
  }
  if (!isFound) throw new InputError(`${path} has no match ${match}.`);
}

/** One game of a log, or all the rounds of one series. It reads no further than it must. */
export async function readLoggedGame(
  path: string,
  game: number,
  match: number | undefined,
): Promise<{ heading: LogHeading; records: GameRecord[] }> {
  let last!: LogLine;
  const records: GameRecord[] = [];
  for await (const line of linesOfMatch(path, match)) {
    if (line.game !== game && records.length > 0) break;
    last = line;
    if (line.game !== game) continue;
    records.push(line.record());
    if (records[0].round === undefined) break;
  }
  if (records.length === 0)
    throw new InputError(`${path} has no game ${game}. Its last is game ${last.game}.`);
  return { heading: last.heading, records };
}

/** The number for a game that is added to a log. Refuses a file to which none can be added. */
export async function nextGameIn(path: string): Promise<number> {
  const refuse = (reason: string): InputError =>
    new InputError(`cannot add games to ${path}: ${reason}. Name another file.`);
  if (!(await isLog(path))) throw refuse('it is not a log');
  if (isUtf16(path)) throw refuse('it has been saved as UTF-16');
  let last: LogLine | undefined;
  for await (const line of logLines(path)) last = line;
  if (last?.record().match !== undefined) throw refuse("it is a tournament's log");
  return last ? last.game + 1 : 0;
}
