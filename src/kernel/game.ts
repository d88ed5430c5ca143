import type { GameLists, GameState } from '../engine/game-state.js';
import { MAX_PLAYERS, type Rules } from '../engine/rules.js';
import { Talon } from '../engine/talon.js';
import * as layout from './layout.js';

/** The fields, a word each, in the order of `State` in assembly/state.ts. */
const GAME_NUMBERS = [
  'seat',
  'hand',
  'playable',
  'pass',
  'owed',
  'drawn',
  'direction',
  'turns',
  'lastPlay',
  'pileSize',
  'pileSet',
  'idleSeats',
  'goneSeats',
  'finishers',
  'seatsLeft',
  'winner',
  'run',
  'runDebt',
];
const TALON_NUMBERS = ['size', 'packCount'];
const FLIPPED = GAME_NUMBERS.length + TALON_NUMBERS.length;
const OVER = FLIPPED + 1;

/**
 * Gives a maker of games that have no memory of their own: every field and list is where layout.ts says.
 * It needs `useDefineForClassFields` off, or a field's definition would hide its accessor.
 */
export function gamesIn<G extends GameState>(
  buffer: ArrayBuffer,
  Base: new (rules: Rules, lists: Partial<GameLists>) => G,
): (rules: Rules) => G {
  const fields = new Int32Array(buffer, layout.FIELDS, OVER + 1);
  const number = (at: number): PropertyDescriptor => ({
    get: () => fields[at],
    set: (value: number) => {
      fields[at] = value;
    },
  });
  const truth = (at: number): PropertyDescriptor => ({ ...number(at), get: () => fields[at] !== 0 });

  class TalonInMemory extends Talon {}
  for (const [at, name] of TALON_NUMBERS.entries())
    Object.defineProperty(TalonInMemory.prototype, name, number(GAME_NUMBERS.length + at));
  Object.defineProperty(TalonInMemory.prototype, 'flipped', truth(FLIPPED));

  class GameInMemory extends (Base as typeof GameState) {}
  for (const [at, name] of GAME_NUMBERS.entries())
    Object.defineProperty(GameInMemory.prototype, name, number(at));
  Object.defineProperty(GameInMemory.prototype, 'over', truth(OVER));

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
    }) as G;
}
