// What `train` is asked for, checked.

import { championSetup } from '../../../strategies/champion/shipped.js';
import { grandmasterSetup } from '../../../strategies/grandmaster/shipped.js';
import { readWeights } from '../../../strategies/lib/weight-files.js';
import { InputError } from '../../engine/input/errors.js';
import { checkKeys, nameKey } from '../../engine/input/names.js';
import { readChoice, readNumber } from '../../engine/input/settings.js';
import { MIXES, type Mix, TRAINEES, type Trainee } from '../../formats/constants.js';
import type { CurvePoint, Recipe } from '../../formats/results.js';
import { digestIn, readHeading } from '../../formats/weights.js';
import { isOccupied } from '../../host/files/outputs.js';
import { type FileUse, reading } from '../../host/files/uses.js';
import { canonicalPath } from '../../host/plugins/entrants.js';
import { ruleSetsOf } from '../../learn/train/mixes.js';
import { STUDENTS } from '../../learn/train/students.js';
import type { TrainingPlan } from '../../learn/train/trainer.js';
import { RUN_KEYS, type RunOptions, type RunPlan } from '../../run/plan.js';
import { type Entrant, storedEntrant } from '../../sim/batch.js';
import { FROM_NOTHING, TRAINED_PLAYER } from '../../sim/flags.js';
import { refusalIn } from '../../sim/refusal.js';
import { namesRules, type RuleOptions, readDeals, rulesFor } from '../setup.js';

export interface TrainingOptions extends Omit<RunOptions, 'inProcess'>, RuleOptions {
  /** Whose weights to learn. Default: the player of `from`, of the checkpoint or of the weights to replace, or else `grandmaster`. */
  for?: Trainee;
  /** The file to write, for that player's option `weights`. */
  weights: string;
  /** Rounded up to whole steps: of 512, or 128 for `champion`. Default 500,000. */
  games?: number;
  /** `self`, `past`, or text as for `--a`. Each entry gets an equal share of the games. */
  against?: readonly string[];
  /** The fixed opponents of the learning curve. Default: `greedy` and `random`. */
  measure?: readonly string[];
  /** In place of one rule set: the four `presets` of Prší, `random` options, or for `grandmaster` the whole `family`, or the `further` rules. */
  mix?: Mix;
  /** A weights file to start from, the player's name for its shipped weights, or `nothing`. Default: the shipped ones, or `nothing` for `champion`. */
  from?: string;
  /** The learning rate at the start. It falls evenly to zero. Default: 0.0005, or 0.002 for `champion`. */
  rate?: number;
  onCurve?: (point: CurvePoint) => void;
}

const KEYS = ['for', 'weights', 'games', 'against', 'measure', 'mix', 'from', 'rate'];
const RUNNING_KEYS = RUN_KEYS.filter((key) => key !== 'inProcess' && key !== 'queue');
const DEFAULT_GAMES = 500_000;
const DEFAULT_OPPONENTS = ['self', 'past', 'greedy', 'random'];
const DEFAULT_YARDSTICKS = ['greedy', 'random'];
const MAX_NAMED = 64;

const SETUPS = { champion: championSetup, grandmaster: grandmasterSetup };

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
  if (namesRules({ preset, rules })) {
    throw new InputError('a mix chooses the rules itself. Drop either the mix or the rules.');
  }
  return readChoice('mix', MIXES, mix);
}

const asTrainee = (name: string): Trainee | undefined => TRAINEES.find((trainee) => trainee === name);
const ownerOf = (path: string): string => readHeading(readWeights(path, readHeading), path).trainee;

/** A command that is repeated trains whom it did before. */
function readTrainee({ for: named, from = FROM_NOTHING, weights }: TrainingOptions, run: RunPlan): Trainee {
  const owner = asTrainee(isWord(from) ? nameKey(from) : ownerOf(from));
  const earlier = run.checkpoint?.saved?.identity.for ?? (isOccupied(weights) ? ownerOf(weights) : undefined);
  const trainee = readChoice('for', TRAINEES, named ?? owner ?? earlier ?? TRAINED_PLAYER);
  if (owner && owner !== trainee)
    throw new InputError(
      `${trainee} cannot start from the weights of ${owner}, which has another network. To train ${owner}, drop --for.`,
    );
  return trainee;
}

const isLearner = (name: string): name is 'self' | 'past' => name === 'self' || name === 'past';

/** A margin of 3 points as soon as a run is long enough to learn, and of 1 for the small gains of a long one. */
const testGamesFor = (games: number): number =>
  Math.round(Math.max(50, Math.min(1000, games / 10), Math.min(10_000, games / 100)));

/** `inputs` are the strategies to find: the opponents other than the learner, then the yardsticks. */
export function setUpTraining(options: TrainingOptions) {
  checkKeys(options, [...KEYS, 'preset', 'rules', 'onCurve', ...RUNNING_KEYS]);
  const files = filesOf(options);
  const rules = readRulesOrMix(options);
  const inputs: string[] = [];
  const indexFor = (name: string): number => inputs.push(name) - 1;
  const opponents = readNames('against', options.against ?? DEFAULT_OPPONENTS).map((name) => {
    const key = nameKey(name);
    return isLearner(key) ? key : indexFor(name);
  });
  const yardsticks = readNames('measure', options.measure ?? DEFAULT_YARDSTICKS).map(indexFor);
  const planFor = (lineup: Entrant[], run: RunPlan): { plan: TrainingPlan; recipe: Recipe } => {
    const { seed } = run;
    const trainee = readTrainee(options, run);
    const setup = SETUPS[trainee];
    const ruleSets = ruleSetsOf(rules, seed);
    // In a mix, an opponent plays those that it can.
    const isUnplayable = ruleSets.every((one) => refusalIn(lineup, one));
    const refusal = setup.refusalOf?.(ruleSets) ?? (isUnplayable && refusalIn(lineup, ruleSets[0]));
    if (refusal) throw new InputError(refusal);
    const { stepGames } = STUDENTS[trainee];
    const games = stepGames * readDeals(options.games ?? DEFAULT_GAMES, stepGames);
    const rate = readNumber('rate', { min: 0.000_001, max: 0.1 }, options.rate ?? setup.rate);
    const named = opponents.map((one) => (typeof one === 'string' ? one : storedEntrant(lineup[one])));
    const recipe = { for: trainee, rules, opponents: named, games, rate };
    const tests = { yardsticks, testGames: testGamesFor(games) };
    const isForfeiting = run.policy.onFault === 'forfeit';
    const plan = { trainee, seed, rules, lineup, games, rate, opponents, ...tests, isForfeiting };
    const start = options.from ?? setup.from;
    if (nameKey(start) === FROM_NOTHING) return { plan, recipe };
    const bytes = isWord(start) ? setup.shipped(ruleSets[0]) : readWeights(start, setup.open);
    const from = { file: isWord(start) ? trainee : canonicalPath(start), hash: digestIn(bytes) };
    return { plan: { ...plan, start: setup.open(bytes).network.weights }, recipe: { ...recipe, from } };
  };
  return { inputs, files, planFor };
}
