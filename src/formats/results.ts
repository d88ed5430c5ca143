// Every kind of result that can be saved and read again. Rates are fractions, and intervals are of 95%.
import * as v from 'valibot';
import { InputError, quote } from '../engine/input/errors.js';
import { MAX_PLAYERS } from '../engine/rules.js';
import { checked } from './check.js';
import { ELO_MODELS, FAULT_KINDS, HABITS, HARMS, METRIC_NAMES, MIXES, TRAINEES } from './constants.js';
import {
  byName,
  counts,
  entrant,
  measured,
  pair,
  preset,
  real,
  rules,
  seriesFormat,
  storedChanges,
  value,
  values,
  whole,
} from './parts.js';
import { account, comparison, ratedMove, reviewFigures } from './review.js';

const entrants = v.array(entrant);

const envelope = v.object({
  format: whole,
  seed: v.string(),
  /** The run was cut short, and this is the result of its games so far. */
  partial: v.optional(v.literal(true)),
  /** What cut it short, unless it was interrupted. A fault in a game adds its number, and the command that shows it. */
  stopped: v.optional(
    v.object({ reason: v.string(), game: v.optional(whole), replay: v.optional(v.string()) }),
  ),
  /** Its time limit ended it, so a repeat may play more games or fewer. */
  outOfTime: v.optional(v.literal(true)),
  /** What else clouds the result, in sentences. */
  warnings: v.optional(v.array(v.string())),
  preset,
  /** Present when a fault loses the game instead of stopping the run. */
  onFault: v.optional(v.literal('forfeit')),
  timing: v.object({
    seconds: real,
    threads: whole,
    /** Of each user's strategy, over the `moves` that were timed. */
    moveTimes: v.optional(
      v.array(
        v.object({ label: v.string(), moves: whole, meanMicroseconds: real, slowestMicroseconds: real }),
      ),
    ),
  }),
});
/** What every kind of result has. */
export type Envelope = v.InferOutput<typeof envelope>;

const winCount = v.object({
  wins: whole,
  /** A fraction of all games, unfinished ones included. */
  winRate: v.pipe(real, v.minValue(0), v.maxValue(1)),
  interval: pair,
});
export type WinCount = v.InferOutput<typeof winCount>;

/** Of a player or a seat. */
const outcomes = v.object({
  ...winCount.entries,
  /** Under `finish=places`: the games in which it was last, and their share of all games. */
  last: v.optional(v.object({ games: whole, ...measured.entries })),
});
export type Outcomes = v.InferOutput<typeof outcomes>;

const player = v.object({
  ...entrant.entries,
  ...outcomes.entries,
  /** Under `finish=places`. */
  meanPlace: v.optional(real),
  placeInterval: v.optional(pair),
  /** The games that it forfeited, by kind. Present if there are any. */
  faults: v.optional(v.record(v.picklist(FAULT_KINDS), whole)),
  /** The numbers of the first few of those games. */
  faultGames: v.optional(counts),
});
export type PlayerResult = v.InferOutput<typeof player>;

const lengths = v.object({
  mean: real,
  median: whole,
  p95: whole,
  max: whole,
  /** At n, how many had length n. */
  counts,
});
export type Lengths = v.InferOutput<typeof lengths>;

/** What a match and a series have in common. */
const contest = {
  ...envelope.entries,
  rules,
  unfinished: whole,
  /** Present if games were forfeited on time: the one thing that a repeat of the run may not reproduce. */
  forfeitedOnTime: v.optional(whole),
  /** In lineup order. */
  players: v.pipe(v.array(player), v.minLength(2), v.maxLength(MAX_PLAYERS)),
  /** With two players, how much stronger the first is. An unfinished game counts as a draw here. */
  elo: v.optional(
    v.object({
      difference: real,
      /** An end is null where a clean sweep leaves it open. */
      interval: v.tuple([v.nullable(real), v.nullable(real)]),
      /** The deals in which the first player scored 0, ¼, ½, ¾ and 1. */
      pairs: counts,
    }),
  ),
  /** The player who wins more than every other, with 95% confidence. Null if it is too close to call. */
  best: v.nullable(whole),
};

