import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { CLI, ROOT } from '../command.js';
import type { Section } from '../section.js';

export default {
  title: 'the vector environment against greedy, on one thread (needs python3 with Gymnasium)',
  isOptIn: true,
  *measure() {
    const env = { ...process.env, PRSI_SIM: CLI, PYTHONPATH: join(ROOT, 'python') };
    const output = execFileSync('python3', [join(ROOT, 'bench/environment.py')], { env, encoding: 'utf8' });
    const { single, ...vectors }: Record<string, number> = JSON.parse(output);
    const baseline = { name: 'the single environment', value: single };
    for (const [name, value] of Object.entries(vectors))
      yield { name, value, unit: 'steps/s', baseline, target: '≥ 50, or 300,000 steps/s' };
  },
} satisfies Section;
