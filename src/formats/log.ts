// A log has one line of JSON for each game. The first line of each match or sitting also carries its
// heading, so that a log stands alone.
import * as v from 'valibot';
import { InputError } from '../engine/input/errors.js';
import { checked } from './check.js';
import { counts, entrant, preset, rules, seriesFormat, whole } from './parts.js';

export const logHeading = v.object({
  seed: v.string(),
  rules,
  preset,
  players: v.array(entrant),
  series: v.optional(seriesFormat),
});
export type LogHeading = v.InferOutput<typeof logHeading>;

const card = v.pipe(v.string(), v.regex(/^[789TUOKA][HLAB]$/));

export const gameRecord = v.object({
  /** In a tournament, the index into its result's `matches`. */
  match: v.optional(whole),
  game: whole,
  /** The game of a series, from 0. */
  round: v.optional(whole),
  /** Seat by seat, the index into the players. */
  lineup: counts,
  hands: v.array(v.array(card)),
  top: card,
  /** The cards that were turned up before it, bottom first. */
  under: v.optional(v.array(card)),
  moves: v.array(
    v.object({
      seat: whole,
      move: v.string(),
      /** In the order drawn. */
      drawn: v.optional(v.array(card)),
    }),
  ),
  winner: v.nullable(whole),
  /** Seat by seat, from 1. Null for a seat that was still playing at the turn limit. */
  places: v.optional(v.array(v.nullable(whole))),
});
export type GameRecord = v.InferOutput<typeof gameRecord>;

export const gameNumbers = v.pick(gameRecord, ['match', 'game']);

export function checkRecord(place: string, line: unknown, { players: { length } }: LogHeading): GameRecord {
  const record = checked(place, gameRecord, line);
  const seats = [...record.lineup, ...record.moves.map(({ seat }) => seat), record.winner ?? 0];
  const isFull = record.hands.length === length && record.lineup.length === length;
  if (!isFull || seats.some((seat) => seat >= length))
    throw new InputError(`${place} is damaged: its seats do not fit ${length} players.`);
  return record;
}