const sprt = v.object({
  verdict: v.picklist(['better', 'not-better', 'undecided']),
  /** The log-likelihood ratio, and the two values at which the test stops. */
  llr: real,
  thresholds: pair,
  /** A lead of at most `elo0` is not better, and one of at least `elo1` is. */
  elo0: real,
  elo1: real,
  /** The chances of a false "better" and of a false "not better". */
  alpha: real,
  beta: real,
  /** Normalized Elo measures the lead in standard deviations, so a test's length does not depend on the players. Points are A's win rate less B's. */
  model: v.picklist(ELO_MODELS),
  /** The cap on games, if one was given. */
  maxGames: v.optional(whole),
  /** If it is undecided, about how many more games it needs. */
  gamesLeft: v.optional(whole),
  /** The games and the ratio at each look. */
  path: v.array(pair),
});
export type SprtResult = v.InferOutput<typeof sprt>;

const match = v.object({
  ...contest,
  kind: v.literal('match'),
  games: whole,
  seats: v.pipe(v.array(outcomes), v.minLength(2), v.maxLength(MAX_PLAYERS)),
  turns: lengths,
  sprt: v.optional(sprt),
});
export interface MatchResult extends v.InferOutput<typeof match> {}

const series = v.object({
  ...contest,
  kind: v.literal('series'),
  series: seriesFormat,
  count: whole,
  /** In games. */
  length: lengths,
});
/** Wins are series won. In `loser-more`, everyone but the loser wins. */
export interface SeriesResult extends v.InferOutput<typeof series> {}

const matches: v.GenericSchema<unknown, MatchResult[]> = v.array(match);

const tournament = v.object({
  ...envelope.entries,
  kind: v.literal('tournament'),
  rules,
  players: entrants,
  gauntlet: v.boolean(),
  gamesPerMatch: whole,
  /** Best first. The ratings average zero. A partial result leaves out those who have not played. */
  standings: v.pipe(
    v.array(
      v.object({
        strategy: v.string(),
        /** With its options, and numbered if another entrant has the same. */
        label: v.string(),
        /** The index into `players`. */
        player: whole,
        elo: real,
        interval: pair,
      }),
    ),
    v.minLength(2),
  ),
  /** In the order of `standings`: the row's share of the points that it and the column took. Null if they never met. */
  cross: v.array(v.array(v.nullable(measured))),
  /** Labels, each of which beats the next beyond what chance gives among so many pairings, and the last the first. */
  cycles: v.array(v.array(v.string())),
  matches,
});
export interface TournamentResult extends v.InferOutput<typeof tournament> {}

const metric = v.picklist(METRIC_NAMES);
const reading = v.object({
  ...measured.entries,
  /** From the base rules, on the same deals. */
  difference: v.optional(measured),
});
export type Reading = v.InferOutput<typeof reading>;
const readings = v.record(metric, reading);
export type Readings = v.InferOutput<typeof readings>;

const forfeits = v.array(v.object({ label: v.string(), kind: v.picklist(FAULT_KINDS), games: whole }));
export type Forfeits = v.InferOutput<typeof forfeits>;

/** The games that fed a result, but are in none of its `matches`. */
const otherGames = v.object({
  games: whole,
  unfinished: whole,
  /** The variants or candidates in which most games were unfinished. */
  mostlyUnfinished: whole,
  forfeits,
});
export type OtherGames = v.InferOutput<typeof otherGames>;

const lineup = v.pipe(entrants, v.nonEmpty(), v.maxLength(MAX_PLAYERS));
const skipped = v.array(v.object({ values, reason: v.string() }));

