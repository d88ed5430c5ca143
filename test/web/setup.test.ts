import { resolveRules } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { folderWith, lacks, runJson } from '../support/cli.js';
import {
  button,
  DESKTOP,
  downloaded,
  fromMenu,
  isAsked,
  openFile,
  playToEnd,
  savedLog,
  startGame,
  storedIn,
  textOf,
  useBrowser,
} from './table.js';

const HOUSE = 'preset = "pub"\r\nplayers = 3\r\n\r\n[cards]\r\nzelený spodek = Joker+cancel\r\n';

describe.skipIf(lacks('chromium'))('the forms', () => {
  const visit = useBrowser();
  async function setup() {
    const page = await visit('', DESKTOP);
    await button(page, 'Choose opponents and rules').click();
    return page;
  }

  test('rules that are clicked together are explained, played, linked to and saved as a file', async () => {
    const page = await setup();
    await page.getByLabel('Start from').selectOption('maumau');
    await page.getByText('Change the rules').click();
    await page.getByLabel('Cards dealt to each').selectOption('8');
    await page.getByLabel('How many').selectOption('4');
    await page.getByLabel('Opponent 2').selectOption('mcts');
    await page.getByLabel('Nobody may go out on a seven').check();
    await page.getByLabel('Turns before').fill('400');
    await page.getByText('Give cards other effects').click();
    await page.getByRole('group', { name: 'Every ace' }).getByText('Remove').click();
    await page.getByLabel('Add an entry for').selectOption('KB');
    const entry = page.getByRole('group', { name: 'King of bells' });
    await entry.getByLabel('What it does').selectOption('draw5');
    await entry.getByLabel('Any card goes on it').check();
    await page.getByLabel('Seed', { exact: true }).fill(' <b>žluťoučký & kůň ');
    expect(await textOf(page, '.sentences')).toContain(
      'The king of bells makes the next player draw 5 cards.',
    );
    const options = { handSize: 6, overOnOver: false, playAfterDraw: true, noSevenLast: true, maxTurns: 400 };
    const rules = resolveRules({ ...options, players: 5, cards: { 8: 'skip', KB: 'draw5+open' } });

    const cwd = folderWith({
      'r.toml': await downloaded(page, () => button(page, 'Save as a rule file').click()),
    });
    expect((await runJson('rules --rules r.toml --rule players=5', { cwd })).chosen).toEqual(rules);
    const { hash } = new URL(await page.getByLabel('A link to these rules').inputValue());
    await button(page, 'Start').click();
    const { opponents, seed, ...stored } = await storedIn(page);
    expect([stored.rules, opponents[1], seed]).toEqual([rules, 'mcts', '<b>žluťoučký & kůň']);

    const guest = await visit(hash);
    expect(await textOf(guest, '.welcome .aside')).toContain('Seed: <b>žluťoučký & kůň');
    await button(guest, 'Play').click();
    expect(await storedIn(guest)).toMatchObject({ rules, opponents, seed });
  });

  test('the further rules and scoring are set in the form, played, and carried by a file, a link and a log', async () => {
    const page = await setup();
    const group = (name) => page.getByRole('group', { name });
    await page.getByLabel('Opponent 1').selectOption('greedy');
    for (const part of ['Change the rules', 'Give cards other effects', 'What answers a debt'])
      await page.getByText(part, { exact: true }).click();
    await page.getByLabel('You draw until a card goes').check();
    await page.getByLabel('After drawing for a debt').check();
    await page.getByLabel('A draw card played onto a debt').selectOption('double');
    await page.getByLabel('The turned-up card').selectOption('plain');
    for (const key of ['O', '7H']) await page.getByLabel('Add an entry for').selectOption(key);
    await group('Every over').first().getByLabel('Reverses play').check();
    await group('Seven of hearts').getByLabel('Brings back').check();
    await page.getByLabel('Add a list for').selectOption('7');
    const sevens = group('Debt on: every seven');
    expect(await sevens.locator('option[value^=A]').count()).toBe(0);
    for (const word of ['O', '9:same', 'TB']) await sevens.getByLabel('Add').selectOption(word);
    await button(sevens, 'Remove: ten of bells').click();
    await page.getByLabel('Add a list for').selectOption('O');

    const effect = group('Every over').first().getByLabel('What it does');
    await effect.selectOption('skip');
    expect(await textOf(page, '.notice')).toMatch(/That change is not made.*answers.7 lists OH/s);
    expect(await effect.inputValue()).toBe('plain');
    await button(page.locator('.notice'), 'Close').click();

    await page.getByLabel('Kind').selectOption('winners-points');
    await group('Cards with a value').getByLabel('Add').selectOption('KL');
    await group('Cards with a value').getByRole('spinbutton').fill('50');
    await group('A game counts twice').getByLabel('Add').selectOption('O');
    await page.getByLabel('Seed', { exact: true }).fill('15');
    expect(await textOf(page, '.sentences')).toContain('an over sends it back unchanged.');
    const rules = resolveRules({
      ...{ drawUntilPlayable: true, playAfterDebt: true, debts: 'double', firstCard: 'plain' },
      cards: { O: 'reverse', '7H': 'draw2+counter+revive' },
      answers: { 7: '7+9:same+O', O: 'none' },
    });
    const series = { mode: 'points', scoring: 'winner', double: ['O'], cardValues: { KL: 50 } };
    const file = await downloaded(page, () => button(page, 'Save as a rule file').click());
    const { hash } = new URL(await page.getByLabel('A link to these rules').inputValue());
    await button(page, 'Start').click();
    await isAsked(page);
    expect(await textOf(page, '.history')).toMatch(/^Turned up and covered/);
    expect(await textOf(page, '.pass')).toBe('Keep drawing');
    await playToEnd(page);
    await page.reload();
    expect(await textOf(page, '.history')).toContain('Points after game 1');
    expect(await storedIn(page)).toMatchObject({ rules, series });
    const log = await savedLog(page);

    const guest = await visit(hash);
    await button(guest, 'Play').click();
    expect(await storedIn(guest)).toMatchObject({ rules, series });

    const other = await setup();
    await openFile(other, 'rules.toml', Buffer.from(file));
    await other.locator('.sentences').getByText('sends it back').waitFor();
    await button(other, 'Start').click();
    expect((await storedIn(other)).rules).toEqual(rules);
    await button(other, 'Menu').click();
    await openFile(other, 'games.jsonl', Buffer.from(log));
    await button(other, 'One move on').click();
    await button(other, 'Play on from here').click();
    await isAsked(other);
    const opening = async (one) => (await one.locator('.history p').allTextContents()).slice(0, 3);
    expect(await opening(other)).toEqual(await opening(page));
    await button(other, 'Hint').click();
    await other.locator('.advice').getByText('Best:').waitFor();
  });

  test('a series that is tried and dropped leaves no rule behind', async () => {
    const page = await setup();
    await page.getByLabel('Kind').selectOption('loser-more');
    await page.getByText('Change the rules').click();
    await page.getByLabel('An ace may answer').uncheck();
    await page.getByLabel('Kind').selectOption('none');
    await button(page, 'Start').click();
    expect((await storedIn(page)).rules).toEqual(resolveRules({ aceCounter: false }));
  });

  test('nor does one that was played', async () => {
    const page = await startGame(visit, '#series=loser-more&seed=1');
    await fromMenu(page, 'New game');
    await page.getByLabel('Kind').selectOption('none');
    await button(page, 'Start').click();
    expect((await storedIn(page)).rules).toEqual(resolveRules());
  });

  test('an option that an entry decides is off, and the saved file draws no warning', async () => {
    const page = await setup();
    await page.getByLabel('Start from').selectOption('maumau');
    await page.getByText('Change the rules').click();
    const isOff = (label) => page.getByLabel(label).isDisabled();
    expect([
      await isOff('An ace may answer'),
      await isOff('An eight reverses'),
      await isOff('A seven may answer'),
    ]).toEqual([true, true, false]);
    const cwd = folderWith({
      'r.toml': await downloaded(page, () => button(page, 'Save as a rule file').click()),
    });
    expect((await runJson('--rules r.toml --games 2', { cwd })).warnings).toBeUndefined();
  });

  test('arrows in a list add nothing, the focus outlasts a removal, and the form a reload', async () => {
    const page = await setup();
    await page.getByText('Give cards other effects').click();
    await page.getByLabel('Add an entry for').focus();
    for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
    expect(await page.locator('.entry').count()).toBe(0);
    await page.keyboard.press('Enter');
    expect(await page.locator('.entry legend').allTextContents()).toEqual(['Seven of hearts']);
    await page.getByLabel('Seed', { exact: true }).fill('mine');
    await page.reload();
    expect(await page.getByLabel('Seed', { exact: true }).inputValue()).toBe('mine');
    await page.getByText('Give cards other effects').click();
    await button(page, 'Remove').press('Enter');
    await page.locator('details :focus').waitFor();
  });

  test('a rule file is read as people save it, and a wrong one changes nothing', async () => {
    const page = await setup();
    await page.getByLabel('Opponent 1').selectOption('champion');
    await openFile(page, 'house.toml', Buffer.from(`\ufeff${HOUSE}`, 'utf16le'));
    await page.getByText('champion cannot play these rules.').waitFor();
    expect(await button(page, 'Start').isDisabled()).toBe(true);
    for (const [content, cause] of [
      ['handSise = 5', /Did you mean handSize/],
      ['handSize = 8\nplayers = 6', /players × handSize/],
      ['# Ours\n', /it is empty/],
      ['\0\0PNG', /not UTF-8 text/],
      ['#'.repeat(70_000), /larger than the limit/],
    ]) {
      await openFile(page, 'wrong.toml', Buffer.from(content));
      await page.locator('.notice').getByText(cause).waitFor();
    }
    for (const number of [1, 2]) await page.getByLabel(`Opponent ${number}`).selectOption('greedy');
    await button(page, 'Start').click();
    expect((await storedIn(page)).rules).toEqual(
      resolveRules({ players: 3, cards: { UL: 'joker+cancel' } }, 'pub'),
    );
  });

  test.each([
    ['faraon', ['mcts', 'greedy', 'random'], 100],
    ['pub', ['grandmaster', 'champion'], 60],
    ['klein', ['ace-first', 'krejca'], 20_000],
  ])('a match under %s has the result of the command that it shows', async (preset, players, games) => {
    const page = await visit('', DESKTOP);
    await fromMenu(page, 'Match of bots');
    await page.getByLabel('Players').selectOption(String(players.length));
    await page.getByLabel('Start from').selectOption(preset);
    for (const [at, player] of players.entries())
      await page.getByLabel(`Player ${'ABC'[at]}`).selectOption(player);
    await page.getByLabel('Games').fill(String(games));
    await page.getByLabel('Seed').fill("it's 7");
    await button(page, 'Run the match').click();
    await page.locator('.verdict').getByText('best').waitFor();
    const result = await runJson((await textOf(page, 'pre')).replace('prsi-sim ', ''));
    expect(result).toMatchObject({
      seed: "it's 7",
      rules: resolveRules({ players: players.length }, preset),
    });
    expect(result.games).toBe(Math.ceil(games / players.length) * players.length);
    const wins = await page.locator('tbody td:nth-child(2)').allInnerTexts();
    expect(wins).toEqual(result.players.map((player) => player.wins.toLocaleString('en')));
    expect(await textOf(page, '.result')).toContain(`Turns a game: ${result.turns.mean.toFixed(1)}.`);
  });

  test('a long match can be stopped, and keeps its games', async () => {
    const page = await visit('', DESKTOP);
    await fromMenu(page, 'Match of bots');
    await page.getByLabel('Games').fill('1000000000');
    await button(page, 'Run the match').click();
    await page.locator('table').waitFor();
    await button(page, 'Stop').click();
    expect(await textOf(page, '.result')).toMatch(/of 1,000,000,000 games. You stopped it early.*A:.greedy/s);
  });
});
