// The grandmaster under Node, where it reads its own weights.
import { openWeights } from '../../src/learn/network/weights.js';
import { readWeights } from '../lib/weight-files.js';
import grandmaster from './index.js';
import { shippedWeights } from './shipped.js';

export default {
  ...grandmaster,
  create(context) {
    const { options } = context;
    if (context.weights !== undefined) return grandmaster.create(context);
    const weights =
      options.weights === '' ? shippedWeights(context.rules) : readWeights(options.weights, openWeights);
    return grandmaster.create({ ...context, options: { ...options, weights: '' }, weights });
  },
} satisfies typeof grandmaster;
