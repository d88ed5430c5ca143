// What `train` is asked for, checked.

import { openWeights as openChampion } from '../../../strategies/champion/network/weights.js';
import { shippedWeights as championWeights } from '../../../strategies/champion/shipped.js';
import { shippedWeights as grandmasterWeights } from '../../../strategies/grandmaster/shipped.js';
import { readWeights } from '../../../strategies/lib/weight-files.js';
import { InputError } from '../../engine/input/errors.js';
import { checkKeys, nameKey } from '../../engine/input/names.js';
import { readChoice, readNumber } from '../../engine/input/settings.js';
import { isWider } from '../../engine/rules.js';
import { MIXES, type Mix, TRAINEES, type Trainee } from '../../formats/constants.js';
import type { CurvePoint, Recipe } from '../../formats/results.js';
import { digestIn } from '../../formats/weights.js';
import { type FileUse, reading } from '../../host/files/uses.js';
import { canonicalPath } from '../../host/plugins/entrants.js';
import { openWeights as openGrandmaster } from '../../learn/network/weights.js';
import { ruleSetsOf } from '../../learn/train/mixes.js';
import { STUDENTS } from '../../learn/train/students.js';
import type { TrainingPlan } from '../../learn/train/trainer.js';
import type { RunOptions } from '../../run/plan.js';
import { type Entrant, storedEntrant } from '../../sim/batch.js';
import { DEFAULT_RATES, FROM_NOTHING } from '../../sim/flags.js';
import { type RuleOptions, readDeals, rulesFor } from '../setup.js';
import { refusalIn } from '../strong-player.js';

export interface TrainingOptions extends Omit<RunOptions, 'inProcess'>, RuleOptions {
  /** Whose weights to learn. Default: `champion`. */
  for?: Trainee;
  /** The file to write, for that player's option `weights`. */
  weights: string;
  /** Rounded up to whole steps: of 128 for `champion`, and of 512 for `grandmaster`. Default 500,000. */
  games?: number;
  /** `self`, `past`, or text as for `--a`. Each entry gets an equal share of the games. */
  against?: readonly string[];
  /** The fixed opponents of the learning curve. Default: `greedy` and `random`. */
  measure?: readonly string[];
  /** In place of one rule set: the four `presets` of Prší, `random` options, or for `grandmaster` the whole `family`. */
  mix?: Mix;
  /** A weights file to start from, the player's name for its shipped weights, or `nothing`. Default: `nothing` for `champion`, else the shipped ones. */
  from?: string;
  /** The learning rate at the start. It falls evenly to zero. Default: 0.002 for `champion`, 0.0005 for `grandmaster`. */
  rate?: number;
  onCurve?: (point: CurvePoint) => void;
}

const KEYS = [
  'for',
  'weights',
  'games',
  'against',
  'measure',
  'mix',
  'from',
  'rate',
  'preset',
  'rules',
  'onCurve',
];
const RUNNING_KEYS = [
  'seed',
  'threads',
  'checkpoint',
  'moveTimeout',
  'onFault',
  'kernel',
  'signal',
  'onProgress',
];
const DEFAULT_GAMES = 500_000;
const DEFAULT_OPPONENTS = ['self', 'past', 'greedy', 'random'];
const DEFAULT_YARDSTICKS = ['greedy', 'random'];
const MAX_NAMED = 64;

const FILES = {
  champion: { open: openChampion, shipped: championWeights },
  grandmaster: { open: openGrandmaster, shipped: grandmasterWeights },
};

/** A word that `from` takes in place of a file. */
const isWord = (from: string): boolean => [...TRAINEES, FROM_NOTHING].includes(nameKey(from));

function filesOf({ weights, from }: TrainingOptions): FileUse[] {
  if (typeof weights !== 'string')
    throw new InputError('name the weights file to write, as in --weights mine.weights.');
  const start = from !== undefined && !isWord(from) ? from : undefined;
  return [
    { what: 'the weights', path: weights, isWritten: true, onlyOver: 'weights' },
    ...reading('the weights to start from', start),
  ];
}

