import { GameState } from '../engine/game-state.js';
import { MAX_PLAYERS, type Rules } from '../engine/rules.js';
import { Talon } from '../engine/talon.js';
import { FLAGS, GAME_FIELDS, TALON_FIELDS } from './fields.js';
import * as layout from './layout.js';

/**
 * Gives a maker of games that have no memory of their own: every field and list is where layout.ts says.
 * It needs `useDefineForClassFields` off, or a field's definition would hide its accessor.
 */
export function gamesIn(buffer: ArrayBuffer): (rules: Rules) => GameState {
  const words = new Int32Array(buffer, layout.FIELDS, GAME_FIELDS.length + TALON_FIELDS.length);
  class GameInMemory extends GameState {}
  class TalonInMemory extends Talon {}
  for (const [at, name] of [...GAME_FIELDS, ...TALON_FIELDS].entries()) {
    Object.defineProperty((at < GAME_FIELDS.length ? GameInMemory : TalonInMemory).prototype, name, {
      get: FLAGS.includes(name) ? () => words[at] !== 0 : () => words[at],
      set: (value: number) => {
        words[at] = value;
      },
    });
  }

  return (rules) =>
    new GameInMemory(rules, {
      hands: new Int32Array(buffer, layout.HANDS, MAX_PLAYERS),
      places: new Int32Array(buffer, layout.PLACES, MAX_PLAYERS),
      pile: new Uint8Array(buffer, layout.PILE, 32),
      talon: new TalonInMemory(
        new Uint8Array(buffer, layout.TALON, 32),
        new Int32Array(buffer, layout.PACKS, 33),
      ),
      history: new Uint16Array(buffer, layout.HISTORY, rules.maxTurns),
    });
}
