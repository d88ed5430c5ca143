// A strategy that plays its cards at random. Each `id` and rule set has luck of its own, so that equals do not tie every deal.
import { defineStrategy } from 'prsi-sim/core';

/** With two players, neither rule changes a game that ends in time. So all these variants are equal too. */
export const equalRules = (values: number): Record<string, string> => ({
  maxTurns: `1000..${999 + values}`,
  finish: '',
});

export default defineStrategy({
  name: 'equal',
  options: {
    id: { default: 0, min: 0, max: 99, integer: true },
    /** Where it throws games away, by drawing when it need not. */
    dull: { default: 'never', choices: ['never', 'always', 'in one variant'] },
  },
  create({ rules: { maxTurns, finish }, rng, options: { id, dull } }) {
    const isDull = dull === 'always' || (dull !== 'never' && maxTurns === 1001 && finish === 'places');
    const mixed = (bits: number): number => Math.imul(bits ^ (bits >>> 15), 0x85eb_ca6b);
    const salt = mixed(200 * maxTurns + 2 * id + Number(finish === 'places'));
    return {
      choose(view) {
        if (view.playable === 0 || (isDull && view.canPass && rng.below(5) === 0)) return view.pass;
        const moves = view.legalMoves().filter((move) => move !== view.pass);
        return moves[(mixed(mixed(salt ^ rng.below(2 ** 20))) >>> 8) % moves.length];
      },
    };
  },
});
