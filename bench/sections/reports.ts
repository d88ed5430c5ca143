import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { renderReport, runMatch, runSweep, runTournament } from 'prsi-sim';
import { launchChromium } from '../browser.js';
import { scratchFolder } from '../command.js';
import type { Section } from '../section.js';

const PAIR = ['greedy', 'random'];
const VARY = {
  handSize: '3..7',
  aceCounter: '',
  overOnOver: '',
  sevenCounter: '',
  sevenPenalty: '1..4',
  maxTurns: '200..224',
};
const ENTRANTS = Array.from({ length: 30 }, (_, at) => `mcts:iterations=${at + 1}`);

export default {
  title: 'opening large reports in Chromium, until they are drawn (needs chromium)',
  isOptIn: true,
  async *measure() {
    const browser = await launchChromium();
    const secondsToOpen = async (html: string, javaScriptEnabled = true): Promise<number> => {
      const file = join(scratchFolder(), 'report.html');
      writeFileSync(file, html);
      const page = await browser.newPage({ viewport: { width: 360, height: 640 }, javaScriptEnabled });
      const started = performance.now();
      await page.goto(pathToFileURL(file).href);
      await page.screenshot();
      const seconds = (performance.now() - started) / 1000;
      await page.close();
      return seconds;
    };
    try {
      const match = await renderReport(await runMatch({ players: PAIR, seed: '1' }));
      const sweep = await renderReport(await runSweep({ players: PAIR, vary: VARY, games: 200, seed: '1' }));
      const tournament = await renderReport(await runTournament({ players: ENTRANTS, games: 40, seed: '1' }));
      const baseline = { name: "a match's page", value: await secondsToOpen(match) };
      yield { name: '4,000 variants', value: await secondsToOpen(sweep), unit: 's', baseline };
      yield { name: '… without scripts', value: await secondsToOpen(sweep, false), unit: 's', baseline };
      yield { name: '30 entrants', value: await secondsToOpen(tournament), unit: 's', baseline };
    } finally {
      await browser.close();
    }
  },
} satisfies Section;
