import type { Game } from '../../engine/game.js';
import { parsePosition } from '../../engine/position-text.js';
import type { Talon } from '../../engine/talon.js';
import type { Table } from '../../sim/table.js';

/** Where a slot's games come from. */
export interface Start {
  seed: string;
  /** In place of the deal of one game. `turns` have been played in it. */
  position?: { text: string; number: number; turns: number };
}

export const positionIn = ({ position }: Start, number: number): Start['position'] =>
  position?.number === number ? position : undefined;

/** The kernel draws at random from a talon that was not flipped, so the cards are laid where its luck will look. */
function layForLuck(talon: Talon): void {
  const wanted = talon.preview();
  const lying = talon.cards.slice(0, talon.size);
  talon.ordered = false;
  for (const [at, card] of talon.preview().entries()) talon.cards[lying.indexOf(card)] = wanted[at];
}

/** Sets up the game with that number. Each deal fills in what a position leaves open in its own way. */
export function startGame(table: Table, start: Start, number: number): Game {
  const game = table.setUp(start.seed, { game: number, round: 0, moves: [] });
  const position = positionIn(start, number);
  if (!position) return game;
  const deal = Math.floor(number / game.rules.players);
  game.copyFrom(parsePosition(position.text, game.rules, `${start.seed}:${deal}`));
  if (!game.talon.flipped) layForLuck(game.talon);
  return game;
}
