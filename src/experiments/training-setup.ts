import { resolve } from 'node:path';
import { shippedWeights } from '../../strategies/champion/node.js';
import { checkWritable } from '../files/files.js';
import { InputError } from '../input/errors.js';
import { nameKey } from '../input/names.js';
import { readChoice, readNumber } from '../input/settings.js';
import { readWeights } from '../network/weights.js';
import { canonicalPath, filesOf } from '../plugins/entrants.js';
import { checkKeys } from '../run/run-options.js';
import type { Session } from '../run/session.js';
import type { Entrant } from '../sim/batch.js';
import { DEFAULT_RATE, MIXES, type Opponent, type Recipe } from '../sim/recipe.js';
import { type Plan, ruleSetsOf, STEP_GAMES } from '../train/plan.js';
import { readDeals, rulesFor } from './setup.js';
import type { TrainingOptions } from './train.js';

const KEYS = ['weights', 'games', 'against', 'measure', 'mix', 'from', 'rate', 'preset', 'rules', 'onCurve'];
const RUN_KEYS = ['seed', 'threads', 'checkpoint', 'moveTimeout', 'signal', 'onProgress'];
const DEFAULT_GAMES = 500_000;
const DEFAULT_OPPONENTS = ['self', 'past', 'greedy', 'random'];
const DEFAULT_YARDSTICKS = ['greedy', 'random'];
const MAX_NAMED = 64;

export function checkTrainingOptions(options: TrainingOptions): void {
  checkKeys(options, KEYS, RUN_KEYS);
  const { weights, from, checkpoint } = options;
  if (typeof weights !== 'string')
    throw new InputError('name the weights file to write, as in --weights mine.weights.');
  if ([from, checkpoint].some((other) => other !== undefined && resolve(other) === resolve(weights))) {
    throw new InputError(`${weights} is named for two purposes. Give the new weights a file of their own.`);
  }
  checkWritable('the weights to', weights);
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

function readTable({ mix, preset, rules }: TrainingOptions): Plan['rules'] {
  if (mix === undefined) return rulesFor(1, { preset, rules });
  if (preset !== undefined || Object.keys(rules ?? {}).length > 0) {
    throw new InputError('a mix chooses the rules itself. Drop either the mix or the rules.');
  }
  return readChoice('mix', MIXES, mix);
}

/** Checks and resolves all that the user asked for. */
export async function setUpTraining(
  options: TrainingOptions,
  session: Session,
): Promise<{ plan: Plan; recipe: Recipe; start?: Float32Array }> {
  const rules = readTable(options);
  const games = STEP_GAMES * readDeals(options.games ?? DEFAULT_GAMES, STEP_GAMES);
  const rate = readNumber('rate', { min: 0.000_001, max: 0.1 }, options.rate ?? DEFAULT_RATE);
  const opponents: Opponent[] = [];
  for (const name of readNames('against', options.against ?? DEFAULT_OPPONENTS)) {
    const key = nameKey(name);
    opponents.push(key === 'self' || key === 'past' ? key : (await session.enter(name)).entrant);
  }
  const yardsticks: Entrant[] = [];
  for (const name of readNames('measure', options.measure ?? DEFAULT_YARDSTICKS)) {
    yardsticks.push((await session.enter(name)).entrant);
  }
  const needed = [...opponents, ...yardsticks].flatMap((one) =>
    typeof one === 'string' ? [] : filesOf(one),
  );
  if (needed.some((file) => resolve(file) === resolve(options.weights))) {
    throw new InputError(`an opponent needs ${options.weights}. Give the new weights a file of their own.`);
  }
  const plan = { seed: session.seed, rules, opponents, yardsticks, moveTimeout: session.policy.moveTimeout };
  const recipe = { rules, opponents, games, rate };
  if (options.from === undefined) return { plan, recipe };
  const isShipped = nameKey(options.from) === 'champion';
  const { values, digest } = readWeights(isShipped ? shippedWeights(ruleSetsOf(plan)[0]) : options.from);
  const from = { file: isShipped ? 'champion' : canonicalPath(options.from), hash: digest };
  return { plan, recipe: { ...recipe, from }, start: values };
}
