// Making a player of a strategy, and asking it for a move.
import type { GameState } from '../engine/game-state.js';
import { InputError, within } from '../engine/input/errors.js';
import { checkKeys } from '../engine/input/names.js';
import {
  defaultsOf,
  readValues,
  type Settings,
  type Values,
  type ValuesOf,
} from '../engine/input/settings.js';
import type { Move } from '../engine/moves.js';
import { describeValue } from '../engine/notation.js';
import type { Rng } from '../engine/rng.js';
import { type Rules, resolveRules } from '../engine/rules.js';
import type { View } from '../engine/view.js';
import type { FaultKind } from '../formats/constants.js';
import type { Context, Player, Strategy } from './contract.js';
import { validateStrategy } from './validate.js';

/** A strategy's fault that our own code has recognised. The message is the rest of a sentence about it. */
export class FaultError extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
  ) {
    super(message);
  }
}

/** Of an external bot that has never got as far as a game. To forfeit and start it again would be in vain. */
export class StartError extends FaultError {}

export function illegalMove(move: unknown): FaultError {
  if (move instanceof Promise) {
    // Its rejection would otherwise take the thread down before this fault is reported.
    move.catch(() => {});
    return new FaultError('illegal-move', 'returned a promise, but choose must not be async');
  }
  const what = move === undefined ? 'returned nothing' : `made an illegal move: ${describeValue(move)}`;
  return new FaultError('illegal-move', what);
}

/** The player's move, which is legal. Throws what the player throws. */
export function askPlayer(player: Player, game: GameState, view: View): Move {
  const move = player.choose(view);
  if (!game.isLegal(move)) throw illegalMove(move);
  return move;
}

/** Calls `newGame` as part of a game's first move, so that no caller can forget it and other players pay nothing. */
function announcingGames(player: Player): Player {
  let lastView: View | undefined;
  let lastSerial = 0;
  let isAnnounced = false;
  const readyFor = (view: View): Player => {
    if ((view !== lastView || view.serial !== lastSerial) && !isAnnounced) player.newGame?.();
    lastView = view;
    lastSerial = view.serial;
    isAnnounced = false;
    return player;
  };
  return {
    newGame(): void {
      player.newGame?.();
      isAnnounced = true;
    },
    choose: (view) => readyFor(view).choose(view),
    analyse: player.analyse && ((view) => readyFor(view).analyse?.(view) ?? []),
    close: () => player.close?.(),
    caveat: player.caveat,
  };
}

/** `createPlayer` for a context that has been checked already. */
export function playerOf(strategy: Strategy, context: Context<Values>): Player {
  const player = strategy.create({ ...context, options: Object.freeze({ ...context.options }) });
  if (typeof player?.choose !== 'function') {
    throw new FaultError('error', 'has a create that did not return an object with a choose function');
  }
  return player.newGame ? announcingGames(player) : player;
}

export interface PlayerSetup<Options extends Settings> {
  rules: Partial<Rules>;
  rng: Rng;
  /** Those that are left out keep their defaults. */
  options?: Partial<ValuesOf<Options>>;
  /** For a trained strategy: the bytes of a weights file. */
  weights?: Uint8Array;
}

/** A player of a strategy, for one seat. It notices by itself when a new game starts. */
export function createPlayer<Options extends Settings>(
  strategy: Strategy<Options>,
  setup: PlayerSetup<Options>,
): Player {
  if (typeof strategy === 'string')
    throw new InputError(`import the strategy from 'prsi-sim/strategies/${strategy}', and pass that.`);
  const checked = validateStrategy(strategy);
  checkKeys(setup, ['rules', 'rng', 'options', 'weights']);
  const { rules, rng, options = {}, weights } = setup;
  if (rules === undefined || typeof rng?.below !== 'function') {
    throw new InputError(
      "a player needs rules and an rng, as in { rules: game.rules, rng: createRng('1') }.",
    );
  }
  if (typeof options !== 'object' || options === null)
    throw new InputError('options must be an object, as in { iterations: 100 }.');
  const settings = checked.options ?? {};
  const given = within(checked.name, () => readValues('option', settings, Object.entries(options)));
  return playerOf(checked, {
    rules: resolveRules(rules),
    rng,
    options: { ...defaultsOf(settings), ...given },
    weights,
  });
}