/** What a sweep and a rule tuning have in common. */
const grid = v.object({
  ...envelope.entries,
  /** The base rules. */
  rules,
  /** Where `preset` varies: the user's changes, which go on top of each one. */
  changes: v.optional(storedChanges),
  /** The strategies as named, before any is repeated or varied. With several pairs, the first. */
  players: lineup,
  /** Present if there are several. The fields that are not by pair are the first one's. */
  pairs: v.optional(v.pipe(v.array(lineup), v.minLength(2))),
  /** If they were given. Each lineup is measured at each size, which is a condition, and `rules` has the first size. */
  tableSizes: v.optional(
    v.pipe(v.array(v.pipe(whole, v.minValue(2), v.maxValue(MAX_PLAYERS))), v.nonEmpty()),
  ),
  /** For each condition, which of its first two won more over the whole grid: the skill gap is that one's lead. If absent, it is the first one's. */
  stronger: v.optional(v.array(v.picklist([0, 1]))),
  vary: byName(v.pipe(v.array(value), v.nonEmpty())),
  /** As asked for. Each variant rounds it up to whole deals. */
  gamesPerVariant: whole,
  metrics: v.pipe(v.array(metric), v.nonEmpty(), v.maxLength(METRIC_NAMES.length)),
  /** Those that were measured unasked, because the tables call for them. They have no `interactions`. */
  addedMetrics: v.optional(v.pipe(v.array(metric), v.maxLength(METRIC_NAMES.length))),
  /** The time of a turn, if `minutes` is measured. */
  turnSeconds: v.optional(real),
  skipped,
  /** One for each variant of a sweep, or finalist of a tuning, in the same order, and so on for each further condition. */
  matches,
  /** Those of a sweep's base, if it is none of the variants, or of a tuning's race. */
  otherGames: v.optional(otherGames),
});
export type GridResult = v.InferOutput<typeof grid>;

const change = { option: v.string(), from: value, to: value };
/** What changing one option does, averaged over all settings of the others. */
const effect = v.object({ ...change, metrics: v.record(metric, measured) });
export type OptionEffect = v.InferOutput<typeof effect>;

const effectWith = v.object({ otherValue: value, ...measured.entries });
/** A change whose effect clearly depends on the `other` option: it is `least` with one value, and `most` with another. */
const interaction = v.object({
  ...change,
  other: v.string(),
  metric,
  least: effectWith,
  most: effectWith,
  /** Between those two, on the same deals. */
  difference: v.optional(measured),
});
export type Interaction = v.InferOutput<typeof interaction>;

const pairResult = v.object({
  base: readings,
  variants: v.array(v.object({ values, metrics: readings })),
  skipped,
  /** Both are present if several options vary, except in the results of the first release. */
  effects: v.optional(v.array(effect)),
  interactions: v.optional(v.array(interaction)),
});
export type PairResult = v.InferOutput<typeof pairResult>;

const sweep = v.object({
  ...grid.entries,
  ...pairResult.entries,
  kind: v.literal('sweep'),
  /** One for each of `pairs` at each of `tableSizes`, if that makes several. */
  levels: v.optional(v.array(pairResult)),
});
export interface SweepResult extends v.InferOutput<typeof sweep> {}

const harms = v.array(v.picklist(HARMS));
const trick = v.object({
  habit: v.picklist(HABITS),
  /** Against greedy. The skill gap is the trick's lead, and a difference is from `plain`. */
  metrics: readings,
  /** For stalling: the unfinished games under the standard rules. */
  standard: v.optional(measured),
  /** Over the good player, if it beat greedy. */
  lead: v.optional(measured),
  /** What it clearly does, and what the games were too few to rule out. */
  harms,
  doubts: harms,
});
export type TrickResult = v.InferOutput<typeof trick>;

const tableHealth = v.object({
  players: whole,
  seats: v.picklist(['fair', 'unclear', 'unfair']),
  /** These two are of greedy against random. */
  seatWins: v.array(real),
  metrics: readings,
  /** The good player's, over greedy. */
  goodLead: measured,
  /** Of greedy in every seat. */
  plain: readings,
  tricks: v.array(trick),
});
export type TableHealth = v.InferOutput<typeof tableHealth>;

const healthFigures = v.object({
  /** The good player. */
  against: entrant,
  /** For each trick against greedy. */
  games: whole,
  turnSeconds: real,
  /** One for each table size. None if the run was cut short. */
  tables: v.array(tableHealth),
});
export type Health = v.InferOutput<typeof healthFigures>;

const health = v.object({
  ...envelope.entries,
  kind: v.literal('health'),
  ...v.pick(grid, ['rules', 'tableSizes', 'matches']).entries,
  ...healthFigures.entries,
});
export interface HealthResult extends v.InferOutput<typeof health> {}

const aim = v.object({
  metric,
  min: v.optional(real),
  max: v.optional(real),
  /** What was asked for, if the limits are those of "about". */
  about: v.optional(real),
  goal: v.optional(v.picklist(['largest', 'smallest'])),
  /** The aim in a form that reads back the same. */
  text: v.string(),
});
/** Either limits, in the metric's own unit, or a goal. */
export type Aim = v.InferOutput<typeof aim>;

