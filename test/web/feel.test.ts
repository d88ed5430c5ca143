import { parseCard } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { lacks } from '../support/cli.js';
import {
  button,
  DESKTOP,
  isAsked,
  move,
  sittingWith,
  startGame,
  storedIn,
  textOf,
  useBrowser,
} from './table.js';

/** The person's hand, the other's, and the turned-up card. */
function dealt(own, other, top, rules = {}) {
  const hands = [own, other].map((hand) => hand.split(' '));
  const cards = [...hands.flat(), top].map(parseCard);
  return sittingWith(
    hands.map(({ length }) => length),
    cards,
    { rules },
  );
}

describe.skipIf(lacks('chromium'))('the table', () => {
  const visit = useBrowser();
  const movesIn = async (page) => (await storedIn(page)).games[0];

  test('a card is played by dragging it up, and not by a drag that is thought better of', async () => {
    const page = await visit('', { ...DESKTOP, stored: dealt('8H 9H KB', 'TL UL', 'TH') });
    async function drag(name, rise) {
      const { x, y } = await button(page, name).boundingBox();
      await page.mouse.move(x + 20, y + 30);
      await page.mouse.down();
      await page.mouse.move(x + 60, y + 30 - rise, { steps: 3 });
      await page.mouse.up();
    }
    await drag('eight of hearts', 15);
    await drag('king of bells', 250);
    expect([await movesIn(page), await textOf(page, '.refused')]).toEqual([
      '',
      expect.stringContaining('does not go'),
    ]);
    await drag('nine of hearts', 250);
    expect(await movesIn(page)).toMatch(/^9H/);
  });

  test('a run is offered, its overs ask for one suit, and its burn is seen', async () => {
    const page = await visit('', { stored: dealt('OH OL OA OB 8L 9B', 'TL UL', 'TH', { several: 'burn' }) });
    expect(await textOf(page, '.prompt')).toContain('You can lay several');
    await button(page, 'over of hearts').press('Enter');
    await button(page, 'leaves').press('Enter');
    for (const suit of ['leaves', 'acorns', 'bells']) await button(page, `over of ${suit}`).press('Enter');
    expect([await movesIn(page), await textOf(page, '.middle .flash')]).toEqual([
      'OH:L OL:L OA:L OB:L',
      'Burnt!',
    ]);
  });

  test('a player is out unless the red seven brings them back, which is seen', async () => {
    const page = await visit('', { stored: dealt('8H 7H KB', '9H', 'TH', { redSevenReturns: true }) });
    await button(page, 'eight of hearts').press('Enter');
    await page
      .locator('.prompt')
      .getByText('Fox is out, unless the seven of hearts brings them back. Your turn.')
      .waitFor();
    await button(page, 'seven of hearts').press('Enter');
    expect(await textOf(page, '.seat .flash')).toBe('Back in!');
  });

  test('a second press does not skip the result, and sound comes only if it is wanted', async () => {
    for (const sound of [false, true]) {
      const preferences = { format: 1, language: 'en', theme: 'system', pace: 'fast', auto: false, sound };
      const stored = { ...dealt('8H', '9H', 'TH'), 'prsi-sim.preferences': preferences };
      const page = await visit('', { stored, isPaced: true });
      await isAsked(page);
      const [isDeaf, tones] = await page.evaluate(async () => {
        let tones = 0;
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
        document.querySelector('.hand button').click();
        await new Promise(queueMicrotask);
        const isDeaf = document.querySelector('.ended .primary').matches(':disabled');
        while (document.querySelector('.ended :disabled')) await new Promise(requestAnimationFrame);
        return [isDeaf, tones];
      });
      expect([isDeaf, tones > 0, await textOf(page, '.ended.won h2')]).toEqual([true, sound, 'You win!']);
    }
  });

  test('the history starts with a whole sentence', async () => {
    const page = await startGame(visit, '#against=grandmaster:level=1&rule=players=4&seed=2', {
      locale: 'cs-CZ',
      viewport: { width: 300, height: 640 },
    });
    for (let turn = 0; turn < 4 && (await isAsked(page)); turn++) {
      const offsets = await page
        .locator('.history')
        .evaluate((box) => [...box.children].map((line) => Math.abs(line.offsetTop - box.scrollTop)));
      expect(Math.min(...offsets)).toBeLessThan(1);
      await move(page);
    }
  });
});
