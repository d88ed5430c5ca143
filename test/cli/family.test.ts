// Card effects and runs in every command.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseMove, parsePosition, resolveRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { czech } from '../../dist/src/play/czech.js';
import { english } from '../../dist/src/play/english.js';
import { playMove } from '../../dist/src/play/events.js';
import { narrate } from '../../dist/src/play/narration.js';
import { refusalOf as refusalOfMove } from '../../dist/src/play/refusal.js';
import { quickPlugin } from '../support/bots.js';
import { folderWith, lacks, ROOT, run, timeless } from '../support/cli.js';
import { refusalOf, runHere, runJsonHere } from '../support/here.js';

const FARAON = resolveRules({ cards: { K: 'again' } }, 'faraon');
const LANGUAGES = [english, czech].map((language) => language((_, text) => text));

test('a file and the flags change the table entry by entry, and results, logs and checkpoints keep it', async () => {
  const cwd = folderWith({ 'ours.toml': 'preset = "maumau"\n[cards]\nK = "again"\n9 = "reverse"\n' });
  const line = '--rules ours.toml --rule cards.král=draw3 --rule several=on --games 20 --seed 1 --in-process';
  const kept = '--log games.jsonl --checkpoint run.json';
  const result = await runJsonHere(`${line} ${kept} --out result.json`, { cwd });
  expect(result.rules.cards).toEqual({ 8: 'skip', 9: 'reverse', K: 'draw3', A: 'plain' });
  expect(timeless(await runJsonHere(`${line} --no-kernel`, { cwd }))).toEqual(timeless(result));
  const replays = [];
  for (const file of ['games.jsonl', 'result.json'])
    replays.push(await runJsonHere(`replay ${file} --game 3 --in-process`, { cwd }));
  expect(timeless(replays[0])).toEqual(timeless(replays[1]));
  expect(replays[0].rules).toEqual(result.rules);
  const changed = await runHere(`${line} ${kept} --rule cards.9=open`, { cwd });
  expect(changed.stderr).toContain('the rule cards.9 was "reverse" and is now "open"');
});

test.each([
  '--a champion --games 2 --in-process',
  '--a champion:anyRules=true --games 2 --in-process',
  'advise champion --hand 7H --top 8H --opponents 2 --in-process',
  'check champion',
])('%s refuses the wider rules, and says who plays them @cases', async (line) => {
  expect(await refusalOf(`${line} --preset maumau`)).toMatch(
    /champion.*cards and several.*grandmaster plays any rules/,
  );
});

test('train refuses the wider rules, and says who learns them', async () => {
  expect(await refusalOf('train --for champion --weights unwritten.weights --preset maumau')).toMatch(
    /champion.*cards and several.*Use --for grandmaster/,
  );
});

test('an option that the table replaces gets a warning', async () => {
  for (const command of ['rules', '--games 2 --in-process']) {
    const { status, stderr } = await runHere(`${command} --preset faraon --rule aceCounter=no --json`);
    expect([status, stderr]).toEqual([0, expect.stringContaining('aceCounter has no effect')]);
  }
});

test('advise turns to grandmaster, in a run too, and mcts tells apart overs that differ', async () => {
  const inRun = await runJsonHere(
    'advise --preset faraon --hand "7L 8B" --top 7H --run 1 --opponents 3 --in-process',
  );
  expect([inRun.player.strategy, inRun.moves.map(({ move }) => move).sort()]).toEqual([
    'grandmaster',
    ['7L', 'stand'],
  ]);
  const { moves } = await runJsonHere(
    'advise mcts --rule cards.OL=notLast --hand "OH OL" --top 8B --opponents 6 --seed 1 --in-process',
  );
  const chanceOf = (text) => moves.find(({ move }) => move === text).chance;
  expect(chanceOf('OL:H')).toBeGreaterThan(chanceOf('OH:H') + 0.1);
});