const finalist = v.object({
  values,
  rules,
  /** From fresh deals. */
  metrics: readings,
  /** The same for each condition. */
  levels: v.optional(v.array(readings)),
  /** `yes` if it is within the limits beyond doubt, `probably` if only the estimates are. */
  meetsAims: v.picklist(['yes', 'probably', 'no']),
  /** Its figures cannot be told apart from those of the first finalist. */
  isLevel: v.optional(v.literal(true)),
  /** The variants that it stands for, because their games came to the same as its own. */
  twins: v.optional(v.array(values)),
});
export type Finalist = v.InferOutput<typeof finalist>;

const tuneRules = v.object({
  ...grid.entries,
  kind: v.literal('tune-rules'),
  aims: v.pipe(v.array(aim), v.nonEmpty()),
  gamesPlayed: whole,
  /** Every variant as the race left it. Those that went far were picked for their figures, which flatters them. */
  candidates: v.array(
    v.object({ values, games: whole, metrics: readings, levels: v.optional(v.array(readings)) }),
  ),
  /** Best first. If none meets the aims, the nearest first. */
  finalists: v.array(finalist),
  /** Of the first finalist. Its games are not among `gamesPlayed`. */
  health: v.optional(v.object({ ...healthFigures.entries, gamesPlayed: whole })),
});
export interface TuneRulesResult extends v.InferOutput<typeof tuneRules> {}

const tuneStrategy = v.object({
  ...envelope.entries,
  kind: v.literal('tune-strategy'),
  rules,
  start: entrant,
  against: entrants,
  vary: byName(v.string()),
  budget: whole,
  gamesPlayed: whole,
  /** After each generation: the options arrived at, and its candidates' mean win rate. */
  generations: v.array(v.object({ games: whole, winRate: real, options: values })),
  /** Its `spec` is ready for `--a`. */
  tuned: entrant,
  /** Win rates on fresh deals. Absent if the run was cut short. */
  confirmation: v.optional(v.object({ tuned: measured, start: measured, gain: measured })),
  /** The confirmation: the tuned strategy against each opponent, then the start. */
  matches,
  /** Those of the search. */
  otherGames: v.optional(otherGames),
});
export interface TuneStrategyResult extends v.InferOutput<typeof tuneStrategy> {}

const recipe = v.object({
  /** Whose weights they are. 0.1.0 left the champion unnamed. */
  for: v.optional(v.picklist(TRAINEES), 'champion'),
  rules: v.union([v.picklist(MIXES), rules]),
  /** `self` is the learner as it is, and `past` one of its earlier selves. */
  opponents: v.array(v.union([v.picklist(['self', 'past']), entrant])),
  /** The games planned, in whole steps. */
  games: whole,
  rate: real,
  /** The weights that it started from. */
  from: v.optional(v.object({ file: v.string(), hash: v.string() })),
});
/** With the seed, all that decides the weights. */
export type Recipe = v.InferOutput<typeof recipe>;

const curvePoint = v.object({
  games: whole,
  against: v.array(v.object({ label: v.string(), ...winCount.entries })),
});
/** The learner's results against each yardstick, after `games` of training. */
export type CurvePoint = v.InferOutput<typeof curvePoint>;

const training = v.object({
  ...envelope.entries,
  ...recipe.entries,
  kind: v.literal('training'),
  /** Fewer than `games` only in a partial result. */
  played: whole,
  /** `spec` is what to pass to `--a`. */
  weights: v.object({ file: v.string(), spec: v.string(), hash: v.string() }),
  yardsticks: entrants,
  /** The games behind each figure of the curve. */
  testGames: whole,
  curve: v.array(curvePoint),
  /** The games, of training and of tests, that opponents forfeited. */
  forfeits: v.optional(forfeits),
});
export interface TrainingResult extends v.InferOutput<typeof training> {}

/** What the review of many games and that of one have in common. */
const judged = {
  ...envelope.entries,
  rules,
  players: lineup,
  /** The index of the one that is reviewed. */
  player: whole,
  judge: entrant,
  /** A file that holds the games, and which of its matches they are if it has several. */
  file: v.optional(v.string()),
  match: v.optional(whole),
};

