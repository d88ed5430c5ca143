import fc from 'fast-check';
import { createRng, Game, isPlay } from 'prsi-sim';
import { anyScenario } from './arbitraries.js';

/** Calls `check` at every turn of random games under random rules. `start` makes its state for one game. */
export function atEveryTurn(start, { runs = 150, changes = {} } = {}) {
  const property = fc.property(anyScenario, ({ rules, handSizes, seed, passChance }) => {
    const game = new Game({ ...rules, ...changes }).deal(seed, 0, changes.players ? undefined : handSizes);
    const rng = createRng(seed);
    const check = start(game, rng);
    while (!game.over) {
      check();
      const moves = game.legalMoves();
      const plays = moves.filter(isPlay);
      const passes = plays.length === 0 || (game.canPass && rng.fraction() < passChance);
      game.play(passes ? game.pass : plays[rng.below(plays.length)]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: runs });
}
