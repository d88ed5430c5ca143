// Finds games in a log, wherever its lines come from.
import { InputError } from '../engine/input/errors.js';
import { checked, checkFormat, foreign, parseJson } from './check.js';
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

/** A log's first line may have been cut before its game. */
const LOG_START = /^\{("format":\d+,"seed"|("match":\d+,)?"game":\d+,"(round|lineup)"):/;
/** These have a game too, and may have been saved on one line. */
const RESULT_OF_GAME = /"kind"\s*:\s*"(game-review|replay)"/;

/** Tells a log from what may be a result, and refuses a file that can be neither. */
export async function holdsGames({ name, lines }: LogSource): Promise<boolean> {
  for await (const [, line] of lines()) {
    if (!/^[{/]/.test(line)) throw foreign(name);
    const hasGame = /"moves"\s*:/.test(line) && /"hands"\s*:/.test(line);
    return LOG_START.test(line) || (hasGame && !RESULT_OF_GAME.test(line));
  }
  throw new InputError(`${name} is empty.`);
}

export const notALog = (name: string): InputError =>
  new InputError(`${name} is not a log of games. Run the match again with --log FILE, and name that.`);

export interface LogLine {
  /** The file and the line's number. */
  place: string;
  text: string;
  match: number | undefined;
  game: number;
  heading: LogHeading;
  /** Only its form is checked. `playedRecord` also plays it through. */
  record(): GameRecord;
}

export async function* logLines({ name, lines }: LogSource): AsyncGenerator<LogLine> {
  const headings = new Map<number | undefined, LogHeading>();
  for await (const [number, text] of lines()) {
    const place = `${name}, line ${number}`;
    // Most lines are passed over, so they are not parsed whole.
    const start = headings.size > 0 ? /^\{(?:"match":(\d+),)?"game":(\d+),/.exec(text) : null;
    const parsed = start ? undefined : parseJson(place, text);
    const has = (field: string): boolean => Object.hasOwn(Object(parsed), field);
    const hasHeading = headings.size === 0 || has('format');
    if (headings.size === 0 && has('game') && !has('format'))
      throw new InputError(`${name} lacks its first line, which says what the rules and players were.`);
    if (hasHeading) checkFormat(name, parsed, LOG_FORMAT);
    const { match, game } = start
      ? { match: start[1] === undefined ? undefined : Number(start[1]), game: Number(start[2]) }
      : checked(place, gameNumbers, parsed);
    if (hasHeading) headings.set(match, checked(place, logHeading, parsed));
    const heading = headings.get(match);
    if (!heading) throw new InputError(`${place} is damaged: the first line of its match is missing.`);
    if (heading.players.length !== heading.rules.players)
      throw new InputError(`${place} is damaged: its players do not fit its rules.`);
    const record = (): GameRecord => checkRecord(place, parseJson(place, text), heading);
    yield { place, text, match, game, heading, record };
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
