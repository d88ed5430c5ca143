import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseCard } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { english } from '../../dist/src/play/english.js';
import { folderWith, lacks, run, runJson } from '../support/cli.js';
import {
  button,
  DESKTOP,
  fromMenu,
  handIn,
  isAsked,
  move,
  PHONE,
  playToEnd,
  savedLog,
  sittingWith,
  startGame,
  storedIn,
  textOf,
  useBrowser,
} from './table.js';

const say = english((_suit, text) => text);
const NAMES = Array.from({ length: 32 }, (_, card) => say.card(card));
const recordsIn = (log) => log.trim().split('\n').map(JSON.parse);

/** The log of `play`, given the moves that the person made on the page. */
async function terminalLog(flags, log) {
  const cwd = folderWith();
  const moves = recordsIn(log).flatMap(({ lineup, moves }) => moves.filter(({ seat }) => lineup[seat] === 0));
  const input = moves.map(({ move }) => `${move}\n`).join('');
  const { status, stderr } = await run(`play ${flags} --lang en --log g.jsonl`, { cwd, input });
  expect(status, stderr).toBe(0);
  return readFileSync(join(cwd, 'g.jsonl'), 'utf8');
}

/** Notes every card that the document names or draws, in any state before the end. */
function watchCards(names) {
  window.shown = new Set();
  new MutationObserver(() => {
    if (document.querySelector('.ended') || !document.querySelector('.board')) return;
    const html = document.documentElement.outerHTML;
    for (const [card, name] of names.entries()) if (html.includes(name)) window.shown.add(card);
    for (const face of document.querySelectorAll('.card'))
      window.shown.add(Number(face.closest('[data-key]').dataset.key));
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}

describe.skipIf(lacks('chromium'))('at the table', () => {
  const visit = useBrowser();

  test.each([
    ['a phone', PHONE, '#seed=3', '--seed 3 --against grandmaster:level=2'],
    [
      'a desktop',
      DESKTOP,
      '#preset=faraon&against=mcts&against=grandmaster&against=random&seed=8',
      '--preset faraon --against mcts --against grandmaster --against random --seed 8',
    ],
    [
      'a phone, against the champion',
      PHONE,
      '#rule=playAfterDraw%3Dtrue&against=champion&against=mc&seed=2',
      '--rule playAfterDraw=true --against champion --against mc --seed 2',
    ],
  ])(
    "a game clicked through on %s is the terminal's, hides every hidden card, and replays",
    async (_, size, link, flags) => {
      const page = await visit(link, size);
      await page.evaluate(watchCards, NAMES);
      await button(page, 'Play').click();
      await playToEnd(page);
      const shown = await page.evaluate(() => [...window.shown]);
      const log = await savedLog(page);
      expect(log).toBe(await terminalLog(flags, log));

      const [{ hands, top, moves, winner }] = recordsIn(log);
      const seen = moves.slice(0, -1).flatMap(({ seat, move, drawn }) => {
        if (move === 'stand') return [];
        return drawn ? (seat === 0 ? drawn : []) : move.slice(0, 2);
      });
      const known = new Set([...hands[0], top, ...seen].map(parseCard));
      expect(known.size).toBeLessThan(32);
      expect(new Set(shown)).toEqual(known);

      const cwd = folderWith({ 'g.jsonl': log });
      expect((await runJson('replay g.jsonl', { cwd })).games[0].winner).toBe(winner);
      expect((await runJson('review g.jsonl --player human', { cwd })).games).toBe(1);
    },
  );

  test.each([
    ['winner-fewer', '&rule=handSize%3D2', '--rule handSize=2', /Winner of the series/],
    [
      'loser-more',
      '&rule=handSize%3D3&max-games=2',
      '--rule handSize=3 --max-games 2',
      /The series has run out of games. Ahead|all level/,
    ],
    ['points', '&limit=30&values=O%3D20', '--limit 30 --values O=20', /Winner of the series/],
    [
      'points',
      '&limit=40&values=KL%3D50&scoring=winner&double=O,9',
      '--limit 40 --values KL=50 --scoring winner --double O,9',
      /Winner of the series/,
    ],
  ])("the series %s is the terminal's, and has its score sheet", async (mode, link, flags, ending) => {
    const page = await startGame(visit, `#against=greedy&seed=1&series=${mode}${link}`);
    await playToEnd(page);
    while ((await button(page, 'Next game').count()) > 0) {
      await button(page, 'Next game').click();
      await playToEnd(page);
    }
    expect(await textOf(page, '.ended')).toMatch(ending);
    const log = await savedLog(page);
    expect(log).toBe(await terminalLog(`--against greedy --seed 1 --series ${mode} ${flags}`, log));
    const [, ...scores] = /you (\d+), Fox (\d+)\./.exec(await textOf(page, '.history'));
    await button(page, 'Score sheet').click();
    expect(await page.locator('.sheet tbody tr').count()).toBe(recordsIn(log).length);
    expect(
      (await page.locator('.sheet tbody tr:last-child td').allInnerTexts()).join().match(/\d+/g),
    ).toEqual(scores);
  });

  test('the first visit explains the special cards, and starts a game with one tap', async () => {
    const page = await visit();
    expect(await textOf(page, '.special-cards')).toMatch(/A seven makes.*An ace makes.*An over goes/s);
    await button(page, 'Play').tap();
    expect(await isAsked(page)).toBe(true);
    expect(await handIn(page)).toHaveLength(4);
  });

  test('what is pending is in sight, a refused card says why, and the hint is what advise says', async () => {
    const page = await startGame(visit, '#seed=3');
    await move(page);
    await isAsked(page);
    expect(await textOf(page, '.pending')).toMatch(/hearts\s+\+2/);
    await button(page, 'king of bells').click({ force: true });
    expect(await textOf(page, '.prompt')).toBe('You owe 2 cards: play a seven or draw.');
    await button(page, 'Hint').click();
    await page.locator('.note').first().waitFor();
    const hints = await page.locator('.note').allInnerTexts();
    const advice = await textOf(page, '.advice');
    await move(page);
    const cwd = folderWith();
    writeFileSync(join(cwd, 'g.jsonl'), await savedLog(page));
    const { moves: estimates, reasons } = await runJson('advise g.jsonl --game 0 --turn 3', { cwd });
    expect(hints).toEqual(estimates.map(({ chance }) => `${Math.round(100 * chance)} %`));
    for (const sentence of reasons) expect(advice).toContain(sentence);
  });

  test('a move can be taken back, and the game and settings survive a reload', async () => {
    const page = await startGame(visit, '#against=random&seed=5');
    const before = await handIn(page);
    await move(page);
    await isAsked(page);
    const after = await storedIn(page);
    await button(page, 'Take back').click();
    expect(await handIn(page)).toEqual(before);
    expect(await textOf(page, '.prompt')).toMatch(/^Taken back: \w+/);
    await move(page);
    await isAsked(page);
    expect(await storedIn(page)).toEqual(after);

    await button(page, 'Menu').click();
    await page.getByLabel('Colours').selectOption('dark');
    await page.getByLabel('Language').selectOption('cs');
    const history = await textOf(page, '.history');
    await page.reload();
    await isAsked(page);
    expect(await textOf(page, '.history')).toBe(history);
    expect(history).toMatch(/^První karta je/);
    expect(
      await page.evaluate(() => [document.documentElement.lang, getComputedStyle(document.body).color]),
    ).toEqual(['cs', 'rgb(236, 232, 223)']);
  });

  test('a whole game can be played with Enter alone, and the arrows move through the hand', async () => {
    const page = await startGame(visit, '#against=greedy&seed=6', DESKTOP);
    const focused = () => page.evaluate(() => document.activeElement.querySelector('.unseen').textContent);
    const hand = await handIn(page);
    await page.locator('.hand button').first().focus();
    await page.keyboard.press('ArrowLeft');
    expect(await focused()).toBe(hand.at(-1));
    expect(await page.locator('.hand [tabindex="0"]').count()).toBe(1);
    await page.reload();
    while (await isAsked(page)) {
      await page.locator('.hand [aria-disabled=false]:focus, .actions button:focus').waitFor();
      await page.keyboard.press('Enter');
    }
    await page.locator('.ended:focus').waitFor();
    await page.keyboard.press('Enter');
    expect(await page.locator('.ended').count()).toBe(1);
  });

  test('with no choice, the move is made for those who want that', async () => {
    const preferences = { format: 1, language: 'en', theme: 'system', pace: 'fast', auto: true };
    const page = await visit('#seed=3', { stored: { 'prsi-sim.preferences': preferences } });
    await button(page, 'Play').click();
    await button(page, 'Draw 2').waitFor();
    expect((await storedIn(page)).games).toEqual(['draw 7H']);
  });

  test.each([
    [360, 640, 30, 40],
    [640, 300, 26, 35],
    [1440, 900, 26, 40],
  ])(
    'at %i × %i, a hand of %i cards and the pile are in sight, and each card can be hit',
    async (width, height, count, least) => {
      const stored = sittingWith([count, 1], [], {
        opening: undefined,
        first: { game: 0, handSizes: [count, 1] },
      });
      const page = await visit('', { stored, viewport: { width, height } });
      await isAsked(page);
      const sizes = await page.locator('.hand button, .pile, .talon, .actions button').evaluateAll((parts) =>
        parts.map((part) => {
          const { x, y, width, height } = part.getBoundingClientRect();
          return part.contains(document.elementFromPoint(x + width / 2, y + height / 2))
            ? Math.min(width, height)
            : 0;
        }),
      );
      expect(sizes).toHaveLength(count + 5);
      expect(Math.min(...sizes)).toBeGreaterThanOrEqual(least);
      const whole = () => [document.documentElement.scrollWidth, document.documentElement.scrollHeight];
      expect(await page.evaluate(whole)).toEqual([width, height]);
    },
  );

  test.each([
    ['no-preference', true],
    ['reduce', false],
  ])('with motion set to %s, whether cards move is %s', async (reducedMotion, moves) => {
    const page = await visit('#seed=3', { reducedMotion });
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...given) {
        window.hasMoved = true;
        return animate.apply(this, given);
      };
    });
    await button(page, 'Play').click();
    await isAsked(page);
    expect(await page.evaluate(() => window.hasMoved === true)).toBe(moves);
  });

  test('the game that a link or a new game replaces can be returned to', async () => {
    const page = await startGame(visit, '#against=random&seed=5');
    await move(page);
    await isAsked(page);
    const kept = await storedIn(page);
    await fromMenu(page, 'New game');
    await page.goBack();
    await isAsked(page);
    await page.evaluate(() => location.assign('#preset=maumau&seed=9'));
    await button(page, 'Choose opponents and rules').click();
    await page.goBack();
    expect(await storedIn(page)).toEqual(kept);
    await button(page, 'Play').click();
    expect((await storedIn(page)).seed).toBe('9');
    await page.reload();
    await fromMenu(page, 'Go on');
    expect(await storedIn(page)).toEqual(kept);
  });

  test('the second of two quick taps does not hit the button that takes the place of the first', async () => {
    const page = await startGame(visit, '#against=greedy&seed=1&rule=firstCard=inert');
    await page.getByRole('button', { name: /^over of/ }).click();
    await page.evaluate(async () => {
      for (const _ of ['hearts', 'take back']) {
        const tap = new MouseEvent('click', { bubbles: true, detail: 1, clientX: 40, clientY: 610 });
        Object.defineProperty(tap, 'timeStamp', { value: 1e9 });
        document.elementFromPoint(40, 610).dispatchEvent(tap);
        await new Promise(requestAnimationFrame);
      }
    });
    expect((await storedIn(page)).games[0]).toMatch(/^OH:H/);
  });
});
