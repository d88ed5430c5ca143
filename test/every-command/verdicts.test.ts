// Whatever decided or clouds a result stands with its verdict, in every format.
import { readFileSync, writeFileSync } from 'node:fs';
import { replay } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { commandFor, documentOf } from '../../dist/src/report/present.js';
import { onAce, quickPlugin } from '../support/bots.js';
import { contentsOf, folderWith, workIn } from '../support/cli.js';
import { commandsWith, lineOf, perform, takes } from '../support/commands.js';

const FORMATS = ['csv', 'md', 'html', 'svg'];
const withBot = (members, preamble) => workIn(folderWith({ 'bot.cjs': quickPlugin(members, preamble) }));
const saved = () => JSON.parse(readFileSync('r.json', 'utf8'));
/** Without markup, escapes and line breaks. */
const wordsOf = (text) =>
  text
    .replace(/<[^>]*>/g, ' ')
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\\/g, '')
    .replace(/\s+/g, ' ');

/** Runs a command, and expects each pattern under its verdict and in each file. */
async function expectEverywhere(line, patterns) {
  const outcome = await perform(
    `${line} --out r.json ${FORMATS.map((format) => `--out r.${format}`).join(' ')}`,
  );
  const files = FORMATS.map((format) => readFileSync(`r.${format}`, 'utf8'));
  for (const text of [outcome.stdout.split('\n\n')[1], ...files])
    for (const pattern of patterns) expect(wordsOf(text)).toMatch(pattern);
  return outcome;
}

describe.each(commandsWith('--out'))('%s', (name) => {
  const CAVEAT = "caveat: 'plays without its book'";

  test('says what a strategy says of itself, and who forfeited which games @cases', async () => {
    const forfeits = takes(name, '--on-fault');
    withBot(forfeits ? `${CAVEAT}, ${onAce('throw 1;')}` : CAVEAT);
    const said = /mine plays without its book \(rules: standard/;
    // The games of a training cannot be replayed, so it counts them and names none.
    const lost =
      name === 'train'
        ? /mine forfeited [\d,]+ games \(error\)\. Nothing was learnt from those/
        : /mine forfeited [\d,]+ (of [\d,]+ games, or [\d.]+%|games) \(error\), such as (games|in series) \d+, \d+/;
    await expectEverywhere(
      lineOf(name, './bot.cjs', forfeits ? '--on-fault forfeit' : ''),
      forfeits ? [said, lost] : [said],
    );
    const warnings = name === 'review' ? [said, /moves were replaced, mine threw 1/] : [said];
    expect(saved().warnings).toEqual(warnings.map((words) => expect.stringMatching(words)));
    if (!forfeits) return;
    if (name === 'train') {
      expect(saved().forfeits).toEqual([{ label: 'mine', kind: 'error', games: 100 }]);
      return;
    }
    const match = saved().matches ? 0 : undefined;
    const [game] = (saved().matches?.[0] ?? saved()).players.find(({ faults }) => faults).faultGames;
    const { games } = await replay({ file: 'r.json', game, match, inProcess: true });
    expect(games.flatMap(({ moves }) => moves.map(({ move }) => move))).toContain('forfeit');
  });

  test('says what stopped it, keeps the earlier result, and its command reaches that fault @cases', async () => {
    const moves = name === 'train' ? 3000 : 300;
    withBot(
      `choose(view) { if (++moves > ${moves}) throw new Error('boom'); return view.legalMoves()[0]; }`,
      'let moves = 0;',
    );
    writeFileSync('r.md', 'a whole result');
    const line = lineOf(name, './bot.cjs')
      .replace('--games 128', '--games 1280')
      .replace('--games 2000', '--games 700');
    const { status, stderr } = await perform(`${line} --out r.json --out r.md`);
    expect([status, contentsOf()['r.old.md']]).toEqual([1, 'a whole result']);
    expect(stderr).toContain('Kept the earlier r.md as r.old.md');
    expect(saved()).toMatchObject({
      partial: true,
      stopped: { reason: expect.stringContaining('mine threw Error: boom') },
    });
    expect(documentOf(saved()).caveats.at(-1)).toMatch(
      name === 'train'
        ? /stopped early: strategy mine threw/
        : /boom \(game \d+, .* To see it: prsi-sim replay .* --game \d+$/,
    );
    const again = await perform(
      `${commandFor(saved()).replace('prsi-sim ', '')} ${name === 'train' ? '--threads 1' : '--in-process'}`,
    );
    expect([again.status, again.stdout]).toEqual([1, expect.stringContaining('threw Error: boom')]);
  });

  if (name === 'train') return;

  test('says that nobody won, and names the preset that was chosen @cases', async () => {
    withBot();
    const line = lineOf(name, 'random', '--preset pub --rule redSevenReturns=false --rule maxTurns=1');
    const { stdout } = await expectEverywhere(line, [
      /Nobody won a single/,
      /100\.0% of the (games|series) were un/,
    ]);
    expect(stdout).not.toMatch(/Too close|better than|best variant/);
    expect(stdout).toContain('rules: pub, redSevenReturns=false');
    expect(commandFor(saved())).toContain('--preset pub --rule redSevenReturns=false');
  });
});
