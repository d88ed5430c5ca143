import { parse } from 'csv-parse/sync';
import { renderReport, resolveRules, runSweep } from 'prsi-sim';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { optionEffectsOf } from '../../dist/src/experiments/sweep/effects.js';
import { METRICS, measuredText } from '../../dist/src/report/metrics.js';
import { chartsOf, documentOf } from '../../dist/src/report/present.js';
import { documentText, tableText } from '../../dist/src/report/text.js';

const sweep = (vary, more) =>
  runSweep({ players: ['greedy', 'random'], vary, games: 4000, seed: '7', inProcess: true, ...more });
const leadersOf = (result) =>
  Object.fromEntries(documentOf(result).leaders.map(({ title, ...rest }) => [title, rest]));
const reading = (value, margin) => ({ value, interval: [value - margin, value + margin] });

const textOf = (result, width = 100) => documentText(documentOf(result), false, width);
const tiedIn = (result, title) => {
  const [{ names, tags }] = documentOf(result).tables;
  return names.rows.filter((_, at) => tags[at].some(([, choice]) => choice === title));
};

test('the terminal names each leader once, and marks all that are tied with it', async () => {
  const result = await sweep({ handSize: '2..8' });
  const advantages = [0.05, -0.04, 0.011, -0.001, -0.012, 0.03, 0.04];
  for (const [at, { metrics }] of result.variants.entries())
    metrics.seatAdvantage = reading(advantages[at], 0.01);
  const text = textOf(result);
  expect(text).toMatch(
    /^.*\n\nFairest: handSize=5\. First-seat advantage -0\.1 ±1\.0 points\. Tied with 2 others\.\nMost skilful: handSize=7\. .*\nShortest: handSize=2\. /,
  );
  expect(text).toContain('Any figure in brackets is the change from the base rules.');
  expect(text.match(/┌|Fairest/g)).toEqual(['Fairest', '┌']);
  expect(text.match(/(?<=^│ )\d(?= +│ +\*)/gm)).toEqual(['4', '5', '6']);
  expect(tiedIn(result, 'Fairest')).toEqual(['handSize=5', 'handSize=4', 'handSize=6']);

  for (const { metrics } of result.variants)
    metrics.seatAdvantage = reading(metrics.seatAdvantage.value, 0.1);
  expect(textOf(result)).toContain('Tied with all others.');
  expect(textOf(result).match(/^│ \d +│ +\*/gm)).toHaveLength(7);
  expect(tiedIn(result, 'Fairest')).toHaveLength(7);
});

test.each([80, 120])('every metric that was asked for fits a terminal of %i columns', async (width) => {
  const metrics = Object.keys(METRICS);
  const result = await sweep(
    { handSize: '3,4', aceCounter: '', sevenCounter: '' },
    { rules: { finish: 'places' }, metrics, games: 400 },
  );
  const lines = textOf(result, width).match(/^│.*/gm);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(width);
  const first = lines.filter((line) => /^│ 3 +│ true +│ true/.test(line)).join();
  for (const metric of metrics)
    expect(first).toContain(measuredText(metric, result.variants[0].metrics[metric]));
});

test('of very many variants, the terminal shows the best and says where the rest are', async () => {
  const result = await sweep({ handSize: '1..8', sevenPenalty: '1..4', aceCounter: '' }, { games: 40 });
  const { brief, tables } = documentOf(result);
  expect([brief.rows.length <= 25, tables[0].rows.length]).toEqual([true, 65]);
  expect(brief.names.rows).toEqual(
    expect.arrayContaining(Object.values(leadersOf(result)).map(({ name }) => name)),
  );
  expect(textOf(result)).toContain('gives all 64');
});

test('skill is found whichever player is named first, and not between equals', async () => {
  const [forwards, backwards, equals] = await Promise.all(
    [
      ['greedy', 'random'],
      ['random', 'greedy'],
      ['greedy', 'greedy'],
    ].map((players) => sweep({ handSize: '2,7' }, { players })),
  );
  expect([forwards, backwards].map((result) => leadersOf(result)['Most skilful'].name)).toEqual([
    'handSize=7',
    'handSize=7',
  ]);
  expect(backwards.variants).toEqual(forwards.variants);
  expect(backwards.stronger).toEqual([1]);
  expect(textOf(backwards)).toContain("greedy's win rate less random's");
  expect(parse(await renderReport(backwards, 'csv'), { columns: true })[0].stronger).toBe('greedy');
  expect(Object.keys(leadersOf(equals))).toEqual(['Fairest', 'Shortest']);
});

