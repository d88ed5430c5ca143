import { pacesBothWays, type Trial, turnsOf } from '../pace.js';
import type { Section } from '../section.js';

export default {
  title: 'counting choices and comebacks, ace-first against random',
  async *measure() {
    const trial: Trial = { players: ['ace-first', 'random'] };
    const [measured, [plain]] = await pacesBothWays({ ...trial, measure: true }, trial);
    const baseline = { name: 'plain play', value: plain.turnsPerSecond };
    yield { name: 'measured play', ...turnsOf(measured), baseline, target: '≥ 0.75' };
  },
} satisfies Section;
