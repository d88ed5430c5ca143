import { InputError } from '../engine/input/errors.js';
import { checkKeys } from '../engine/input/names.js';
import { readChoice, readNumber, readValue, type Settings, type Values } from '../engine/input/settings.js';
import type { Move } from '../engine/moves.js';
import { describeValue } from '../engine/notation.js';
import type { Rng } from '../engine/rng.js';
import type { View } from '../engine/view.js';
import type { Player, Strategy } from '../strategy/contract.js';
import { BASELINES, hasKernel, sharedKernel } from './kernel.js';
import { MAX_ROOT_MOVES, ROOT_MOVES, ROOT_WINS } from './layout.js';

const MAX_SAMPLED = 1e9;

export interface PlayoutOptions {
  /** How many worlds to sample. Every move is tried once on each. */
  worlds: number;
  rng: Rng;
  /** Who plays on, in every seat. Default: `greedy`. */
  baseline?: keyof typeof BASELINES;
}

/** For each of `moves`, the number of sampled worlds in which the player to move goes on to win. */
export function countWins(view: View, moves: readonly Move[], options: PlayoutOptions): number[] {
  checkKeys(options, ['worlds', 'rng', 'baseline']);
  const count = readNumber('worlds', { min: 0, max: MAX_SAMPLED, integer: true }, options.worlds);
  const names = Object.keys(BASELINES) as (keyof typeof BASELINES)[];
  const baseline =
    options.baseline === undefined ? 'greedy' : readChoice('baseline', names, options.baseline);
  if (typeof options.rng?.fraction !== 'function')
    throw new InputError('countWins needs the rng that create receives.');
  if (!(moves?.length <= MAX_ROOT_MOVES))
    throw new InputError(`countWins takes a list of at most ${MAX_ROOT_MOVES} moves.`);
  if (moves.length === 0) return [];
  const kernel = sharedKernel();
  const world = kernel.setPosition(view, options.rng);
  const illegal = moves.findIndex((move) => !world.isLegal(move));
  if (illegal >= 0)
    throw new InputError(`countWins cannot try ${describeValue(moves[illegal])}, which is not legal here.`);
  const { words, call } = kernel;
  words.set(moves, ROOT_MOVES / 4);
  words.fill(0, ROOT_WINS / 4, ROOT_WINS / 4 + moves.length);
  call.countWins(moves.length, count, BASELINES[baseline]);
  return Array.from(words.subarray(ROOT_WINS / 4, ROOT_WINS / 4 + moves.length));
}

function areValid(options: Values, settings: Settings = {}): boolean {
  try {
    return Object.keys(settings).every(
      (name) => readValue(name, settings[name], options[name]) === options[name],
    );
  } catch {
    return false;
  }
}

/** The built-in `mc` or `mcts`, with the very same decisions made in the kernel. */
export function searchingInKernel(search: Strategy): Strategy {
  return {
    ...search,
    create(context): Player {
      const player = search.create(context);
      // A plugin that calls `create` itself may leave options out, which only the TypeScript can imitate.
      if (!hasKernel() || !areValid(context.options, search.options)) return player;
      return {
        ...player,
        choose(view): Move {
          if (view.playable === 0) return view.pass;
          const kernel = sharedKernel();
          kernel.setPosition(view, context.rng);
          kernel.setEntrant(0, search.name, context.options);
          return kernel.call.chooseMove();
        },
      };
    },
  };
}
