// The figures of a review. Losses and chances are fractions of a win.
import * as v from 'valibot';
import { SITUATIONS } from './constants.js';
import { change, entrant, kind, measured, mistake, pair, real, whole } from './parts.js';

const cost = {
  /** The moves that lost anything. */
  count: whole,
  lossPerGame: real,
};
const situation = v.picklist(SITUATIONS);

const triedChange = v.object({
  ...change.entries,
  gain: measured,
  /** It allows for the number of changes, and so asks more than the interval does. */
  verdict: v.picklist(['gains', 'loses', 'unclear']),
});
export type TriedChange = v.InferOutput<typeof triedChange>;

/** What was measured by play. Gains are changes in the win rate. */
const gains = v.object({
  /** With the judge in the player's seat. */
  judgeGain: v.optional(measured),
  /** Largest gain first, each from `changeGames` games that had no part in choosing it. */
  changes: v.optional(v.array(triedChange)),
  changeGames: v.optional(whole),
});
export type Gains = v.InferOutput<typeof gains>;

export const reviewFigures = v.object({
  ...gains.entries,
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
  /** Those with a gain first, and the largest of them first. Then the costliest. */
  kinds: v.array(
    v.object({
      ...kind.entries,
      ...cost,
      interval: v.optional(pair),
      /** Of making the judge's move in place of every mistake of this kind. */
      gain: v.optional(measured),
      example: v.optional(mistake),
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
  kinds: v.array(v.object({ ...kind.entries, ...changed.entries })),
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
