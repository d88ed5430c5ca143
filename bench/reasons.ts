// Greedy's costly moves, each with what the table says of it.

import { Game } from '../src/engine/game.js';
import { createRng } from '../src/engine/rng.js';
import type { Rules } from '../src/engine/rules.js';
import { loadBuiltIn } from '../src/host/plugins/load.js';
import { type Explanation, explain } from '../src/play/reasons.js';
import { LEAST_LOSS } from '../src/play/review.js';
import { estimatesOf } from '../src/sim/consult.js';
import { createPlayer } from '../src/strategy/player.js';
import greedy from '../strategies/greedy.js';

/** The game is at that move until the next is asked for. */
export async function* costlyMoves(
  rules: Partial<Rules>,
  seed: string,
  count: number,
): AsyncGenerator<[Game, Explanation]> {
  const game = new Game(rules);
  const setup = { rules: game.rules, rng: createRng(seed) };
  const [player, judge] = [
    createPlayer(greedy, setup),
    createPlayer(await loadBuiltIn('grandmaster'), setup),
  ];
  for (let deal = 0, found = 0; found < count; deal++) {
    for (game.deal(seed, deal); !game.over && found < count; ) {
      const move = player.choose(game.view);
      const estimates = estimatesOf(judge, game) ?? [];
      if (estimates.some((one) => one.move === move && estimates[0].chance - one.chance >= LEAST_LOSS)) {
        found++;
        yield [game, explain(game.view, estimates, move)];
      }
      game.play(move);
    }
  }
}
