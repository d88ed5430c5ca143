// What a report reads from each kind of result. A saved one may have been edited since.
import { z } from 'zod';
import { resolveRules } from '../engine/rules.js';
import type { Metric } from '../experiments/metrics.js';
import { InputError, quote } from '../input/errors.js';
import { LETTERS } from '../sim/flags.js';
import { METRICS } from './metrics.js';
import { KINDS, type Result } from './present.js';

const { array, number, object, string } = z;
const whole = z.int().min(0);
const pair = z.tuple([number(), number()]);
const measured = object({ value: number(), interval: pair });
const value = z.union([number(), z.boolean(), string()]);
const values = z.record(string(), value);
const metric = z.enum(Object.keys(METRICS) as Metric[]);
const readings = z.partialRecord(metric, measured.extend({ difference: measured.optional() }));
const entrant = object({ strategy: string(), label: string(), spec: string(), options: values });
const wins = object({ wins: whole, winRate: number().min(0).max(1), interval: pair });
const lengths = object({ mean: number(), median: whole, p95: whole, max: whole, counts: array(whole) });
const seated = <T extends z.ZodType>(each: T): z.ZodArray<T> => array(each).min(2).max(LETTERS.length);

const envelope = object({
  seed: string(),
  partial: z.boolean().optional(),
  onFault: z.literal('forfeit').optional(),
  timing: object({ seconds: number(), threads: whole }),
  rules: values,
});

const players = seated(
  entrant.extend({
    ...wins.shape,
    meanPlace: number().optional(),
    placeInterval: pair.optional(),
    faults: z.record(string(), whole).optional(),
  }),
);
const contest = envelope.extend({ players, unfinished: whole, best: whole.nullable() });
const matches = array(object({ players, games: whole, unfinished: whole }));

const grid = envelope.extend({
  players: array(entrant).min(1).max(LETTERS.length),
  vary: z.record(string(), array(value).min(1)),
  gamesPerVariant: whole,
  skipped: array(object({ values, reason: string() })),
  metrics: array(metric).min(1).max(metric.options.length),
  matches,
});

const sprt = object({
  verdict: z.enum(['better', 'not-better', 'undecided']),
  elo0: number(),
  elo1: number(),
  alpha: number(),
  beta: number(),
  model: string(),
  llr: number(),
  thresholds: pair,
  maxGames: whole.optional(),
  path: array(pair),
});

const SHAPES: Partial<Record<Result['kind'], z.ZodType>> = {
  match: contest.extend({
    games: whole,
    seats: seated(wins),
    turns: lengths,
    elo: object({ difference: number(), interval: array(number().nullable()).length(2) }).optional(),
    sprt: sprt.optional(),
  }),
  series: contest.extend({
    series: object({ mode: string(), maxGames: whole }),
    count: whole,
    length: lengths,
  }),
  tournament: envelope.extend({
    players: array(entrant),
    gauntlet: z.boolean(),
    gamesPerMatch: whole,
    standings: array(object({ label: string(), elo: number(), interval: pair })).min(2),
    cross: array(array(measured.nullable())),
    cycles: array(array(string())),
    matches,
  }),
  sweep: grid.extend({ base: readings, variants: array(object({ values, metrics: readings })) }),
  training: envelope.extend({
    rules: z.union([values, z.enum(['presets', 'random'])]),
    opponents: array(z.union([string(), entrant])),
    games: whole,
    rate: number(),
    played: whole,
    testGames: whole,
    weights: object({ file: string(), spec: string() }),
    yardsticks: array(entrant),
    curve: array(object({ games: whole, against: array(wins.extend({ label: string() })) })),
  }),
  'tune-rules': grid.extend({
    aims: array(object({ metric, text: string(), min: number().optional(), max: number().optional() })).min(
      1,
    ),
    gamesPlayed: whole,
    candidates: array(object({ values, games: whole, metrics: readings })),
    finalists: array(object({ values, metrics: readings, meetsAims: z.enum(['yes', 'probably', 'no']) })),
  }),
  'tune-strategy': envelope.extend({
    start: entrant,
    tuned: entrant,
    against: array(entrant),
    vary: z.record(string(), string()),
    budget: whole,
    gamesPlayed: whole,
    generations: array(object({ games: whole, winRate: number(), options: values })),
    confirmation: object({ tuned: measured, start: measured, gain: measured }).optional(),
    matches,
  }),
};

export function checkResult(result: Result): void {
  if (!KINDS.includes(result?.kind))
    throw new InputError(
      `there is no report for the kind ${quote(result?.kind)}. Known: ${KINDS.join(', ')}.`,
    );
  const issue = SHAPES[result.kind]?.safeParse(result).error?.issues[0];
  if (issue) throw new InputError(`the result is damaged: ${issue.path.join('.')}: ${issue.message}.`);
  if (typeof result.rules !== 'string') resolveRules(result.rules);
}
