// The champion under Node, where it reads its own weights.

import { readWeights } from '../lib/weight-files.js';
import champion from './index.js';
import { openWeights } from './network/weights.js';
import { shippedWeights } from './shipped.js';

const GENERAL = 'plays its general network, which is weaker than the one that it has for the presets';

export default {
  ...champion,
  create(context) {
    const { rules, options, weights } = context;
    if (weights !== undefined) return champion.create(context);
    if (options.weights !== '')
      return champion.create({
        ...context,
        options: { ...options, weights: '' },
        weights: readWeights(options.weights, openWeights),
      });
    const shipped = shippedWeights(rules);
    const player = champion.create({ ...context, options: { ...options, anyRules: true }, weights: shipped });
    return { ...player, caveat: openWeights(shipped).rules === 'any' ? GENERAL : undefined };
  },
} satisfies typeof champion;
