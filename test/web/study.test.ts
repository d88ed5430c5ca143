import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { folderWith, lacks, ROOT, runJson, start } from '../support/cli.js';
import {
  button,
  DESKTOP,
  handIn,
  isAsked,
  openFile,
  playToEnd,
  savedLog,
  startGame,
  storedIn,
  textOf,
  useBrowser,
} from './table.js';

const linesOf = (path) => readFileSync(path, 'utf8').trim().split('\n').map(JSON.parse);

async function shows(page, game) {
  await vi.waitFor(
    async () => expect(await page.getByLabel('Game', { exact: true }).inputValue()).toBe(String(game)),
    20_000,
  );
  await page.locator('.graph').waitFor();
}

describe.skipIf(lacks('chromium'))('studying', () => {
  const visit = useBrowser();
  async function picked(path) {
    const page = await visit('', DESKTOP);
    await button(page, 'Menu').click();
    await openFile(page, path);
    return page;
  }

  test("one's own game has the figures of review, can be stepped through, and played on", async () => {
    const page = await startGame(visit, '#seed=3');
    await playToEnd(page);
    const cwd = folderWith({ 'g.jsonl': await savedLog(page) });
    const { moves } = await runJson('review g.jsonl --game 0', { cwd });
    const own = moves.filter(({ seat }) => seat === 0);
    const costly = own.filter(({ loss }) => loss >= 0.02).sort((a, b) => b.loss - a.loss);
    await button(page, 'Study').click();
    await page.locator('.graph').waitFor();
    expect(await page.locator('.mistakes b').allInnerTexts()).toEqual(
      costly.map(({ loss }) => `-${Math.round(100 * loss)}`),
    );
    expect((await page.locator('.course').getAttribute('points')).split(' ')).toHaveLength(own.length + 1);

    const { reasons } = await runJson(`advise g.jsonl --turn ${costly[0].turn}`, { cwd });
    for (const sentence of reasons.slice(1).filter((one) => !one.startsWith('The best card')))
      expect(await textOf(page, '.panel')).toContain(sentence);
    await page.locator('.mistakes button').first().click();
    expect(await textOf(page, '.told')).toMatch(/Next: over of leaves → acorns .*Better: draw/s);
    expect(await page.locator('.seat .card').count()).toBeGreaterThan(0);
    await page.getByLabel('Show all hands').uncheck();
    expect(await page.locator('.seat .card').count()).toBe(0);
    await button(page, 'One move on').click();
    expect(await textOf(page, '.told')).toContain('You play the over of leaves and name acorns.');
    await button(page, 'One move back').click();
    await button(page, 'Play on from here').click();
    await isAsked(page);
    const earlier = moves.slice(0, costly[0].turn - 1).map(({ move }) => move);
    expect((await storedIn(page)).games).toEqual([earlier.join(' ')]);
    expect((await storedIn(page)).seed).not.toBe('3');
    expect(await textOf(page, '.standing')).toContain(`A trial from turn ${costly[0].turn}`);
    expect(await button(page, 'Take back').getAttribute('aria-disabled')).toBe('true');
    await page.goBack();
    expect(await textOf(page, '.stepper')).toContain(`Turn ${costly[0].turn} of`);
    await page.goForward();
    await button(page, 'Back to where it began').click();
    expect(await textOf(page, '.stepper')).toContain(`Turn ${costly[0].turn} of`);
    expect((await storedIn(page)).games).toEqual([moves.map(({ move }) => move).join(' ')]);
  });

  test("the command opens a game of a log, the next loss is found, and one can take a bot's seat", async () => {
    const cwd = folderWith();
    await runJson('--a greedy --b random --c mc:playouts=20 --games 60 --seed 1 --log g.jsonl', { cwd });
    const records = linesOf(join(cwd, 'g.jsonl'));
    const { output } = start('table g.jsonl --game 41 --port 0', { cwd });
    await vi.waitFor(
      () => expect(output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#log=g.jsonl&game=41\n$/),
      20_000,
    );
    const { origin, hash } = new URL(output.stdout);
    const page = await visit(hash, { ...DESKTOP, address: `${origin}/` });
    await shows(page, 41);
    await button(page, 'Next loss').click();
    const loss = records.find(({ game, lineup, winner }) => game > 41 && lineup[winner] !== 0);
    await shows(page, loss.game);
    expect(await textOf(page, ':focus')).toBe('Next loss');
    await page.getByLabel('Game', { exact: true }).fill('60');
    await button(page, 'Open').click();
    await page.getByText('The log has no such game.').waitFor();

    const seat = loss.lineup.indexOf(0);
    const turn = loss.moves.findLastIndex((move) => move.seat === seat);
    await page.getByRole('slider').fill(String(turn));
    const hand = await handIn(page);
    await button(page, 'Play on from here').click();
    await isAsked(page);
    expect(await handIn(page)).toEqual(hand);
    await playToEnd(page);
    const log = await savedLog(page);
    await page.reload();
    await button(page, 'Back to where it began').click();
    await shows(page, loss.game);
    await page.reload();
    await shows(page, loss.game);
    expect(await handIn(page)).toEqual(hand);
    const { players, lineup, hands, moves } = JSON.parse(log);
    expect([hands, moves.slice(0, turn)]).toEqual([loss.hands, loss.moves.slice(0, turn)]);
    expect(lineup.map((player) => players[player].spec)).toEqual(
      loss.lineup.map((player) => ['human', 'random', 'grandmaster'][player]),
    );
    expect((await runJson('review h.jsonl', { cwd: folderWith({ 'h.jsonl': log }) })).games).toBe(1);
  });

  test('a log is read no further than its game, and its names stay text', async () => {
    const cwd = folderWith();
    const path = join(cwd, 'g.jsonl');
    await runJson('--a greedy --b random --games 4 --seed 1 --log g.jsonl', { cwd });
    const name = '<img src=x onerror=alert(1)>';
    const text = readFileSync(path, 'utf8').replace(
      '"label":"random","spec":"random"',
      `"label":"${name}","spec":"x"`,
    );
    writeFileSync(path, `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`);
    // Whoever reads on meets a line that is too long.
    truncateSync(path, 2 ** 30);
    const page = await picked(path);
    await shows(page, 0);
    expect([await textOf(page, '.seat .name'), await page.locator('img').count()]).toEqual([name, 0]);
    await page.getByLabel('Game', { exact: true }).fill('9');
    await button(page, 'Open').click();
    expect(await textOf(page, '.notice')).toContain('a line of more than 32 MB');
    expect(await page.locator('.board').count()).toBe(1);
  });

  test.each([
    ['tournament greedy random krejca --games 4', 'Table'],
    ['series --a greedy --b random --series winner-fewer --count 2', 'Round'],
  ])('the log of %s opens, with a field for the %s', async (line, field) => {
    const cwd = folderWith();
    await runJson(`${line} --seed 1 --log g.jsonl`, { cwd });
    const page = await picked(join(cwd, 'g.jsonl'));
    await shows(page, 0);
    await page.getByLabel(field, { exact: true }).fill('1');
    await button(page, 'Open').click();
    const { hands, lineup } = linesOf(join(cwd, 'g.jsonl')).find(
      ({ match, round }) => (match ?? round) === 1,
    );
    const indices = hands[lineup.indexOf(0)].map((card) => card[0].replace('T', '10'));
    await vi.waitFor(
      async () => expect(await page.locator('.hand text:first-of-type').allTextContents()).toEqual(indices),
      20_000,
    );
  });

  test('a released log opens, and its game outlasts a reload', async () => {
    const page = await picked(join(ROOT, 'test/fixtures/formats/log-1.jsonl'));
    await shows(page, 0);
    await button(page, 'One move on').click();
    const told = await textOf(page, '.told p');
    await page.reload();
    expect([await textOf(page, '.told p'), await textOf(page, '.log p')]).toEqual([
      told,
      expect.stringContaining('open the log again'),
    ]);
  });
});
