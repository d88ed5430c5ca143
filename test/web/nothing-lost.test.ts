import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkSaved, isUnfinished, restore } from '../../src/web/state/sitting.js';
import { lacks } from '../support/cli.js';
import {
  button,
  DESKTOP,
  fromMenu,
  isAsked,
  keptIn,
  move,
  playToEnd,
  startGame,
  storedIn,
  useBrowser,
} from './table.js';

const SERIES = '#against=greedy&rule=handSize=2&series=points&seed=';

const isShown = async (page, selector) => (await page.locator(selector).count()) > 0;
async function toTable(page) {
  if (!(await isShown(page, 'main.play'))) await button(page, 'Back to the table').click();
  return isAsked(page);
}
/** Each does nothing where it does not apply. `number` picks among ways to do it. */
const ACTIONS = {
  move: async (page) => (await toTable(page)) && move(page),
  finish: async (page) => (await toTable(page)) && playToEnd(page),
  next: async (page) => (await toTable(page)) || page.locator('.ended .primary').click(),
  study: async (page) => {
    await ACTIONS.finish(page);
    await button(page, 'Study').click();
  },
  try: async (page, number) => {
    await ACTIONS.study(page);
    if (number % 2 === 1) await button(page, 'One move on').click();
    if (await button(page, 'Play on from here').isEnabled()) await button(page, 'Play on from here').click();
  },
  link: async (page, number) => {
    await page.evaluate((link) => location.assign(link), `${SERIES}${number}`);
    if (number % 3 > 0) await button(page, 'Play').click();
    else await button(page, 'Play').waitFor();
  },
  newGame: async (page) => {
    await fromMenu(page, 'New game');
    await button(page, 'Start').click();
  },
  resume: async (page, number) => {
    const { length } = await keptIn(page);
    if (length === 0) return;
    await button(page, 'Menu').click();
    await button(page, 'Go on')
      .nth(number % length)
      .click();
  },
  reload: (page) => page.reload(),
  back: async (page) => (await page.evaluate(() => navigation.canGoBack)) && page.goBack(),
};

/** Each has a seed of its own here. A trial in which nobody has moved has nothing to lose. */
async function sittingsIn(page) {
  const [current, kept] = await page.evaluate(() =>
    ['sitting', 'kept'].map((name) => JSON.parse(localStorage[`prsi-sim.${name}`] ?? 'null')),
  );
  return [current, ...(kept?.sittings ?? [])].map((saved) => ({
    seed: saved.seed,
    games: saved.games.join('|'),
    isAtStake:
      isUnfinished(restore(checkSaved(saved))) &&
      saved.games.join(' ').split(' ').filter(Boolean).length > (saved.origin?.turn ?? -1),
  }));
}

describe.skipIf(lacks('chromium'))('whatever the person does', () => {
  const visit = useBrowser();

  test('no unfinished game or series is lost', async () => {
    const actions = fc.array(fc.constantFrom(...Object.keys(ACTIONS)), { minLength: 25, maxLength: 25 });
    let most = 0;
    const property = fc.asyncProperty(actions, async (names) => {
      const page = await startGame(visit, `${SERIES}first`, DESKTOP);
      for (const [number, name] of names.entries()) {
        // Playing may finish the one at the table, so that is not at stake until it has been played.
        if (['finish', 'study', 'try'].includes(name)) await ACTIONS.finish(page);
        const before = (await sittingsIn(page)).filter(({ isAtStake }) => isAtStake);
        await ACTIONS[name](page, number);
        await page.locator('main:not(.play):not(.loading), .own-turn, .ended').first().waitFor();
        const after = await sittingsIn(page);
        for (const { seed, games } of before)
          expect(
            after.some((one) => one.seed === seed && one.games.startsWith(games)),
            `${name}: ${games}`,
          ).toBe(true);
        most = Math.max(most, before.length);
      }
      await page.close();
    });
    await fc.assert(property, { seed: 3, numRuns: 4, endOnFailure: true });
    expect(most).toBeGreaterThan(3);
  }, 400_000);

  test('only the person ends one, and is asked first', async () => {
    const page = await startGame(visit, `${SERIES}first`, DESKTOP);
    await ACTIONS.move(page);
    await ACTIONS.link(page, 1);
    await button(page, 'Menu').click();
    await button(page, 'End it').dblclick();
    expect(await keptIn(page)).toHaveLength(1);
    await button(page, 'Really end it?').click();
    expect(await keptIn(page)).toEqual([]);
  });

  test('a game that there is no room to set aside stays stored', async () => {
    const page = await startGame(visit, `${SERIES}first`, DESKTOP);
    await ACTIONS.move(page);
    await page.evaluate(() => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = function (key, text) {
        if (key === 'prsi-sim.kept') throw new Error('no room');
        setItem.call(this, key, text);
      };
    });
    await ACTIONS.link(page, 1);
    await ACTIONS.move(page);
    expect([(await storedIn(page)).seed, await isShown(page, '.notice')]).toEqual(['first', true]);
  });
});
