import { tuneStrategy } from 'prsi-sim';
import planted, { OPTIMUM } from '../planted.js';
import type { Section } from '../section.js';

const SEEDS = ['1', '2', '3'];

export default {
  title: 'tune strategy on a planted optimum, with the default budget',
  isOptIn: true,
  async *measure() {
    for (const seed of SEEDS) {
      const { tuned, confirmation } = await tuneStrategy({ strategy: planted, seed });
      for (const option of ['x', 'y'] as const) {
        const baseline = { name: 'the optimum', value: OPTIMUM[option] };
        yield { name: `seed ${seed}: ${option}`, value: Number(tuned.options[option]), unit: '', baseline };
      }
      yield {
        name: `seed ${seed}: style ${tuned.options.style}`,
        value: 100 * (confirmation?.tuned.value ?? Number.NaN),
        unit: '% won',
        baseline: { name: `the optimum, style ${OPTIMUM.style}`, value: 50 },
      };
    }
  },
} satisfies Section;
