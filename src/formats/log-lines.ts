// Finds games in a log, wherever its lines come from.
import { InputError } from '../input/errors.js';
import { checked, checkFormat, parseJson } from './check.js';
import { LOG_FORMAT } from './constants.js';
import { checkRecord, type GameRecord, gameNumbers, type LogHeading, logHeading } from './log.js';
import { type Line, MEGABYTE } from './text.js';

/** Several times the longest game that the rules allow. */
export const MAX_LINE_BYTES = 32 * MEGABYTE;

export interface LogSource {
  name: string;
  /** From the start, each time. */
  lines(): AsyncIterable<Line>;
}

export async function holdsGames({ lines }: LogSource): Promise<boolean> {
  for await (const [, line] of lines()) return /"moves"\s*:/.test(line) && /"hands"\s*:/.test(line);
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

export async function* logLines({ name, lines }: LogSource): AsyncGenerator<LogLine> {
  const headings = new Map<number | undefined, LogHeading>();
  for await (const [number, text] of lines()) {
    const place = `${name}, line ${number}`;
    // Most lines are passed over, so they are not parsed whole.
    const start = headings.size > 0 ? /^\{(?:"match":(\d+),)?"game":(\d+),/.exec(text) : null;
    const parsed = start ? undefined : parseJson(place, text);
    const hasHeading = headings.size === 0 || Object.hasOwn(Object(parsed), 'format');
    if (
      headings.size === 0 &&
      Object.hasOwn(Object(parsed), 'game') &&
      !Object.hasOwn(Object(parsed), 'format')
    )
      throw new InputError(`${name} lacks its first line, which says what the rules and players were.`);
    if (hasHeading) checkFormat(name, parsed, LOG_FORMAT);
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
export async function* linesOfMatch(log: LogSource, match: number | undefined): AsyncGenerator<LogLine> {
  let isFound = false;
  for await (const line of logLines(log)) {
    if (line.match === undefined && match !== undefined)
      throw new InputError('this log holds one match, so --match does not apply.');
    if (line.match !== undefined && match === undefined)
      throw new InputError(`${log.name} is a tournament's log. Pick a table with --match, from 0.`);
    if (line.match !== match) continue;
    isFound = true;
    yield line;
  }
  if (!isFound) throw new InputError(`${log.name} has no match ${match}.`);
}

/** One game of a log, or all the rounds of one series. It reads no further than it must. */
export async function readLoggedGame(
  log: LogSource,
  game: number,
  match: number | undefined,
): Promise<{ heading: LogHeading; records: GameRecord[] }> {
  let last!: LogLine;
  const records: GameRecord[] = [];
  for await (const line of linesOfMatch(log, match)) {
    if (line.game !== game && records.length > 0) break;
    last = line;
    if (line.game !== game) continue;
    records.push(line.record());
    if (records[0].round === undefined) break;
  }
  if (records.length === 0)
    throw new InputError(`${log.name} has no game ${game}. Its last is game ${last.game}.`);
  return { heading: last.heading, records };
}
