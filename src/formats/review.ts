// The figures of a review. Losses and chances are fractions of a win.
import * as v from 'valibot';
import { MOVE_CLASSES, SITUATIONS } from './constants.js';
import { entrant, measured, mistake, pair, real, whole } from './parts.js';

const kind = { played: v.picklist(MOVE_CLASSES), best: v.picklist(MOVE_CLASSES) };
const cost = {
  /** The moves that lost anything. */
  count: whole,
  lossPerGame: real,
};
const situation = v.picklist(SITUATIONS);

export const reviewFigures = v.object({
  games: whole,
  wins: whole,
  winRate: real,
  winInterval: pair,
  lossPerGame: real,
  /** Like every interval of a loss, it is absent if there are very few deals. */
  lossInterval: v.optional(pair),
  /** The turns with more than one legal move. */
  choices: whole,
  unfinished: whole,
  /** The games in which anybody forfeited. */
  forfeited: whole,
  /** Costliest first. */
  kinds: v.array(
    v.object({
      ...kind,
      ...cost,
      interval: v.optional(pair),
      situations: v.array(v.object({ situation, ...cost })),
    }),
  ),
  /** Of all kinds together. */
  situations: v.array(v.object({ situation, choices: whole, ...cost })),
  /** Costliest first. */
  worst: v.array(mistake),
  /** Sums over groups of deals, for the intervals of a later comparison. `losses` follow `kinds`. */
  groups: v.array(v.object({ games: whole, wins: whole, losses: v.array(real) })),
});
export type ReviewFigures = v.InferOutput<typeof reviewFigures>;

/** `change` is the reviewed player's figure less the earlier version's. */
const changed = v.object({ before: real, change: v.partial(measured, ['interval']) });
export type Changed = v.InferOutput<typeof changed>;

export const comparison = v.object({
  /** The earlier version, and the saved review of it if there was one. */
  player: entrant,
  file: v.optional(v.string()),
  games: whole,
  winRate: changed,
  lossPerGame: changed,
  /** Their loss a game. The largest change, up or down, comes first. */
  kinds: v.array(v.object({ ...kind, ...changed.entries })),
});
export type Comparison = v.InferOutput<typeof comparison>;

export const ratedMove = v.object({
  turn: whole,
  seat: whole,
  move: v.string(),
  drawn: v.optional(v.array(v.string())),
  /** The mover's chance after it, as far as they could know. Absent for a forfeit, and once somebody has won. */
  chance: v.optional(real),
  loss: v.optional(real),
  /** If it is better. */
  best: v.optional(v.string()),
  /** For the reviewed player: what luck has done to their chance since their last move. */
  luck: v.optional(real),
});
export type RatedMove = v.InferOutput<typeof ratedMove>;

/** `start` − `ownMistakes` + `othersMistakes` + `luck` = `end`. */
export const account = v.object({
  start: real,
  ownMistakes: real,
  othersMistakes: real,
  luck: real,
  end: real,
  /** A forfeit or an early stop ended the player's game, and `end` is its chance before that. */
  isCutShort: v.optional(v.literal(true)),
});
export type Account = v.InferOutput<typeof account>;
