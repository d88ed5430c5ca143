import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { serve } from '../../src/cli/table/server.js';
import { SITE, siteFiles } from '../../src/cli/table/site.js';
import { launchChromium } from '../browser.js';
import type { Section } from '../section.js';

const SLOWDOWN = 4;
const GAMES = 3;
const TABLES = {
  'the first game': '#seed=1',
  'grandmaster, pub': '#preset=pub&against=grandmaster&seed=1',
  'five bots, maumau':
    '#preset=maumau&against=mcts&against=mc&against=grandmaster&against=mcts&against=mc&seed=1',
};

interface Times {
  /** From asking the worker to its answer. */
  answers: number[];
  /** From a press of Hint to its reasons. */
  hints: number[];
  /** Of the page's tasks of over 50 ms. */
  tasks: number[];
}

/** Runs in the page, before its own scripts. */
function watch(): void {
  const times: Times = { answers: [], hints: [], tasks: [0] };
  let pressed = 0;
  const onClick = ({ target }: Event): void => {
    if ((target as Element).textContent === 'Hint') pressed = performance.now();
  };
  addEventListener('click', onClick, true);
  new MutationObserver(() => {
    if (!pressed || !document.querySelector('.advice')) return;
    // The worker's part of that was not slowed.
    times.hints.push(performance.now() - pressed + 3 * (times.answers.at(-1) ?? 0));
    pressed = 0;
  }).observe(document, { childList: true, subtree: true });
  Object.assign(globalThis, { times });
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (this: Worker, message: { id: string }): void {
    const asked = performance.now();
    this.addEventListener('message', ({ data }) => {
      if (data.id === message.id) times.answers.push(performance.now() - asked);
    });
    postMessage.call(this, message);
  };
  new PerformanceObserver((list) =>
    times.tasks.push(...list.getEntries().map((task) => task.duration)),
  ).observe({
    type: 'longtask',
  });
  const preferences = { format: 1, language: 'en', theme: 'system', pace: 'fast', auto: false };
  localStorage.setItem('prsi-sim.preferences', JSON.stringify(preferences));
}

/** Takes a hint on each turn, plays the first card that goes, and studies the last game. */
async function timesAt(browser: Browser, address: string): Promise<Times> {
  const page = await browser.newPage({ viewport: { width: 360, height: 640 }, serviceWorkers: 'block' });
  await page.addInitScript(watch);
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await page.goto(address);
  await page.click('.welcome .primary');
  for (let game = 1; ; ) {
    await page.waitForSelector('.own-turn, .ended');
    const isOver = (await page.$('.ended')) !== null;
    if (isOver && game++ === GAMES) break;
    if (!isOver && !(await page.$('.suits'))) {
      await page.dispatchEvent('.actions button:last-child', 'click');
      await page.waitForSelector('.advice');
    }
    const target =
      (await page.$('.suits button')) ??
      (await page.$('.own-turn .hand [aria-disabled=false]')) ??
      (await page.waitForSelector('.primary:enabled'));
    await target?.dispatchEvent('click');
  }
  await page.click('.ended .buttons button:nth-child(2)');
  await page.waitForSelector('.graph');
  const times = await page.evaluate<Times>('times');
  await page.close();
  return times;
}

export default {
  title: `the page in Chromium at 360 × 640, with the processor slowed ${SLOWDOWN} times`,
  isOptIn: true,
  async *measure() {
    const bytes = siteFiles()
      .filter((name) => !name.endsWith('.weights'))
      .reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
    const limit = (value: number): { baseline: { name: string; value: number }; target: string } => ({
      baseline: { name: 'the limit', value },
      target: '≤ 1',
    });
    yield { name: 'all files but weights, gzip', value: bytes / 1000, unit: 'KB', ...limit(250) };
    const server = await serve(0, undefined);
    const browser = await launchChromium();
    try {
      for (const [name, link] of Object.entries(TABLES)) {
        const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${link}`;
        const { answers, hints, tasks } = await timesAt(browser, address);
        const [loading, ...later] = answers;
        // Chromium slows the page but not its worker, so the worker's times are multiplied.
        yield {
          name: `${name}: loading bots`,
          value: SLOWDOWN * loading,
          unit: 'ms',
          baseline: limit(1000).baseline,
        };
        yield { name: '  slowest answer', value: SLOWDOWN * Math.max(...later), unit: 'ms', ...limit(1000) };
        yield { name: '  slowest hint', value: Math.max(...hints), unit: 'ms', ...limit(1000) };
        yield {
          name: '  longest task of the page',
          value: Math.max(...tasks),
          unit: 'ms',
          baseline: limit(1000).baseline,
        };
      }
    } finally {
      await browser.close();
      server.close().closeAllConnections();
    }
  },
} satisfies Section;
