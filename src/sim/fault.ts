// A strategy's fault as plain data, because errors lose their fields between threads.
import type { Card } from '../engine/cards.js';
import type { Game } from '../engine/game.js';
import { quote } from '../engine/input/errors.js';
import type { Move } from '../engine/moves.js';
import { moveText } from '../engine/notation.js';
import { positionText } from '../engine/position-text.js';
import type { FaultKind } from '../formats/constants.js';
import { FaultError } from '../strategy/player.js';

/** A turn of a run, with all that is needed to set it up again without any strategy. */
export interface Moment {
  game: number;
  /** The game of a series; otherwise 0. */
  round: number;
  handSizes?: readonly number[];
  /** For a table with a scripted talon: the cards in the order in which they were dealt and drawn. */
  cards?: readonly Card[];
  /** The moves before it. */
  moves: Move[];
}

/** What a player was asked, in notation. */
export interface Question {
  position: string;
  legalMoves: string[];
}

export const questionIn = (game: Game): Question => ({
  position: positionText(game),
  legalMoves: game.legalMoves().map(moveText),
});

export interface Fault {
  kind: FaultKind;
  /** The index into the lineup. */
  player: number;
  /** The strategy's label, if it need not be in the lineup. */
  culprit?: string;
  /** What the strategy did, as the rest of a sentence about it. */
  what: string;
  stackLine?: string;
  /** The strategy refused its options or a file, which is the user's mistake. */
  isInputError?: boolean;
  /** It failed while it was loaded or created. */
  isInSetUp?: boolean;
  /** The turn of a batch at which it failed. */
  moment?: Moment;
  /** The game of a training run in which it hung or took its thread down. */
  trainingGame?: number;
  question?: Question;
  /** The turn, in words. */
  where?: string;
}

/** A player forfeits at its first turn from `turn` on. */
export interface Forfeit {
  player: number;
  game: number;
  round: number;
  turn: number;
  kind: FaultKind;
}

const MAX_TEXT = 1000;

/** The topmost frame that belongs to the plugin. */
export function stackLineOf(error: Error): string | undefined {
  const ownCode = new URL('..', import.meta.url).href;
  return String(error.stack)
    .split('\n')
    .map((line) => line.trim())
    .find(
      (line) =>
        /^at .*:\d+\)?$/.test(line) &&
        !line.includes(ownCode) &&
        !/node:|node_modules.(jiti|piscina)/.test(line),
    );
}

/** Explains whatever a strategy threw, `null` included. */
export function faultOf(thrown: unknown, player: number): Fault {
  if (!(thrown instanceof Error)) return { kind: 'error', player, what: `threw ${quote(thrown, MAX_TEXT)}` };
  const stackLine = stackLineOf(thrown);
  const message = String(thrown.message).slice(0, MAX_TEXT);
  if (thrown instanceof FaultError) return { kind: thrown.kind, player, what: thrown.message, stackLine };
  const isInputError = thrown.name === 'InputError';
  return {
    kind: 'error',
    player,
    what: isInputError ? message : `threw ${thrown.name}: ${message}`,
    stackLine,
    isInputError,
  };
}

export const setUpFault = (thrown: unknown, player: number): Fault => ({
  ...faultOf(thrown, player),
  isInSetUp: true,
});
