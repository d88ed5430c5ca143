// The parts that several stored formats share.
import * as v from 'valibot';
import type { Values } from '../engine/input/settings.js';
import { PRESET_NAMES, type Rules, resolveRules } from '../engine/rules.js';
import { MOVE_CLASSES, REVIEW_GROUPS, SCORINGS, SERIES_MODES, SITUATIONS } from './constants.js';

export const real = v.pipe(v.number(), v.finite());
export const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const signed = v.pipe(v.number(), v.safeInteger());
export const counts = v.array(whole);
export const pair = v.tuple([real, real]);
export const measured = v.object({ value: real, interval: pair });
export const value = v.union([real, v.boolean(), v.string()]);

/** By names that users chose. `v.record` would silently drop one such as `prototype`. */
export const byName = <Value>(
  each: v.GenericSchema<unknown, Value>,
): v.GenericSchema<unknown, Record<string, Value>> =>
  v.lazy((given) => v.object(Object.fromEntries(Object.keys(given ?? {}).map((name) => [name, each]))));

export const values: v.GenericSchema<unknown, Values> = byName(value);

export const storedChanges = byName(v.union([value, byName(v.string())])) as v.GenericSchema<
  unknown,
  Partial<Rules>
>;

/** A rule that is newer than the file gets its default. */
export const rules: v.GenericSchema<unknown, Rules> = v.pipe(
  storedChanges,
  v.transform((stored) => resolveRules(stored)),
);

/** The preset that the user chose, if the rules are nearer to another. */
export const preset = v.optional(v.picklist(PRESET_NAMES));

export const entrant = v.object({
  /** The name that the strategy declares. */
  strategy: v.string(),
  /** All of them, defaults included. */
  options: values,
  /** The name, or the file if another strategy has that name, with the options that differ from their defaults. */
  label: v.string(),
  /** What to pass to `--a` to get this entrant. */
  spec: v.string(),
  /** A plugin's path, relative to the working directory. */
  file: v.optional(v.string()),
  /** An external bot's program and arguments. */
  command: v.optional(v.array(v.string())),
  /** SHA-256 over the plugin or program, its local imports, and the files that it names or loads. */
  hash: v.optional(v.string()),
});
export type StoredEntrant = v.InferOutput<typeof entrant>;

/** Of the moves that were timed. `slowest` is in milliseconds too. */
export const moveTime = v.object({ moves: whole, milliseconds: real, slowest: real });
export type MoveTime = v.InferOutput<typeof moveTime>;

export const oneCard = v.pipe(v.string(), v.regex(/^[789TUOKA][HLAB]$/));
export const rankOrCard = v.pipe(v.string(), v.regex(/^[789TUOKA][HLAB]?$/));

export const seriesFormat = v.object({
  mode: v.picklist(SERIES_MODES),
  /** A series that is undecided after this many games is unfinished. */
  maxGames: whole,
  /** Under `points`: the points that end the series, and what a card of each rank counts, from the seven up. */
  limit: v.optional(whole),
  values: v.optional(v.pipe(counts, v.length(8))),
  /** Single cards, such as `KL`, with a value of their own. */
  cardValues: v.optional(v.record(oneCard, whole)),
  /** Left out if it is `penalty`. */
  scoring: v.optional(v.picklist(SCORINGS)),
  /** A game counts twice if its winner's last card is among these. */
  double: v.optional(v.array(rankOrCard)),
});
export type SeriesFormat = v.InferOutput<typeof seriesFormat>;

export const mistake = v.object({
  game: whole,
  /** The game of a series, from 0. */
  round: v.optional(whole),
  /** From 1. */
  turn: whole,
  /** Before the move, in position notation. */
  position: v.string(),
  played: v.string(),
  best: v.string(),
  loss: real,
});
export type Mistake = v.InferOutput<typeof mistake>;

/** A kind of move that a player makes, and the kind that might be better. */
export const kind = v.object({ played: v.picklist(MOVE_CLASSES), best: v.picklist(MOVE_CLASSES) });
export type Kind = v.InferOutput<typeof kind>;

