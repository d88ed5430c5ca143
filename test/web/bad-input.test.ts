import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lacks, ROOT } from '../support/cli.js';
import {
  button,
  isAsked,
  move,
  openFile,
  SITTING,
  startGame,
  storedIn,
  textOf,
  useBrowser,
} from './table.js';

const stored = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/page-1.json'), 'utf8'));
const sitting = stored[SITTING];

describe.skipIf(lacks('chromium'))('the page', () => {
  const visit = useBrowser();

  test('opens what version 1 stored', async () => {
    const page = await visit('', { stored });
    await isAsked(page);
    expect(await page.locator('.notice').count()).toBe(0);
    await button(page, 'Nabídka').click();
    await button(page, 'Skóre').click();
    expect(await textOf(page, '.sheet tbody')).toMatch(/^1\s+29\s+★\s*0\s+78\s*$/);
  });

  test('names what is wrong with a link or a file, and keeps the game', async () => {
    const page = await visit('#preset=faraom&seed=1', { stored: { [SITTING]: sitting } });
    expect(await textOf(page, '.notice')).toMatch(/That link cannot be used.*Did you mean faraon/s);
    await button(page, 'Close').click();
    const line = '{"format":1,"seed":"1","rules":{},"players":[],"game":0,"hands":[],"moves":[';
    for (const [content, cause] of [
      ['\x89PNG\0', 'neither a result nor a log'],
      ['', 'is empty'],
      [line, 'line 1 is not valid JSON'],
      [`${line.replace('1', '2')}]}`, 'needs a newer prsi-sim'],
    ]) {
      await button(page, 'Menu').click();
      await openFile(page, 'wrong', Buffer.from(content));
      await page.locator('.notice').getByText(cause).waitFor();
    }
    await page.evaluate(() => location.assign('#log=games.jsonl'));
    await page.getByText('games.jsonl is not served here.').waitFor();
    await button(page, 'Back to the table').click();
    expect(await isAsked(page)).toBe(true);
    expect(await storedIn(page)).toEqual(sitting);
  });

  test.each([
    ['is cut', JSON.stringify(sitting).slice(0, 99), 'not valid JSON'],
    ['is newer', { ...sitting, format: 2 }, 'needs a newer prsi-sim'],
    ['has a wrong move', { ...sitting, games: ['stand stand stand'] }, 'not legal'],
    ['has an unknown opponent', { ...sitting, opponents: ['greedy', 'constructor'] }, 'unknown opponent'],
    [
      'deals too many cards',
      { ...sitting, opening: { seat: 0, handSizes: [30, 9, 9], cards: [] } },
      'does not fit',
    ],
  ])('sets aside a stored game that %s, and offers a new one', async (_, damaged, cause) => {
    const page = await visit('', { stored: { [SITTING]: damaged, 'prsi-sim.preferences': 'null' } });
    expect(await textOf(page, '.notice')).toMatch(new RegExp(`cannot be read.*${cause}`, 's'));
    await button(page, 'Play').click();
    expect(await isAsked(page)).toBe(true);
    expect(await page.evaluate((key) => localStorage.getItem(key), `${SITTING}.unread`)).toBe(
      typeof damaged === 'string' ? damaged : JSON.stringify(damaged),
    );
  });

  test('plays on when the browser will store nothing', async () => {
    const page = await visit('#seed=3');
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error('no room');
      };
    });
    await button(page, 'Play').click();
    expect(await textOf(page, '.notice')).toContain('will not save your game');
    await button(page, 'Close').click();
    await move(page);
    await button(page, 'Draw 2').waitFor();
    expect(await page.locator('.notice').count()).toBe(0);
  });

  test('offers a reload, once and in its language, when the host has only newer weights', async () => {
    const page = await startGame(visit, '#seed=3', { locale: 'cs-CZ' });
    await page.context().route('**/*.weights', (route) => route.fulfill({ status: 404 }));
    await page.reload();
    await button(page, 'Rada').click();
    await page.locator('.notice').waitFor();
    await move(page);
    await page.locator('.notice').waitFor();
    expect(await page.locator('.notice p').allInnerTexts()).toEqual([
      expect.stringMatching(/^Stránka má novější verzi/),
    ]);
    await page.context().unrouteAll();
    await button(page, 'Načíst znovu').click();
    await button(page, 'Vzít 2').waitFor();
  });

  test('says so when the weights do not come, and goes on once they do', async () => {
    const page = await startGame(visit, '#seed=3');
    await page.context().route('**/*.weights', (route) => route.abort());
    await page.reload();
    await move(page);
    expect(await textOf(page, '.notice')).toContain('Check your connection');
    await page.context().unrouteAll();
    await button(page, 'Try again').click();
    await button(page, 'Draw 2').waitFor();
  });
});
