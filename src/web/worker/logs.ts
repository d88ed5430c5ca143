// Finds one game in a log, reading no further than that.

import { InputError } from '../../engine/input/errors.js';
import {
  holdsGames,
  type LogLine,
  type LogSource,
  logLines,
  MAX_LINE_BYTES,
  notALog,
} from '../../formats/log-lines.js';
import type { Place, Studied } from '../../formats/page.js';
import { linesIn } from '../../formats/text.js';
import { playedRecord } from '../../sim/logged-game.js';

/** A file that the person picked, or else the name of the log that is served beside the page. */
export type Log = File | { name: string; url: string };

export interface Query extends Place {
  /** Take the first game after this place, not the one at it. */
  isAfter?: boolean;
  /** Take only a game that this player did not win. */
  lostBy?: number;
}

async function streamOf(log: Log): Promise<ReadableStream<Uint8Array>> {
  if (log instanceof File) return log.stream();
  const { ok, body } = await fetch(log.url, { cache: 'no-store' });
  if (!ok || !body) throw new InputError(`${log.name} is not served here.`);
  return body;
}

async function* chunksOf(log: Log): AsyncGenerator<Uint8Array> {
  const reader = (await streamOf(log)).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

function isWanted(line: LogLine, { game = line.game, round, isAfter, lostBy }: Query): boolean {
  if (line.game < game || (line.game > game && !isAfter)) return false;
  const record = line.record();
  const order = line.game - game || (record.round ?? 0) - (round ?? record.round ?? 0);
  const isLost = record.winner === null || record.lineup[record.winner] !== lostBy;
  return (isAfter ? order > 0 : order === 0) && isLost;
}

export interface Found {
  studied: Studied;
  place: Place;
}

/** Gives nothing if the log ends first. */
export async function findGame(log: Log, query: Query): Promise<Found | undefined> {
  const source: LogSource = { name: log.name, lines: () => linesIn(chunksOf(log), MAX_LINE_BYTES) };
  if (!(await holdsGames(source))) throw notALog(log.name);
  let { match } = query;
  for await (const line of logLines(source)) {
    match ??= line.match;
    if (line.match !== match || !isWanted(line, query)) continue;
    const { rules, preset, seed, players } = line.heading;
    const record = playedRecord(line);
    const named = players.map(({ spec, label }) => ({ spec, label }));
    return {
      studied: { rules, preset, seed, players: named, record },
      place: { match, game: record.game, round: record.round },
    };
  }
  return undefined;
}
