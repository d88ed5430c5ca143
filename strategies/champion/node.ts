// The champion under Node, where it reads its own weights.
import champion from './index.js';
import { readWeights, shippedWeights } from './weight-files.js';

export default {
  ...champion,
  create(context) {
    const { rules, options, weights } = context;
    if (weights !== undefined) return champion.create(context);
    if (options.weights !== '')
      return champion.create({
        ...context,
        options: { ...options, weights: '' },
        weights: readWeights(options.weights),
      });
    return champion.create({
      ...context,
      options: { ...options, anyRules: true },
      weights: shippedWeights(rules),
    });
  },
} satisfies typeof champion;