test('check warns of a bot that cannot play runs, and fails it under rules that have them @slow', async () => {
  const choose = "choose: (view) => (view.run > 0 ? 'more' : view.legalMoves()[0]),";
  const bot = join(folderWith({ 'bot.cjs': quickPlugin(choose) }), 'bot.cjs');
  const usual = await runJsonHere(`check ${bot} --games 10 --seed 1`);
  expect([usual.problems, usual.warnings.join()]).toEqual([[], expect.stringContaining('--preset faraon')]);
  expect((await runHere(`check ${bot} --games 10 --seed 1 --preset faraon`)).status).toBe(1);
});

test.skipIf(lacks('python3'))('the example bots play the wider rules unchanged', async () => {
  const lineup = '--a "exec:python3 examples/bot.py" --b ./examples/starter.ts';
  const result = await runJsonHere(
    `${lineup} --preset faraon --rule cards.K=again --games 40 --seed 1 --in-process`,
  );
  expect(result.players[0].wins + result.players[1].wins).toBe(40);
});

test.each([
  [
    FARAON,
    'hands 9L 8H, 8A; pile 9H; run 1',
    '8H',
    'You can only add to your run: play the nine of leaves or stand to end it.',
    'Teď můžeš jen přidat kartu: zahraj zelenou devítku, nebo stůj, a tím tah ukonči.',
  ],
  [FARAON, 'hands 9L 8H, 8A; pile 9H; run 1', 'draw', 'stand to end it', 'tah ukonči'],
  [
    FARAON,
    'hands 9L 8H, 8A; pile 7H; owed 3',
    '8H',
    'play a seven or the under of leaves or draw',
    'zahraj sedmu nebo zeleného spodka, nebo ber',
  ],
  [{ overOnOver: false }, 'hands 8B 9B, 8A; pile OL:H', '8B', 'follow hearts.', 'zahraj červenou.'],
  [FARAON, 'hands UL 8H, 8A; pile AH; stopped', 'UL', 'An ace stops you', 'Platí na tebe eso'],
  [{ cards: { A: 'plain' } }, 'hands UL 8H, 8A; pile AH', 'stand', 'No card stops a player', 'se nestojí'],
  [
    { cards: { O: 'notLast' } },
    'hands OL, 8A; pile 8H',
    'OL:H',
    'may not go out on an over',
    'Svrškem končit nesmíš',
  ],
])('a refusal says why: %#', (rules, position, move, ...texts) => {
  const refusal = refusalOfMove(parsePosition(position, rules).view, parseMove(move));
  for (const [at, say] of LANGUAGES.entries()) expect(refusal(say.refusals)).toContain(texts[at]);
});

test.each([
  ['hands UL 8H, 8A; pile 7H; owed 3', 'UL', 'The debt is cancelled.', 'Braní se ruší.'],
  ['hands KH 8H, 8A; pile 9H', 'KH', 'You move again.', 'Hraješ znovu.'],
  [
    'hands 9B 8H, 8A; pile 9H 9L 9A; run 3',
    '9B',
    'All four: a burn. You move again.',
    'Spáleno! Hraješ znovu.',
  ],
  ['hands 9B 8H, 8A; pile 9H; run 1', 'stand', 'You end the run.', 'Už nic nepřidáváš.'],
])('in %s, %s is told', (position, move, ...texts) => {
  const event = playMove(parsePosition(position, FARAON), parseMove(move), 0).at(-1);
  expect(LANGUAGES.flatMap((say) => narrate(event, ['you'], say))).toEqual(texts);
});

test('a counter is explained by the cards that really answer', () => {
  const rules = resolveRules({ cards: { '9H': 'draw1+counter', '9L': 'draw2', TB: 'skip+counter' } });
  expect(LANGUAGES[0].rules(rules)).toEqual(
    expect.arrayContaining([
      'The nine of hearts makes the next player draw 1 card, unless they add the nine of leaves.',
      'The ten of bells makes the next player stand.',
    ]),
  );
});