const review = v.object({
  ...judged,
  kind: v.literal('review'),
  ...reviewFigures.entries,
  compared: v.optional(comparison),
  /** The match, and then that of the earlier version. None if the games were read from `file`. */
  matches,
  /** Those with the judge in the player's seat. */
  otherGames: v.optional(otherGames),
});
export interface ReviewResult extends v.InferOutput<typeof review> {}

const gameReview = v.object({
  ...judged,
  kind: v.literal('game-review'),
  game: whole,
  round: v.optional(whole),
  /** Seat by seat, the index into `players`. */
  lineup: counts,
  hands: v.array(v.array(v.string())),
  top: v.string(),
  /** As in a log. */
  under: v.optional(v.array(v.string())),
  moves: v.array(ratedMove),
  winner: v.nullable(whole),
  account,
});
export interface GameReviewResult extends v.InferOutput<typeof gameReview> {}

const member = { name: v.string(), version: whole };

const league = v.object({
  ...envelope.entries,
  kind: v.literal('league'),
  /** By this call. */
  gamesPlayed: whole,
  /** From the working directory. */
  folder: v.string(),
  rules,
  gamesPerTable: whole,
  moveTimeout: real,
  /** Those that the standings rest on, and those that they still lack. */
  games: whole,
  gamesMissing: whole,
  unfinished: whole,
  forfeitedOnTime: v.optional(whole),
  /** Of deals, for the intervals. */
  groups: v.pipe(whole, v.maxValue(20)),
  /** Every rated version, best first. A built-in is version 0. */
  standings: v.array(
    v.object({
      ...member,
      elo: real,
      interval: pair,
      games: whole,
      /** Its lead in Elo over the rated version before it. */
      change: v.optional(v.object({ from: whole, ...measured.entries })),
      forfeits: v.optional(whole),
      unrepeatable: v.optional(v.literal(true)),
    }),
  ),
  /** Among the users' newest versions, that of the first over the second. */
  lead: v.optional(measured),
  /** The best of the newest versions, and each row's score against each column that it has met. */
  cross: v.object({ players: v.array(v.string()), scores: v.array(v.array(v.nullable(measured))) }),
  excluded: v.array(v.object({ ...member, reason: v.string() })),
});
export interface LeagueResult extends v.InferOutput<typeof league> {}

const SCHEMAS = [
  league,
  match,
  series,
  sweep,
  tournament,
  training,
  tuneRules,
  tuneStrategy,
  review,
  gameReview,
  health,
];
export type Result = v.InferOutput<(typeof SCHEMAS)[number]>;
const RESULT_KINDS: string[] = SCHEMAS.map(({ entries }) => entries.kind.literal);

const MISREAD =
  "Version 0.1.0 misread an aim of this tuning: it took the skill gap for the first named player's lead, and a seat's disadvantage for an advantage. Run it again before you rely on its choice.";

/** A race cannot be run again from its result, so one that went the wrong way can only say so. Those of 0.1.0 lack `stronger`. */
function withMisreadAims(result: Result): Result {
  if (result.kind !== 'tune-rules' || result.stronger) return result;
  const readings = result.finalists.flatMap(({ metrics, levels = [metrics] }) => levels);
  const isMisread = ({ metric, min, goal }: Aim): boolean =>
    (metric === 'skillGap' || min !== undefined || goal === 'largest') &&
    readings.some((own) => (own[metric]?.value ?? 0) < 0);
  return result.aims.some(isMisread)
    ? { ...result, warnings: [...(result.warnings ?? []), MISREAD] }
    : result;
}

/** A saved result may have been edited since. `place` names it in messages. */
export function checkResult(place: string, stored: unknown): Result {
  const kind = (stored as Partial<Result> | null)?.kind;
  const schema = SCHEMAS[RESULT_KINDS.indexOf(String(kind))];
  if (schema) return withMisreadAims(checked(place, schema, stored));
  throw new InputError(`${place} is of the unknown kind ${quote(kind)}. Known: ${RESULT_KINDS.join(', ')}.`);
}

const PLAYED = ['seed', 'rules', 'preset', 'onFault'] as const;
/** The part of a match or a series that says which games it played. */
export const played = v.variant('kind', [
  v.object({ ...v.pick(match, [...PLAYED, 'kind', 'games']).entries, players: entrants }),
  v.object({ ...v.pick(series, [...PLAYED, 'kind', 'count', 'series']).entries, players: entrants }),
]);
export type Played = v.InferOutput<typeof played>;
