import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { renderReport, runMatch, runSeries, runTournament } from 'prsi-sim';
import { expect, test } from 'vitest';
import { renderChart } from '../../dist/src/report/charts/render.js';
import { wrapped } from '../../dist/src/report/charts/text.js';
import { chartsOf, documentOf } from '../../dist/src/report/present.js';
import { THEME } from '../../dist/src/report/theme.js';
import { ROOT } from '../support/cli.js';
import { EXPERIMENTS, fixture, resultWith } from './results.js';

const dotsIn = ({ spec }) => spec.layer.find(({ mark }) => mark.type === 'point').data.values;
const HERE = { seed: '7', inProcess: true };

test('a chart takes the house style, and the same one gives the same text', async () => {
  const spec = {
    data: { values: [{ a: 1 }] },
    mark: 'circle',
    encoding: { x: { field: 'a', title: 'One\u0001' } },
  };
  const svg = await renderChart(spec);
  expect(svg).toMatch(/^<svg .*prefers-color-scheme:dark.*fill="#17543a".*<\/svg>\n$/);
  expect(svg).toContain('One\ufffd');
  expect(await renderChart(spec)).toBe(svg);
});

test('win rates are drawn in percent, with their intervals', async () => {
  const result = await resultWith('match', 'plain');
  const drawn = dotsIn(chartsOf(result)[0]).map(({ low, value, high }) => [low, value, high]);
  expect(drawn).toEqual(
    result.players.map(({ winRate, interval: [low, high] }) => [100 * low, 100 * winRate, 100 * high]),
  );
});

test('the lengths account for every game, and say what they leave out', async () => {
  const result = await resultWith('match', 'plain');
  const counts = Object.assign(Array(1001).fill(0), { 10: 150, 20: 49, 1000: 1 });
  const { caption, spec } = chartsOf({ ...result, turns: { counts, median: 10, p95: 20, max: 1000 } }).at(-1);
  expect(spec.layer[0].data.values.map(({ share }) => share)).toEqual([75, 24.5]);
  expect(caption).toContain('Not shown: 1 that took 41 to 1,000.');
});

test('wrapping loses no letter, and breaks between options', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'grapheme', maxLength: 120 }),
      fc.integer({ min: 40, max: 300 }),
      (text, width) => {
        expect(wrapped(text, width).join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
      },
    ),
    { seed: 1 },
  );
  expect(wrapped('mcts:iterations=20,trust=0.5 wins 1,234', 150)).toEqual([
    'mcts:iterations=20,',
    'trust=0.5 wins 1,234',
  ]);
});

test("reports have the colours of the table's page", () => {
  const css = readFileSync(join(ROOT, 'src/web/styles/base.css'), 'utf8');
  const shared = [...css.matchAll(/--([\w-]+): light-dark\((#\w+), (#\w+)\)/g)].filter(
    ([, name]) => name in THEME,
  );
  expect(shared.length).toBeGreaterThan(7);
  for (const [, name, light, dark] of shared) expect(THEME[name], name).toEqual([light, dark]);
});

test('an option that is true or false has one value at a time', async () => {
  const result = JSON.parse(fixture('tune-strategy-1.json'));
  result.start.options.pass = false;
  result.generations = [true, false, true, true].map((pass, at) => ({
    games: 100 * (at + 1),
    winRate: 0.5,
    options: { pass },
  }));
  const svg = await renderChart(chartsOf(result).find(({ title }) => title === 'Option pass').spec);
  const lines = [...svg.matchAll(/mark-line[^>]*>(.*?)<\/g>/g)].map(([, path]) => /d="M(.*?)"/.exec(path)[1]);
  expect(lines).toHaveLength(1);
  const points = lines[0].split('L').map((point) => point.split(',').map(Number));
  expect(points.map(([x]) => x)).toEqual(points.map(([x]) => x).sort((a, b) => a - b));
  expect(points.filter(([, y], at) => at > 0 && y !== points[at - 1][1])).toHaveLength(3);
});

test("a sequential test's limits say what they decide, and how often wrongly", async () => {
  const result = await runMatch({ ...HERE, players: ['random', 'greedy'], sprt: { alpha: 0.01, beta: 0.1 } });
  const [{ caption, spec }] = chartsOf(result);
  const limits = spec.layer.flatMap(({ name, data }) => (name ? data.values : []));
  expect(limits.map(({ llr, text }) => [Math.sign(llr), text.replaceAll('\n', ' ')])).toEqual([
    [1, 'Stop: A is better than B.'],
    [-1, 'Stop: A is not better than B by 5 Elo or more.'],
  ]);
  expect(caption).toMatch(/0 Elo or less.*upper limit about 1% .* 5 or more.*lower one about 10% /);
});

test.each([200, 8])(
  'loser-more with at most %i games charts losses, which add up with the undecided',
  async (maxGames) => {
    const players = ['greedy', 'random', 'krejca'];
    const result = await runSeries({ ...HERE, players, series: 'loser-more', count: 300, maxGames });
    const [chart] = chartsOf(result);
    const dots = dotsIn(chart);
    expect([chart.title, result.unfinished > 0]).toEqual(['Series lost', maxGames === 8]);
    expect(dots.reduce((sum, { value }) => sum + value, result.unfinished / 3)).toBeCloseTo(100);
    expect(dots.every(({ low, value, high }) => low < value && value < high)).toBe(true);
    expect(documentOf(result).margin).toMatch(`greedy loses ${dots[0].value.toFixed(1)}% (`);
  },
);

test('a headline has its figures, also when B is ahead', async () => {
  const result = await runMatch({ ...HERE, players: ['random', 'greedy'], games: 2000 });
  const { difference, interval } = result.elo;
  const lead = [difference, interval[1], interval[0]].map((elo) => `+${(-elo).toFixed(1)}`);
  const [headline] = /<p class="verdict">.*?<\/p>/.exec(await renderReport(result));
  expect(headline).toContain(`greedy wins ${(100 * result.players[1].winRate).toFixed(1)}% (`);
  expect(headline).toContain(`lead in Elo of ${lead[0]} (${lead[1]} to ${lead[2]})`);
  const training = JSON.parse(fixture('training-1.json'));
  const [{ winRate, label }] = training.curve.at(-1).against;
  expect(documentOf(training).verdict).toMatch(
    new RegExp(`it wins ${(100 * winRate).toFixed(1)}% \\(.*\\) against ${label}`),
  );
});

test.each(Object.keys(EXPERIMENTS))('%s has a page when it is cut short @cases', async (kind) => {
  const stop = new AbortController();
  const onProgress = ({ games }) => games > 0 && stop.abort();
  const outcome = await resultWith(kind, 'plain', { signal: stop.signal, onProgress }).catch(
    (error) => error,
  );
  expect(outcome.name).toBe('AbortError');
  const page = await renderReport(outcome.partial);
  expect(page).toContain('Partial result');
  expect(page).not.toMatch(/NaN|undefined|Infinity/);
});

test('a strategy that has not played yet has no rating', async () => {
  const stopper = new AbortController();
  const { partial } = await runTournament({
    players: ['greedy', 'random', 'krejca'],
    seed: '1',
    inProcess: true,
    signal: stopper.signal,
    onProgress: ({ games }) => games > 0 && stopper.abort(),
  }).catch((error) => error);
  expect(dotsIn(chartsOf(partial)[0])).toHaveLength(2);
  expect(await renderReport(partial, 'csv')).not.toContain('krejca');
});
