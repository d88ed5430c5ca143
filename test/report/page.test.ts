import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axeCore from 'axe-core';
import {
  renderReport,
  runMatch,
  runSeries,
  runSweep,
  runTournament,
  tuneRules,
  tuneStrategy,
} from 'prsi-sim';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { folderWith, lacks } from '../support/cli.js';
import { faultsInPage } from './faults-in-page.js';
import { EXPERIMENTS, fixture, resultWith } from './results.js';

const NAME = `<img src=x>"'&${'w'.repeat(40)}`;
const HERE = { seed: '7', inProcess: true };
const PHONE = { width: 360, height: 640 };
const DESKTOP = { width: 1280, height: 800 };
const PAIR = ['greedy', 'random'];
const RULES = { handSize: '3..6', aceCounter: '', greenKing: '', sevenCounter: '' };
const alike = (count) =>
  Array.from({ length: count }, (_, at) => `mcts:iterations=${at + 1},exploration=0.25,trust=0.5`);
const sweepOf48 = () => runSweep({ ...HERE, players: PAIR, vary: RULES, games: 1000 });

const stored = (name) => [`the stored ${name}`, () => JSON.parse(fixture(`${name}-1.json`))];
const PAGES = [
  ...Object.keys(EXPERIMENTS).map((kind) => [
    `a small ${kind} with an awkward name`,
    () => resultWith(kind, NAME),
    NAME,
  ]),
  ...['sweep', 'tournament', 'tune-rules', 'tune-strategy', 'game-review'].map(stored),
  ['a match of six', () => runMatch({ ...HERE, players: alike(6), games: 60, rules: { finish: 'places' } })],
  ['loser-more', () => runSeries({ ...HERE, players: alike(3), series: 'loser-more', count: 6 })],
  ['a tournament of 12', () => runTournament({ ...HERE, players: alike(12), games: 10, gauntlet: true })],
  ['a tournament of 30', () => runTournament({ ...HERE, players: alike(30), games: 4 })],
  ['a sweep of 48', sweepOf48],
  [
    'a sweep along a number',
    () => runSweep({ ...HERE, players: alike(2), vary: { 'a.trust': '0..3:0.1' }, games: 40 }),
  ],
  [
    'a sweep of six pairs',
    () =>
      runSweep({
        ...HERE,
        pairs: alike(6).map((one) => [one, 'greedy']),
        vary: { handSize: '3,6', sevenCounter: '' },
        games: 200,
      }),
  ],
  [
    'a sweep of 4,000',
    () => {
      const vary = {
        handSize: '3..7',
        aceCounter: '',
        overOnOver: '',
        sevenCounter: '',
        sevenPenalty: '1..4',
        maxTurns: '60..84',
      };
      return runSweep({ ...HERE, players: PAIR, vary, games: 4 });
    },
  ],
  [
    'a tuning of rules whose finalists coincide',
    () => {
      const vary = { ...RULES, maxTurns: '990..994' };
      return tuneRules({
        ...HERE,
        players: PAIR,
        vary,
        aims: 'seat advantage under 3, skillGap=max',
        games: 4000,
      });
    },
  ],
  [
    'a tuning of options',
    () =>
      tuneStrategy({ ...HERE, strategy: 'mcts:iterations=4', vary: { trust: '', pass: '' }, games: 2000 }),
  ],
];

