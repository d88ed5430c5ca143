// A strategy with a known best setting: it is `greedy` there, and blunders more the further it is from it.
import { createPlayer, defineStrategy } from 'prsi-sim/core';
import greedy from 'prsi-sim/strategies/greedy';

export const OPTIMUM = { x: 7, y: -0.4, style: 'sly' };

export default defineStrategy({
  name: 'planted',
  options: {
    x: { default: 2, min: 0, max: 10 },
    y: { default: 0.5, min: -1, max: 1 },
    style: { default: 'bold', choices: ['bold', 'sly', 'shy'] },
  },
  create({ rules, rng, options: { x, y, style } }) {
    const base = createPlayer(greedy, { rules, rng });
    const distance = ((x - OPTIMUM.x) / 10) ** 2 + ((y - OPTIMUM.y) / 2) ** 2;
    const blunders = 1000 * (distance + (style === OPTIMUM.style ? 0 : 0.05));
    return {
      choose: (view) =>
        view.playable !== 0 && view.canPass && rng.below(1000) < blunders ? view.pass : base.choose(view),
    };
  },
});