test.each([
  [{ cards: { 9: 'draw3+open' } }, 'Any card goes on a nine, once its own debt or stop is over.'],
  [{ cards: { 9: 'again' } }, 'but gives nobody another move'],
  [{ several: 'on', greenKing: 'draw' }, 'Cards go together only if'],
  [{ several: 'on', overOnOver: false }, 'your own overs together'],
])('the explanation of %j has an exception that others lack', (rules, text) => {
  const [own, usual] = [rules, { several: 'on', eightReverses: true }].map((given) =>
    LANGUAGES[0].rules(resolveRules(given)).join(),
  );
  expect([own.includes(text), usual.includes(text)]).toEqual([true, false]);
});

test('the replay of a series for points keeps the score', async () => {
  const line = 'replay --series points --limit 30 --seed 1 --preset faraon --in-process';
  const scores = [...(await runHere(line)).stdout.matchAll(/playing to 30.*: greedy (\d+), random (\d+)/g)];
  const highest = scores.map(([, ...points]) => Math.max(...points));
  expect(highest).toHaveLength((await runJsonHere(line)).games.length);
  expect(highest.map((points) => points >= 30)).toEqual(highest.map((_, at) => at === highest.length - 1));
});

test('a person plays a series for points under faraon, against grandmaster @slow', async () => {
  const input = `hint\n${'1\n2\n3\n0\n'.repeat(300)}`;
  const { status, stdout } = await run('play --preset faraon --series points --limit 1 --seed 4 --lang en', {
    input,
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /grandmaster's estimate.*You may add a card.*Penalty points after game 1, playing to 1: .*Winner of the series/s,
  );
});

test('the further rules hold in logs, replays, reviews, advice and sweeps @slow', async () => {
  const file =
    'drawUntilPlayable = true\nfirstCard = "plain"\n[cards]\nO = "reverse"\n[answers]\n7 = "7+O"\n';
  const cwd = folderWith({ 'ours.toml': file });
  const line = '--rules ours.toml --rule debts=double --games 20 --seed 1 --in-process';
  const result = await runJsonHere(`${line} --log games.jsonl --out result.json`, { cwd });
  expect(timeless(await runJsonHere(`${line} --no-kernel`, { cwd }))).toEqual(timeless(result));
  const lines = readFileSync(join(cwd, 'games.jsonl'), 'utf8').trim().split('\n');
  const { game, under } = lines.map((text) => JSON.parse(text)).find((record) => record.under);
  expect(under.every((card) => /^[7OA]/.test(card))).toBe(true);
  for (const source of ['games.jsonl', 'result.json']) {
    const { games } = await runJsonHere(`replay ${source} --game ${game} --in-process`, { cwd });
    expect(games[0].under).toEqual(under);
  }
  expect((await runJsonHere('review games.jsonl --in-process', { cwd })).games).toBe(20);
  const advice = await runJsonHere(
    'advise --rules ours.toml --hand "OH 9L" --top 7H --owed 2 --opponents 1',
    { cwd },
  );
  expect(advice.moves.map(({ move }) => move).sort()).toEqual(['OH:A', 'OH:B', 'OH:H', 'OH:L', 'draw']);
  const sweep = await runJsonHere(`sweep ${line} --vary answers.sedma=none,9:same+7,A`, { cwd });
  expect(sweep.variants.map(({ values }) => values['answers.7'])).toEqual(['none', '7+9:same']);
  expect(sweep.skipped[0].reason).toContain('has skip');
  writeFileSync(
    join(cwd, 'games.jsonl'),
    `${lines.join('\n').replace(/"under":\[.*?\],/, '"under":["9H"],')}\n`,
  );
  expect((await runHere('review games.jsonl --in-process', { cwd })).stderr).toContain('is damaged');
});

test('weights that never met the further rules are not played under them unasked', async () => {
  const line = `--a grandmaster:weights=${join(ROOT, 'strategies/grandmaster/family.weights')} --rule debts=double`;
  expect(await refusalOf(`${line} --games 2 --in-process`)).toContain('a mix without the further rules');
  expect(await refusalOf('--a champion --rule playAfterDebt=true --in-process')).toContain('playAfterDebt');
  expect(await refusalOf('train --mix further --against champion --weights unwritten.weights')).toContain(
    'champion was not trained',
  );
});
