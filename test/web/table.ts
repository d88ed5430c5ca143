// A visitor of the page, in Chromium.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { serve } from '../../dist/src/cli/table/server.js';
import { launchChromium } from '../support/browser.js';

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const SITTING = 'prsi-sim.sitting';

/** Gives `visit`, which opens the page in a fresh profile. A test fails if the page throws, or asks another host. */
export function useBrowser() {
  let browser = null;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  return async (link = '', { log, address, stored = {}, isPaced = false, ...options } = {}) => {
    const server = address ? undefined : await serve(0, log);
    const base = address ?? `http://127.0.0.1:${server.address().port}/`;
    const context = await browser.newContext({
      ...PHONE,
      locale: 'en-GB',
      reducedMotion: 'reduce',
      serviceWorkers: 'block',
      storageState: {
        cookies: [],
        origins: [
          {
            origin: new URL(base).origin,
            localStorage: Object.entries(stored).map(([name, value]) => ({
              name,
              value: typeof value === 'string' ? value : JSON.stringify(value),
            })),
          },
        ],
      },
      ...options,
    });
    const faults = [];
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on('request', (request) => request.url().startsWith(base) || faults.push(request.url()));
    context.on('console', (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    onTestFinished(async () => {
      await context.close();
      server?.close().closeAllConnections();
      expect(faults).toEqual([]);
    });
    if (!isPaced)
      await context.addInitScript(() => {
        const wait = setTimeout;
        window.setTimeout = (call, time) => wait(call, time > 5000 ? time : 0);
      });
    const page = await context.newPage();
    await page.goto(base + link);
    return page;
  };
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const textOf = (page, selector) => page.locator(selector).first().innerText();
export const storedIn = (page, key = SITTING) =>
  page.evaluate((name) => JSON.parse(localStorage.getItem(name)), key);
export const handIn = (page) => page.locator('.hand .unseen').allTextContents();

export async function fromMenu(page, name) {
  await page.locator('.bar button').last().click();
  await button(page.locator('dialog'), name).click();
}

export async function openFile(page, name, buffer) {
  await page
    .locator('input[type=file]')
    .last()
    .setInputFiles(buffer ? { name, buffer, mimeType: 'text/plain' } : name);
}

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return readFileSync(await download.path(), 'utf8');
}

export const savedLog = (page) => downloaded(page, () => fromMenu(page, 'Save as a log'));

/** Whether the person is to move, once they are or the game is over. */
export async function isAsked(page) {
  await page.locator('.own-turn, .ended').waitFor();
  return (await page.locator('.own-turn').count()) > 0;
}

/** Plays the first card that goes, and names acorns. */
export async function move(page) {
  const playable = page.locator('.hand [aria-disabled=false]');
  if ((await playable.count()) === 0) return page.locator('.pass').click();
  await playable.first().click();
  if ((await page.locator('.suits').count()) > 0) await page.locator('.suits button').nth(2).click();
}

export async function playToEnd(page) {
  while (await isAsked(page)) await move(page);
}

export async function startGame(visit, link, options) {
  const page = await visit(link, options);
  await page.locator('.welcome .primary').click();
  await isAsked(page);
  return page;
}

export const KEPT = 'prsi-sim.kept';
export const keptIn = async (page) => (await storedIn(page, KEPT))?.sittings ?? [];

/** One whose first hands have these sizes. */
export const sittingWith = (handSizes, cards = [], rest = {}) => ({
  [SITTING]: {
    format: 1,
    rules: {},
    opponents: ['greedy'],
    seed: '1',
    games: [''],
    opening: { seat: 0, handSizes, cards },
    ...rest,
  },
});