test("a sweep of a player's options keeps to player A's lead", async () => {
  const result = await sweep({ 'a.pass': '' }, { players: ['random', 'greedy'] });
  expect(result.stronger).toBeUndefined();
  expect(leadersOf(result)['Best for player A']).toMatchObject({
    name: 'a.pass=false',
    figure: expect.stringMatching(/^Skill gap -2\d/),
  });
  expect(documentOf(result).notes.join()).toContain("random's win rate less greedy's");
});

test('a variant that is mostly cut off is neither the fairest nor the shortest', async () => {
  const result = await sweep({ maxTurns: '2,1000', handSize: '3,5' });
  expect(
    Object.keys(leadersOf(result))
      .flatMap((title) => tiedIn(result, title))
      .join(),
  ).not.toContain('maxTurns=2');
  expect(documentOf(result).facts).toContain('Not in the running: 2 variants with most games unfinished.');
});

test('with three players, the fairest is judged by all seats', async () => {
  const result = await sweep({ handSize: '3,4' }, { rules: { players: 3 }, metrics: ['seatAdvantage'] });
  const seats = (...rates) =>
    rates.map((winRate) => ({ wins: 0, winRate, interval: reading(winRate, 0.001).interval }));
  result.variants[0].metrics.seatAdvantage = reading(0, 0.001);
  result.matches[0].seats = seats(1 / 3, 0.4, 0.8 / 3);
  result.matches[1].seats = seats(0.35, 0.33, 0.32);
  expect(leadersOf(result).Fairest).toMatchObject({
    name: 'handSize=4',
    figure: 'Best seat less worst 3.0 ±0.2 points.',
  });
});

test('the main picture has every variant, and no chart is of a metric that is zero throughout', async () => {
  const result = await sweep({ handSize: '3..5', greenKing: '', aceCounter: '' }, { games: 200 });
  const charts = chartsOf(result);
  expect(charts[0].spec.vconcat[1].layer[0].data.values.map(({ x, value }) => [x, value])).toEqual(
    result.variants.map(({ metrics }) => [100 * metrics.seatAdvantage.value, 100 * metrics.skillGap.value]),
  );
  const titles = charts.map(({ title }) => title.split(':')[0]);
  expect([titles.includes('Comebacks'), titles.includes('Unfinished')]).toEqual([true, false]);
});

test('effects compare only like with like, and an interaction is found where one is planted', () => {
  const vary = { handSize: [3, 4, 5], aceCounter: [true, false], overOnOver: [true, false] };
  const gap = ({ handSize, aceCounter, overOnOver }) =>
    10 * handSize + (aceCounter ? 0 : 1) + (!overOnOver && handSize === 5 ? 6 : 0);
  const variants = vary.handSize
    .flatMap((handSize) =>
      vary.aceCounter.flatMap((aceCounter) =>
        vary.overOnOver.map((overOnOver) => ({ handSize, aceCounter, overOnOver })),
      ),
    )
    // Skipped, which would halve a plain mean of aceCounter=false.
    .filter(({ handSize, aceCounter }) => aceCounter || handSize < 5)
    .map((values) => ({ values, metrics: { skillGap: reading(gap(values), 0.1) } }));
  const setting = {
    rules: resolveRules(),
    players: [],
    vary,
    metrics: ['skillGap'],
  };
  const { effects, interactions } = optionEffectsOf(setting, variants);
  expect(effects.map(({ option, from, to, metrics }) => [option, from, to, metrics.skillGap.value])).toEqual([
    ['handSize', 4, 3, -10],
    ['handSize', 4, 5, 13],
    ['aceCounter', true, false, 1],
    ['overOnOver', true, false, 1.2],
  ]);
  expect(effects[2].metrics.skillGap.interval).toEqual([expect.closeTo(0.8), expect.closeTo(1.2)]);
  expect(interactions).toMatchObject([
    {
      option: 'overOnOver',
      to: false,
      other: 'handSize',
      least: { value: 0 },
      most: { otherValue: 5, value: 6 },
    },
  ]);
});