function readNames(label: string, names: readonly string[]): readonly string[] {
  if (
    Array.isArray(names) &&
    names.length > 0 &&
    names.length <= MAX_NAMED &&
    names.every((name) => typeof name === 'string')
  )
    return names;
  throw new InputError(`${label} must be a list of 1 to ${MAX_NAMED} strategies, each written as for --a.`);
}

function readRulesOrMix({ mix, preset, rules }: TrainingOptions): Recipe['rules'] {
  if (mix === undefined) return rulesFor(1, { preset, rules });
  if (preset !== undefined || Object.keys(rules ?? {}).length > 0) {
    throw new InputError('a mix chooses the rules itself. Drop either the mix or the rules.');
  }
  return readChoice('mix', MIXES, mix);
}

function readStart({ from }: TrainingOptions, trainee: Trainee): string {
  const other = TRAINEES.find((name) => name !== trainee && name === nameKey(from ?? ''));
  if (other)
    throw new InputError(
      `${trainee} cannot start from the weights of ${other}, which has another network. To train ${other}, add --for ${other}.`,
    );
  return from ?? (trainee === 'champion' ? FROM_NOTHING : trainee);
}

const isLearner = (name: string): name is 'self' | 'past' => name === 'self' || name === 'past';

/** A margin of 3 points as soon as a run is long enough to learn, and of 1 for the small gains of a long one. */
const testGamesFor = (games: number): number =>
  Math.round(Math.max(50, Math.min(1000, games / 10), Math.min(10_000, games / 100)));

interface TrainingSetup {
  /** The strategies to find: the opponents other than the learner, then the yardsticks. */
  inputs: string[];
  files: FileUse[];
  planFor(lineup: Entrant[], seed: string, isForfeiting: boolean): { plan: TrainingPlan; recipe: Recipe };
}

export function setUpTraining(options: TrainingOptions): TrainingSetup {
  checkKeys(options, [...KEYS, ...RUNNING_KEYS]);
  const trainee = readChoice('for', TRAINEES, options.for ?? 'champion');
  const { stepGames } = STUDENTS[trainee];
  const files = filesOf(options);
  const rules = readRulesOrMix(options);
  if (trainee === 'champion' && (typeof rules === 'string' ? rules === 'family' : isWider(rules)))
    throw new InputError(
      'train makes weights for champion, whose network cannot learn the rules cards and several. Add --for grandmaster.',
    );
  const games = stepGames * readDeals(options.games ?? DEFAULT_GAMES, stepGames);
  const rate = readNumber('rate', { min: 0.000_001, max: 0.1 }, options.rate ?? DEFAULT_RATES[trainee]);
  const start = readStart(options, trainee);
  const inputs: string[] = [];
  const indexFor = (name: string): number => inputs.push(name) - 1;
  const opponents = readNames('against', options.against ?? DEFAULT_OPPONENTS).map((name) => {
    const key = nameKey(name);
    return isLearner(key) ? key : indexFor(name);
  });
  const yardsticks = readNames('measure', options.measure ?? DEFAULT_YARDSTICKS).map(indexFor);
  const testGames = testGamesFor(games);
  const planFor: TrainingSetup['planFor'] = (lineup, seed, isForfeiting) => {
    const refusal = typeof rules === 'string' ? undefined : refusalIn(lineup, rules);
    if (refusal) throw new InputError(refusal);
    const plan = {
      trainee,
      seed,
      rules,
      lineup,
      games,
      rate,
      opponents,
      yardsticks,
      testGames,
      isForfeiting,
    };
    const named = opponents.map((one) => (typeof one === 'string' ? one : storedEntrant(lineup[one])));
    const recipe = { ...(trainee !== 'champion' && { for: trainee }), rules, opponents: named, games, rate };
    if (nameKey(start) === FROM_NOTHING) return { plan, recipe };
    const { open, shipped } = FILES[trainee];
    const isShipped = nameKey(start) === trainee;
    const bytes = isShipped ? shipped(ruleSetsOf(rules, seed)[0]) : readWeights(start, open);
    const from = { file: isShipped ? trainee : canonicalPath(start), hash: digestIn(bytes) };
    return { plan: { ...plan, start: open(bytes).network.weights }, recipe: { ...recipe, from } };
  };
  return { inputs, files, planFor };
}