/** A change to a player: in place of a move of the class `played`, it makes one of the class `best`. */
export const change = v.object({
  ...kind.entries,
  /** Only then. */
  situation: v.optional(v.picklist(SITUATIONS)),
  /** Only where the judge's move is of that class. Otherwise wherever such a move is legal. */
  needsJudge: v.boolean(),
});
export type Change = v.InferOutput<typeof change>;

const KIND_COUNT = MOVE_CLASSES.length ** 2;
const cells = (length: number): v.GenericSchema<unknown, number[]> => v.pipe(counts, v.length(length));

/** What a judge made of one player's moves. Losses are in millionths of a win, so that they are integers too. */
const reviewTally = v.object({
  /** A deal of a log may have any number of games, so an interval needs the sums over deals of these products. */
  games: whole,
  wins: whole,
  gamesSquared: whole,
  winsSquared: whole,
  winsByGames: whole,
  unfinished: whole,
  /** The games in which anybody forfeited. */
  forfeited: whole,
  choices: cells(SITUATIONS.length),
  /** At kind × situations + situation. */
  mistakes: cells(KIND_COUNT * SITUATIONS.length),
  losses: cells(KIND_COUNT * SITUATIONS.length),
  groupGames: cells(REVIEW_GROUPS),
  groupWins: cells(REVIEW_GROUPS),
  /** At group × kinds + kind. */
  groupLosses: cells(REVIEW_GROUPS * KIND_COUNT),
  worst: v.array(mistake),
});
export type ReviewTally = v.InferOutput<typeof reviewTally>;

/** A closer look at a review's first deals. */
const surveyTally = v.object({
  /** At kind × situations + situation: by how much the judge prefers the change that needs no judge. */
  offers: v.pipe(v.array(signed), v.length(KIND_COUNT * SITUATIONS.length)),
  /** By kind, its costliest mistake. */
  examples: v.pipe(v.array(v.nullable(mistake)), v.length(KIND_COUNT)),
});
export type SurveyTally = v.InferOutput<typeof surveyTally>;

/** Games that were played again with a change. The lists are by change. */
const trialTally = v.object({
  /** Over deals, the sums of the wins that it gained, and of their squares. */
  gains: v.array(signed),
  squares: counts,
  /** At change × situations + the situation of a game's first changed move: games that it won, and lost. */
  won: counts,
  lost: counts,
  /** Of the changed games. */
  turns: whole,
  forfeited: whole,
  /** The first fault in one: the index of the player, and the rest of a sentence about it. */
  failure: v.optional(v.object({ player: whole, what: v.string() })),
});
export type TrialTally = v.InferOutput<typeof trialTally>;

/** The games that each player and each seat lost as the last one in, and the sums over deals of their squares. */
const lastTally = v.object({ players: counts, playerSquares: counts, seats: counts, seatSquares: counts });
export type LastTally = v.InferOutput<typeof lastTally>;

/** Counts over whole deals. They are integers, so tallies add up the same however the deals were split. */
export const tally = v.object({
  deals: whole,
  /** By player, in lineup order. */
  wins: counts,
  /** At i × players + j, the sum over deals of i's wins times j's. Intervals over deals come from it. */
  winProducts: counts,
  seatWins: counts,
  seatSquares: counts,
  /** With two players, the deals in which the first scored 0, ¼, ½, ¾ and 1. */
  pairs: v.pipe(counts, v.length(5)),
  /** Under `finish=places`, by player. Doubled, because players left in at the turn limit share their places. */
  doubledPlaces: counts,
  placeSquares: counts,
  /** Under `finish=places` with three or more players, unless some of the deals were stored without it. */
  last: v.optional(lastTally),
  /** At n, the games of n turns, or the series of n games. */
  lengths: counts,
  /** At player × kinds + kind, the forfeited games. */
  faults: counts,
  /** By player, the numbers of the first few. Present if there are any. */
  faultGames: v.optional(v.array(counts)),
  choices: whole,
  comebacks: whole,
  review: v.optional(reviewTally),
  survey: v.optional(surveyTally),
  trial: v.optional(trialTally),
});
export type Tally = v.InferOutput<typeof tally>;
