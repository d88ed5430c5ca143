import { expect, test } from 'vitest';
import { readAims } from '../../dist/src/experiments/aims.js';
import { excess, rankBy } from '../../dist/src/experiments/ranking.js';

test.each([
  ['seat advantage under 0.5 points', { metric: 'seatAdvantage', max: 0.005 }],
  ['First-seat advantage < 1%', { metric: 'seatAdvantage', max: 0.01 }],
  ['20 to 30 turns', { metric: 'meanTurns', min: 20, max: 30 }],
  ['length between 20 and 30 turns', { metric: 'meanTurns', min: 20, max: 30 }],
  ['median length 10-15', { metric: 'medianTurns', min: 10, max: 15 }],
  ['95th percentile at most 60 turns', { metric: 'p95Turns', max: 60 }],
  ['real choices at least 30%', { metric: 'choices', min: 0.3 }],
  ['skill gap over 0', { metric: 'skillGap', min: 0 }],
  ['skill gap as large as possible', { metric: 'skillGap', goal: 'largest' }],
  ['maximize comebacks', { metric: 'comebacks', goal: 'largest' }],
  ['unfinished games as few as possible', { metric: 'unfinished', goal: 'smallest' }],
])('"%s" is read, and its text reads back the same', (typed, aim) => {
  const read = readAims(typed);
  expect(read).toEqual([{ ...aim, text: expect.any(String) }]);
  expect(readAims(read[0].text)).toEqual(read);
});

test.each([
  ['fun as large as possible', 'names no metric'],
  ['30 to 20 turns', 'cannot read'],
  ['turns under 20 and skill gap over 5', 'cannot read'],
  ['seat advantage under 0,5', 'write a half as 0.5'],
  ['skill gap max, turns min', 'only one aim'],
  ['', 'state an aim'],
])('"%s" is refused', (typed, message) => {
  expect(() => readAims(typed)).toThrow(message);
});

const reading = (value, margin = 0) => ({ value, interval: [value - margin, value + margin] });

test('seat advantage counts by its size, and doubt can go either way', () => {
  const [aim] = readAims('seat advantage under 1');
  const isMet = (value, benefit) =>
    excess(aim, { metrics: { seatAdvantage: reading(value, 0.003) } }, benefit) <= 0;
  expect([1, 0, -1].map((benefit) => isMet(-0.012, benefit))).toEqual([true, false, false]);
  expect([1, 0, -1].map((benefit) => isMet(0.008, benefit))).toEqual([true, true, false]);
});

test('those within the limits come first, by the goal, and then the nearest', () => {
  const candidates = [
    [50, 0.9],
    [25, 0.1],
    [19, 0.5],
    [21, 0.2],
  ].map(([turns, gap]) => ({ turns, metrics: { meanTurns: reading(turns), skillGap: reading(gap) } }));
  const ranked = rankBy(readAims('20 to 30 turns, skill gap max'), candidates, 0);
  expect(ranked.map(({ turns }) => turns)).toEqual([21, 25, 19, 50]);
});
