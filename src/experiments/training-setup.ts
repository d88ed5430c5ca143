// What `train` is asked for, checked.
import { readWeights, shippedWeights } from '../../strategies/champion/weight-files.js';
import { isWider } from '../engine/rules.js';
import { type FileUse, reading, writing } from '../files/uses.js';
import { MIXES, type Mix } from '../formats/constants.js';
import type { CurvePoint, Recipe } from '../formats/results.js';
import { digestIn } from '../formats/weights.js';
import { InputError } from '../input/errors.js';
import { checkKeys, nameKey } from '../input/names.js';
import { readChoice, readNumber } from '../input/settings.js';
import { openWeights } from '../network/weights.js';
import { canonicalPath } from '../plugins/entrants.js';
import type { RunOptions } from '../run/plan.js';
import { type Entrant, storedEntrant } from '../sim/batch.js';
import { DEFAULT_RATE } from '../sim/flags.js';
import { ruleSetsOf } from '../train/mixes.js';
import { STEP_GAMES, type TrainingPlan } from '../train/trainer.js';
import { type RuleOptions, readDeals, rulesFor } from './setup.js';

export interface TrainingOptions extends Omit<RunOptions, 'inProcess' | 'onFault'>, RuleOptions {
  /** The file to write, for `champion:weights=FILE`. */
  weights: string;
  /** Rounded up to whole steps of 128. Default 500,000. */
  games?: number;
  /** `self`, `past`, or text as for `--a`. Each entry gets an equal share of the games. */
  against?: readonly string[];
  /** The fixed opponents of the learning curve. Default: `greedy` and `random`. */
  measure?: readonly string[];
  /** In place of one rule set: the four presets with two players, or random rule sets and tables. */
  mix?: Mix;
  /** A weights file to start from, or `champion` for the shipped weights. Default: from nothing. */
  from?: string;
  /** The learning rate at the start. It falls evenly to zero. Default 0.002. */
  rate?: number;
  onCurve?: (point: CurvePoint) => void;
}

const KEYS = ['weights', 'games', 'against', 'measure', 'mix', 'from', 'rate', 'preset', 'rules', 'onCurve'];
const RUNNING_KEYS = ['seed', 'threads', 'checkpoint', 'moveTimeout', 'kernel', 'signal', 'onProgress'];
const DEFAULT_GAMES = 500_000;
const DEFAULT_OPPONENTS = ['self', 'past', 'greedy', 'random'];
const DEFAULT_YARDSTICKS = ['greedy', 'random'];
const MAX_NAMED = 64;

function filesOf({ weights, from }: TrainingOptions): FileUse[] {
  if (typeof weights !== 'string')
    throw new InputError('name the weights file to write, as in --weights mine.weights.');
  const start = from !== undefined && nameKey(from) !== 'champion' ? from : undefined;
  return [...writing('the weights', weights), ...reading('the weights to start from', start)];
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

const isLearner = (name: string): name is 'self' | 'past' => name === 'self' || name === 'past';

interface TrainingSetup {
  /** The strategies to find: the opponents other than the learner, then the yardsticks. */
  inputs: string[];
  files: FileUse[];
  planFor(lineup: Entrant[], seed: string): { plan: TrainingPlan; recipe: Recipe };
}

export function setUpTraining(options: TrainingOptions): TrainingSetup {
  checkKeys(options, [...KEYS, ...RUNNING_KEYS]);
  const files = filesOf(options);
  const rules = readRulesOrMix(options);
  if (typeof rules !== 'string' && isWider(rules))
    throw new InputError(
      'train makes weights for champion, whose network cannot learn the rules cards and several. mcts plays any rules.',
    );
  const games = STEP_GAMES * readDeals(options.games ?? DEFAULT_GAMES, STEP_GAMES);
  const rate = readNumber('rate', { min: 0.000_001, max: 0.1 }, options.rate ?? DEFAULT_RATE);
  const inputs: string[] = [];
  const indexFor = (name: string): number => inputs.push(name) - 1;
  const opponents = readNames('against', options.against ?? DEFAULT_OPPONENTS).map((name) => {
    const key = nameKey(name);
    return isLearner(key) ? key : indexFor(name);
  });
  const yardsticks = readNames('measure', options.measure ?? DEFAULT_YARDSTICKS).map(indexFor);
  // The curve stays a small share of a run.
  const testGames = Math.min(2000, Math.max(50, Math.round(games / 1000)));
  const planFor: TrainingSetup['planFor'] = (lineup, seed) => {
    const plan = { seed, rules, lineup, games, rate, opponents, yardsticks, testGames };
    const named = opponents.map((one) => (typeof one === 'string' ? one : storedEntrant(lineup[one])));
    const recipe = { rules, opponents: named, games, rate };
    if (options.from === undefined) return { plan, recipe };
    const isShipped = nameKey(options.from) === 'champion';
    const bytes = isShipped ? shippedWeights(ruleSetsOf(rules, seed)[0]) : readWeights(options.from);
    const from = { file: isShipped ? 'champion' : canonicalPath(options.from), hash: digestIn(bytes) };
    return { plan: { ...plan, start: openWeights(bytes).network.weights }, recipe: { ...recipe, from } };
  };
  return { inputs, files, planFor };
}
