import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { renderReport } from 'prsi-sim';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { folderWith, lacks } from '../support/cli.js';
import { EXPERIMENTS, resultWith } from './results.js';

const NAME = `<img src=x>"'&${'w'.repeat(40)}`;

describe.skipIf(lacks('chromium'))('in Chromium', () => {
  let browser = null;
  let page = null;
  let requests = [];
  beforeAll(async () => {
    browser = await launchChromium();
    // Without its policy, the page would show any request that the policy hides.
    page = await browser.newPage({ viewport: { width: 360, height: 700 }, offline: true, bypassCSP: true });
    page.on('request', (request) => requests.push(request.url()));
  });
  afterAll(() => browser?.close());

  test.each(Object.keys(EXPERIMENTS))('the page of %s stands alone and fits a phone', async (kind) => {
    const result = await resultWith(kind, NAME);
    const folder = folderWith({ 'page.html': await renderReport(result) });
    const address = pathToFileURL(join(folder, 'page.html')).href;
    requests = [];
    await page.goto(address);
    const seen = await page.evaluate(
      (svg) => ({
        width: document.documentElement.scrollWidth,
        text: document.body.textContent,
        active: document.querySelectorAll('script, img, image, link, a, iframe').length,
        scales: [...document.querySelectorAll('svg')].map(
          (chart) => chart.clientWidth / chart.viewBox.baseVal.width,
        ),
        svgErrors: new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('parsererror')
          .length,
      }),
      await renderReport(result, 'svg'),
    );
    expect(requests).toEqual([address]);
    expect(seen).toMatchObject({ width: 360, active: 0, svgErrors: 0, text: expect.stringContaining(NAME) });
    expect(seen.scales.length).toBeGreaterThan(1);
    expect(Math.min(...seen.scales), 'letters of 12 pixels keep at least 9').toBeGreaterThanOrEqual(0.75);
  });
});
