import { renderReport, runTournament } from 'prsi-sim';
import { expect, test } from 'vitest';
import { chartsOf } from '../../dist/src/report/charts/charts.js';
import { renderChart } from '../../dist/src/report/charts/render.js';
import { EXPERIMENTS, resultWith } from './results.js';

test('a chart takes the house style, and the same one gives the same text', async () => {
  const spec = {
    data: { values: [{ a: 1 }] },
    mark: 'circle',
    encoding: { x: { field: 'a', title: 'One\u0001' } },
  };
  const svg = await renderChart(spec);
  expect(svg).toMatch(/^<svg .*#0072b2.*<\/svg>\n$/);
  expect(svg).toContain('One\ufffd');
  expect(await renderChart(spec)).toBe(svg);
});

test('win rates are drawn in percent, with their intervals', async () => {
  const result = await resultWith('match', 'plain');
  const drawn = chartsOf(result)[0].spec.data.values.map(({ low, value, high }) => [low, value, high]);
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

test('a sweep of 10,000 variants is cut through the base rules, and says so', async () => {
  const result = await resultWith('sweep', 'plain');
  const keys = ['handSize', 'a.x', 'a.y', 'a.z'];
  const variants = Array.from({ length: 10_000 }, (_, at) => ({
    values: Object.fromEntries(keys.map((key, place) => [key, Math.floor(at / 10 ** place) % 10])),
    metrics: result.base,
  }));
  const vary = Object.fromEntries(keys.map((key) => [key, [...Array(10).keys()]]));
  const page = await renderReport({ ...result, vary, variants });
  expect(page).toContain('from handSize=4 a.x=0 a.y=0 a.z=0, so 37 of the 10,000 variants are drawn');
  expect(page).toContain('Show the 10,001 rows');
});

test.each(Object.keys(EXPERIMENTS))('%s has a page when it is cut short', async (kind) => {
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
  expect(chartsOf(partial)[0].spec.data.values).toHaveLength(2);
  expect(await renderReport(partial, 'csv')).not.toContain('krejca');
});
