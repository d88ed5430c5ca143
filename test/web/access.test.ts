import axeCore from 'axe-core';
import { describe, expect, test } from 'vitest';
import { lacks } from '../support/cli.js';
import { DESKTOP, isAsked, move, PHONE, playToEnd, useBrowser } from './table.js';

const LINK = '#preset=faraon&against=greedy&against=random&against=krejca&series=points&seed=1';

describe.skipIf(lacks('chromium'))('every screen', () => {
  const visit = useBrowser();

  test.each([
    ['a phone, light, in English', { ...PHONE, colorScheme: 'light' }],
    ['a desktop, dark, in Czech', { ...DESKTOP, colorScheme: 'dark', locale: 'cs-CZ' }],
  ])('on %s, has no serious fault of access, and is no wider than the screen', async (_, options) => {
    const page = await visit(LINK, options);
    await page.evaluate(axeCore.source);
    const faults = [];
    async function check(screen, selector) {
      await page.locator(selector).first().waitFor();
      const found = await page.evaluate(async (width) => {
        const { violations } = await window.axe.run({ resultTypes: ['violations'] });
        const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
        return [
          ...serious.map(({ id, nodes }) => `${id} at ${nodes[0].html}`),
          ...(document.documentElement.scrollWidth > width ? ['too wide'] : []),
        ];
      }, options.viewport.width);
      faults.push(...found.map((fault) => `${screen}: ${fault}`));
    }
    const click = (selector) => page.locator(selector).first().click();
    const menu = () => click('.bar button:last-child');

    await check('welcome', '.welcome');
    await click('.welcome .primary');
    await isAsked(page);
    await click('.actions button:last-child');
    await page.locator('.hand [aria-disabled=true]').first().click({ force: true });
    await check('a turn, with hints and a refusal', '.note');
    await page
      .getByRole('button', { name: /^over of|svršek/ })
      .first()
      .click();
    await check('naming a suit', '.suits');
    await page.keyboard.press('Escape');
    await click('.bar button');
    await check('rules', 'dialog');
    await page.keyboard.press('Escape');
    await move(page);
    await playToEnd(page);
    await check('the end', 'button.swing:enabled');
    await click('.ended .buttons button:last-child');
    await check('scores', '.sheet');
    await page.keyboard.press('Escape');
    await click('.ended .buttons button:nth-child(2)');
    await check('study', '.graph');
    await menu();
    await check('menu', '.menu');
    await click('.menu button');
    for (const fold of (await page.locator('summary').all()).slice(0, 2)) await fold.click();
    await check('new game', '.entry');
    await menu();
    await click('.menu button:nth-child(4)');
    await click('[type=submit]');
    await check('match', '.result table');
    await page.evaluate(() => location.assign('#log=x'));
    await check('a log that is missing', '.notice');
    expect(faults).toEqual([]);
  });
});