test("an option's values are averaged over the same settings, although some variants were skipped", async () => {
  const result = await sweep({ players: '2,5,6', handSize: '4,6' }, { metrics: ['meanTurns'], games: 600 });
  const turns = (players) =>
    result.variants.find(({ values }) => values.players === players && values.handSize === 4).metrics
      .meanTurns.value;
  expect(result.skipped).toHaveLength(1);
  expect(result.effects.slice(0, 2).map(({ metrics }) => metrics.meanTurns.value)).toEqual([
    turns(5) - turns(2),
    turns(6) - turns(2),
  ]);
});

test('the intervals of effects hold the truth about 19 times in 20, and chance is seldom called an interaction @slow', async () => {
  const vary = { handSize: '4,5', aceCounter: '', overOnOver: '' };
  const metrics = ['seatAdvantage', 'skillGap'];
  const figuresOf = ({ effects }) => effects.flatMap((effect) => Object.values(effect.metrics));
  const truth = figuresOf(await sweep(vary, { metrics, games: 1_000_000, seed: 'truth' }));
  const held = [];
  let interactions = 0;
  for (let seed = 0; seed < 100; seed++) {
    const result = await sweep(vary, { metrics, games: 2000, seed: String(seed) });
    held.push(
      ...figuresOf(result).map(
        ({ interval: [low, high] }, at) => low <= truth[at].value && truth[at].value <= high,
      ),
    );
    interactions += result.interactions.length;
  }
  expect(held.filter(Boolean).length / held.length).toSatisfy((share) => share > 0.92 && share < 0.985);
  expect(interactions).toBeLessThanOrEqual(10);
});

test.each([2, 3, 5, 20])('with %i groups, chance is seldom called an interaction @slow', (groups) => {
  const random = seedrandom('no interaction');
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const options = ['aceCounter', 'sevenCounter', 'overOnOver', 'eightReverses'];
  const vary = Object.fromEntries(options.map((option) => [option, [true, false]]));
  const setting = { rules: resolveRules(), players: [], vary, metrics: ['skillGap'] };
  const variantOf = (values) => {
    const noise = Array.from({ length: groups }, normal);
    const sum = noise.reduce((a, b) => a + b);
    const figures = noise.map((own) => (sum - own) / (groups - 1));
    return {
      values,
      metrics: { skillGap: reading(sum / groups, 0) },
      leftOut: { skillGap: { figures, leastMargin: 0 } },
    };
  };
  const grid = Array.from({ length: 16 }, (_, bits) =>
    Object.fromEntries(options.map((option, at) => [option, Boolean((bits >> at) & 1)])),
  );
  const found = Array.from(
    { length: 1000 },
    () => optionEffectsOf(setting, grid.map(variantOf)).interactions,
  );
  expect(found.flat().length / found.length).toBeLessThan(0.05);
});

test('the CSV has the figures, the base, units, rules and players', async () => {
  const result = await sweep(
    { players: '2,3', 'b.pass': '' },
    { metrics: ['skillGap', 'meanTurns'], games: 60, preset: 'pub' },
  );
  const text = await renderReport(result, 'csv');
  expect(text.split('\n')[0].split(',').sort()).toEqual(
    'players,b.pass,games,metric,value,low,high,difference,differenceLow,differenceHigh,seed,variant,unit,rules,lineup'
      .split(',')
      .sort(),
  );
  const rows = parse(text, { columns: true });
  expect(rows).toContainEqual(
    expect.objectContaining({
      players: '3',
      variant: 'players=3 b.pass=true',
      metric: 'skillGap',
      unit: 'fraction of games',
      rules: 'pub, players=3',
      lineup: 'greedy against random:pass=true against random:pass=true',
    }),
  );
  expect(rows.at(-1)).toMatchObject({
    players: '',
    variant: 'base',
    games: '60',
    value: String(result.base.meanTurns.value),
    unit: 'turns',
    rules: 'pub',
    lineup: 'greedy against random',
  });
});

test('a long table in the terminal is one table, as wide as its widest cell', () => {
  const rows = Array.from({ length: 120 }, (_, at) => [at === 77 ? 'the widest' : 'a', String(at)]);
  expect(tableText({ head: ['Name', 'N'], rows, textColumns: 1 }).split('\n')).toEqual([
    '┌────────────┬─────┐',
    '│ Name       │   N │',
    '├────────────┼─────┤',
    ...rows.map(([name, number]) => `│ ${name.padEnd(10)} │ ${number.padStart(3)} │`),
    '└────────────┴─────┘',
  ]);
});