describe.skipIf(lacks('chromium'))('in Chromium', () => {
  let browser = null;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  /** Gives the page, and all else that it asked for or complained of. */
  async function open(result, options) {
    const address = pathToFileURL(
      join(folderWith({ 'page.html': await renderReport(result) }), 'page.html'),
    ).href;
    const page = await browser.newPage({ viewport: PHONE, offline: true, ...options });
    onTestFinished(() => page.close());
    const troubles = [];
    page.on('request', (request) => request.url() === address || troubles.push(request.url()));
    page.on('pageerror', (error) => troubles.push(error.message));
    await page.goto(address);
    return [page, troubles];
  }

  test.each(PAGES)(
    '%s reads on any screen, and stands alone',
    async (_, play, name = '') => {
      const result = await play();
      // Without its policy, the page would show any request that the policy hides.
      const [page, faults] = await open(result, { bypassCSP: true });
      await page.evaluate(axeCore.source);
      const papers = new Set();
      for (const screen of [PHONE, DESKTOP]) {
        await page.setViewportSize(screen);
        for (const colorScheme of ['light', 'dark']) {
          await page.emulateMedia({ colorScheme });
          const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
          const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
          const found = [
            ...(await page.evaluate(faultsInPage)),
            ...serious.map(({ id, nodes }) => `${id} at ${nodes[0].html}`),
          ];
          faults.push(...found.map((fault) => `${screen.width}, ${colorScheme}: ${fault}`));
          papers.add(
            await page
              .locator('svg > rect')
              .first()
              .evaluate((paper) => getComputedStyle(paper).fill),
          );
        }
      }
      expect(faults).toEqual([]);
      for (const headline of await page.locator('.verdict strong').allTextContents())
        expect(headline).not.toMatch(/[,:;]$/);
      expect(papers.size).toBe(2);
      const seen = await page.evaluate(
        (svg) => ({
          text: document.body.textContent,
          foreign: document.querySelectorAll('body script, img, image, link, iframe, a:not([href^="#"])')
            .length,
          svgErrors: new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('parsererror')
            .length,
        }),
        await renderReport(result, 'svg'),
      );
      expect(seen).toEqual({ foreign: 0, svgErrors: 0, text: expect.stringContaining(name) });
    },
    180_000,
  );

  test('the check finds labels that overlap, are cut or are alike', async () => {
    const [page] = await open(JSON.parse(fixture('tournament-1.json')));
    await page.evaluate(() => {
      const [first, second] = document.querySelectorAll('[class*=labels_marks] text');
      first.textContent = second.textContent = 'mcts:iter…';
      second.setAttribute('transform', first.getAttribute('transform'));
      document.querySelector('main').style.width = '900px';
    });
    expect((await page.evaluate(faultsInPage)).join()).toMatch(/wide.*overlaps.*shortened.*names two things/);
  });

  test("a phone's first screen names a planted fairest variant", async () => {
    const result = await sweepOf48();
    for (const [at, { metrics }] of result.variants.entries()) {
      const value = at === 29 ? -0.002 : (at % 2 ? 1 : -1) * (0.03 + at / 1000);
      metrics.seatAdvantage = { value, interval: [value - 0.005, value + 0.005] };
    }
    const [page] = await open(result);
    const card = page.locator('.leader').first();
    expect(await card.innerText()).toMatch(
      /^Fairest\s+handSize=5 aceCounter=true greenKing=stack sevenCounter=false\s[^T]*$/s,
    );
    const { y, height } = await card.boundingBox();
    expect(y + height).toBeLessThan(PHONE.height / 2);
  });

  test("a sweep's table sorts and filters under the page's policy, and has every row without scripts", async () => {
    const result = await runSweep({
      ...HERE,
      players: PAIR,
      vary: { ...RULES, sevenPenalty: '1..4', overOnOver: '' },
      games: 40,
    });
    const [page, troubles] = await open(result, { viewport: DESKTOP });
    const column = (at) =>
      page
        .locator(`tbody tr:not(:first-child) > :nth-child(${at})`)
        .evaluateAll((cells) => cells.map((cell) => cell.textContent.replace('*', '')));
    const gaps = result.variants
      .map(({ metrics }) => Number((100 * metrics.skillGap.value).toFixed(1)))
      .sort((a, b) => a - b);
    await page.getByRole('button', { name: 'Skill gap' }).click();
    expect((await column(3)).map(Number.parseFloat)).toEqual(gaps.slice(0, 200));
    await page.getByRole('button', { name: 'Skill gap' }).click();
    await page.getByRole('button', { name: 'Show more' }).click();
    expect((await column(3)).map(Number.parseFloat)).toEqual(gaps.toReversed());
    await page.getByLabel('handSize').first().selectOption('5');
    await page.getByLabel('greenKing').first().selectOption('stack');
    expect(await column(1)).toEqual(Array(32).fill(expect.stringMatching(/handSize=5.*greenKing=stack/)));
    expect(await page.getByRole('status').innerText()).toBe('32 that match, of 384 rows.');
    expect(troubles).toEqual([]);
    await page.goto('about:blank');
    await page.goBack();
    await page.getByText('32 that match').waitFor();
    expect(await page.getByLabel('handSize').first().locator(':checked').textContent()).toBe('5');

    const [plain] = await open(result, { javaScriptEnabled: false });
    expect(await plain.locator('tbody tr:visible').count()).toBe(385);
    expect(await plain.locator('select:visible, button:visible').count()).toBe(0);
    expect(await plain.locator('tbody th').nth(1).innerText()).toBe(
      await plain.locator('.leader .name').first().innerText(),
    );
  });

  test('a table shows that it scrolls, for as long as there is more', async () => {
    const [page] = await open(await sweepOf48());
    const box = page.locator('.scroll').first();
    await box.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await box.boundingBox();
    const clip = { x: x + width - 30, y: y + height / 2, width: 20, height: 20 };
    const hasShadow = async () =>
      !(await page.screenshot({ clip })).equals(
        await page.screenshot({ clip, style: '.scroll { background-image: none !important }' }),
      );
    expect(await hasShadow()).toBe(true);
    await box.evaluate((one) => one.scrollTo(one.scrollWidth, 0));
    expect(await hasShadow()).toBe(false);
  });

  test('on paper a page is light, and a table is whole', async () => {
    const [page] = await open(await runTournament({ ...HERE, players: alike(30), games: 2 }), {
      viewport: { width: 718, height: 1000 },
      colorScheme: 'dark',
    });
    await page.emulateMedia({ media: 'print' });
    const seen = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      paper: getComputedStyle(document.body).backgroundColor,
      tallerThanPaper: [...document.querySelectorAll('figure')].filter((figure) => figure.clientHeight > 900)
        .length,
      hidden: [...document.querySelectorAll('.scroll')].filter(
        (box) => box.scrollHeight > box.clientHeight + 1,
      ).length,
    }));
    expect(seen).toEqual({ width: 718, paper: 'rgb(255, 255, 255)', tallerThanPaper: 0, hidden: 0 });
  });
});
