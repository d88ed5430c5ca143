import { expect, test } from 'vitest';
import { readAims } from '../../dist/src/experiments/tune/aims.js';
import { excess, rankBy } from '../../dist/src/experiments/variants/ranking.js';

test.each([
  ['seat advantage under 0.5 points', { metric: 'seatAdvantage', max: 0.005 }],
  ['First-seat advantage < 1%', { metric: 'seatAdvantage', max: 0.01 }],
  ['20 to 30 turns', { metric: 'meanTurns', min: 20, max: 30 }],
  ['length between 20 and 30 turns', { metric: 'meanTurns', min: 20, max: 30 }],
  ['median length 10-15', { metric: 'medianTurns', min: 10, max: 15 }],
  ['95th percentile at most 60 turns', { metric: 'p95Turns', max: 60 }],
  ['real choices at least 30%', { metric: 'choices', min: 0.3 }],
  ['choices at least 0.3%', { metric: 'choices', min: 0.003 }],
  ['unfinished under 1', { metric: 'unfinished', max: 0.01 }],
  ['skill gap 0.5 to 2', { metric: 'skillGap', min: 0.005, max: 0.02 }],
  ['comebacks 0.2 to 0.7 points', { metric: 'comebacks', min: 0.002, max: 0.007 }],
  ['seat advantage under 0.5', { metric: 'seatAdvantage', max: 0.005 }],
  ['skill gap over 0', { metric: 'skillGap', min: 0 }],
  ['skill gap as large as possible', { metric: 'skillGap', goal: 'largest' }],
  ['About  Five minutes', { metric: 'minutes', min: 4, max: 6, about: 5 }],
  ['a game lasts about 5 min', { metric: 'minutes', min: 4, max: 6, about: 5 }],
  ['games last a minute', { metric: 'minutes', min: 0.8, max: 1.2, about: 1 }],
  ['4 to 6 minutes', { metric: 'minutes', min: 4, max: 6 }],
  ['between 4 minutes and six minutes', { metric: 'minutes', min: 4, max: 6 }],
  ['under 10min', { metric: 'minutes', max: 10 }],
  ['minutes min', { metric: 'minutes', goal: 'smallest' }],
  ['p95 min', { metric: 'p95Turns', goal: 'smallest' }],
  ['about 25 turns', { metric: 'meanTurns', min: 20, max: 30, about: 25 }],
  ['choices about 0.5%', { metric: 'choices', min: 0.004, max: 0.006, about: 0.005 }],
  ['fair in last places', { metric: 'lastSeatSpread', max: 0.02 }],
  ['last-place spread under 0.5', { metric: 'lastSeatSpread', max: 0.005 }],
  ['skill gap in last places over 5', { metric: 'lastSkillGap', min: 0.05 }],
  ['maximize comebacks', { metric: 'comebacks', goal: 'largest' }],
  ['unfinished games as few as possible', { metric: 'unfinished', goal: 'smallest' }],
])('"%s" is read, and its text reads back the same', (typed, aim) => {
  const read = readAims(typed);
  expect(read).toEqual([{ ...aim, text: expect.any(String) }]);
  expect(readAims(read[0].text)).toEqual(read);
});

test.each([
  ['fun as large as possible', 'names no metric'],
  ['fair for three and four', '--table-sizes'],
  ['fairness over 2', 'cannot read'],
  ['half a minute', 'cannot read'],
  ['twenty five minutes', 'cannot read'],
  ['median under 5 minutes', 'cannot read'],
  ['last places under 30', 'fair in last places'],
  ['30 to 20 turns', 'cannot read'],
  ['turns under 20 and skill gap over 5', 'cannot read'],
  ['seat advantage under 0,5', 'write a half as 0.5'],
  ['skill gap max, turns min', 'only one aim'],
  ['choices at least 0.3', 'Write "choices>30%" or "choices>0.3%"'],
  ['comebacks 0.2 to 1', 'Write "comebacks=20..100%" or "comebacks=0.2..1%"'],
  ['unfinished<0.01', 'a fraction or percent'],
  ['skill gap over 0.25', 'a fraction or percent'],
  ['', 'state an aim'],
])('"%s" is refused', (typed, message) => {
  expect(() => readAims(typed)).toThrow(message);
});

const reading = (value, margin = 0) => ({ value, interval: [value - margin, value + margin] });

test.each([
  ['at least 3', [10.5]],
  ['under 3', [-2, 2]],
  ['1 to 11', [2, 10.5]],
  ['-3 to 0', [-2]],
  ['under -3', [-10.5]],
  ['over -3', [-2, 2, 10.5]],
])('a seat advantage %s is met by %j', (limit, met) => {
  const [aim] = readAims(`seat advantage ${limit}`);
  const isMet = (points) => excess(aim, { metrics: { seatAdvantage: reading(points / 100) } }, 0) <= 0;
  expect([-10.5, -2, 2, 10.5].filter(isMet)).toEqual(met);
});

test('the largest seat advantage goes by the sign, and the smallest is the fairest', () => {
  const candidates = [-0.1, 0.01, 0.05].map((value) => ({
    value,
    metrics: { seatAdvantage: reading(value) },
  }));
  const bestFor = (goal) => rankBy(readAims(`seat advantage ${goal}`), candidates, 0)[0].value;
  expect(['max', 'min'].map(bestFor)).toEqual([0.05, 0.01]);
});

test('a small seat advantage counts by its size, and doubt can go either way', () => {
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
