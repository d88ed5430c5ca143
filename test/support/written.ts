import { moveText, parseMove, parsePosition } from 'prsi-sim';
import { expect } from 'vitest';
import { seatsOf } from './reference-play.js';

/** What the player to move sees after those moves. An over stands for its four moves. */
export function after(rules, position, moves) {
  const game = parsePosition(position, rules);
  for (const move of moves.match(/\S+/g) ?? []) game.play(parseMove(move));
  const { seat, owed, stopped, direction, run, runDebt, turns } = game.view;
  const legal = [...new Set(game.legalMoves().map((move) => moveText(move).replace(/:./, '')))].join(' ');
  const held = seatsOf(game).map((at) => game.view.cardsHeld(at));
  return { seat, owed, stopped, direction, run, runDebt, turns, legal, held, winner: game.winner };
}

export const holds = (_, rules, position, moves, expected) =>
  expect(after(rules, position, moves)).toMatchObject(expected);
