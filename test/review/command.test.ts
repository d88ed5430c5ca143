import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runReview } from 'prsi-sim';
import { beforeEach, expect, test } from 'vitest';
import { commandFor, documentOf } from '../../dist/src/report/present.js';
import { botThat, onAce, quickPlugin } from '../support/bots.js';
import { abortAt, contentsOf, folderWith, ROOT, run, timeless, workIn } from '../support/cli.js';
import { refusalOf, runHere, runJsonHere } from '../support/here.js';

const MATCH = '--a greedy --b random --games 40 --seed 7';
const FIXTURES = join(ROOT, 'test/fixtures/formats');
const review = (line) => runJsonHere(`review ${line} --in-process`);
/** What a match and its log both have. Gains order a match's kinds. */
const figures = ({ games, winRate, lossPerGame, kinds, worst }) => ({
  games,
  winRate,
  lossPerGame,
  kinds: kinds.map(({ gain, ...kind }) => kind).sort((a, b) => b.lossPerGame - a.lossPerGame),
  worst,
});
const logLines = () => readFileSync('g.jsonl', 'utf8').trim().split('\n');

beforeEach(async () => {
  workIn(folderWith());
  await runHere(`${MATCH} --log g.jsonl --in-process`);
});

test.each([MATCH, 'g.jsonl', `${MATCH} --preset pub --judge mc:playouts=20 --c krejca`])(
  'in review %s each leading kind has an example, whose commands show that game and give its figure @cases',
  async (source) => {
    const result = await review(source);
    const list = documentOf(result).examples;
    expect(list).toHaveLength(8);
    for (const [at, { lines, commands }] of list.entries()) {
      const { game, turn, played } = result.kinds[at].example;
      const [replayed, advised] = commands.map((line) => `${line.replace('prsi-sim ', '')} --in-process`);
      const [record] = (await runJsonHere(replayed)).games;
      expect([record.game, record.moves[turn - 1].move]).toEqual([game, played]);
      const [, figure] = /by ([\d.]+) points/.exec(lines.at(-1));
      expect((await runHere(advised)).stdout).toContain(
        `${played} was played, which is rated ${figure} points`,
      );
    }
  },
);

test('an example says in words what the player held and saw', async () => {
  const result = await review(MATCH);
  const position = 'hands 7H 8H, OB 9L 7A; pile 8L 7L; talon *; seat 1; owed 2';
  result.kinds[0] = { ...result.kinds[0], played: 'debt', best: 'pass' };
  result.kinds[0].example = { game: 3, turn: 4, position, played: '7A', best: 'draw', loss: 0.125 };
  expect(documentOf(result).examples[0].lines).toEqual([
    'Plays a seven where the judge draws: game 3, turn 4.',
    'It holds the over of bells, the nine of leaves and the seven of acorns.',
    'On top is the seven of leaves. It owes 2 cards. The opponent holds 2 cards.',
    'It chose the seven of acorns. The judge prefers drawing, by 12.5 points.',
  ]);
});

test('the review of a log promises no gain, and the games of the changes stay out of a log', async () => {
  const before = logLines();
  expect(await review(`${MATCH} --log g.jsonl`)).toHaveProperty('changes');
  expect(logLines()).toEqual(before);
  const result = await review('g.jsonl');
  expect(JSON.stringify(result)).not.toMatch(/gain|changes/i);
  expect(documentOf(result).details[0]).toContain('promises no gain');
});

test.each([`${MATCH} --game 3 --player b`, 'g.jsonl --game 3 --judge mc', 'g.jsonl --player random'])(
  'review %s gives its own command, and every format @cases',
  async (line) => {
    const result = await review(`${line} --out r.json`);
    expect(timeless(await review(commandFor(result).replace('prsi-sim review ', '')))).toEqual(
      timeless(result),
    );
    await runHere('report r.json --out r.csv --out r.md --out r.html --out r.svg');
    for (const format of ['csv', 'md', 'html', 'svg']) {
      expect(contentsOf()[`r.${format}`]).toContain(result.players[result.player].label);
      expect(contentsOf()[`r.${format}`]).not.toMatch(/NaN|undefined/);
    }
  },
);

test('a log is read as people save it, and --log alone reads it too', async () => {
  const clean = figures(await review('g.jsonl'));
  writeFileSync('saved.jsonl', `\ufeff${logLines().join(' \r\n\r\n')}`, 'utf16le');
  const before = contentsOf();
  expect(figures(await review('--log saved.jsonl'))).toEqual(clean);
  expect(contentsOf()).toEqual(before);
});

test.each([
  ['is cut short', (line) => line.slice(0, 200), 'is not valid JSON'],
  [
    'has an unknown move',
    (line) => line.replace(/"move":"\w+"/, '"move":"fly"'),
    'cannot make the move "fly"',
  ],
  ['has the wrong seat move', (line) => line.replace('"seat":0', '"seat":1'), 'seat 1 cannot make the move'],
  ['deals a card twice', (line) => line.replace(/\[\[("\w+"),"\w+"/, '[[$1,$1'), 'a card is dealt twice'],
  [
    'draws the top card',
    (line) => line.replace(/("top":("\w+").*?"drawn":\[)"\w+"/, '$1$2'),
    'cannot have been drawn',
  ],
  [
    'names the wrong winner',
    (line) => line.replace(/"winner":(\d)/, (_, seat) => `"winner":${1 - seat}`),
    'its winner',
  ],
])('a line that %s is named by its number', async (_, damage, reason) => {
  writeFileSync('g.jsonl', logLines().with(30, damage(logLines()[30])).join('\n'));
  expect(await refusalOf('review g.jsonl')).toMatch(new RegExp(`^g.jsonl, line 31 .*${reason}`));
});

test("a person's sittings are reviewed whole, though their seeds and rules differ @slow", async () => {
  for (const flags of ['--seed 1', '--seed 2 --preset pub'])
    await run(`play --against greedy --log mine.jsonl ${flags}`, { cwd: '.', input: '0\n1\n2\n'.repeat(9) });
  const result = await review('mine.jsonl --player human');
  expect(result).toMatchObject({
    games: 2,
    warnings: [expect.stringContaining('change at mine.jsonl, line 2')],
  });
  expect(result.lossPerGame).toBeGreaterThan(0);
  expect(documentOf(result).title).toBe('Review of human against greedy');
});

test('a joined log follows its player from seat to seat, and refuses a run without it', async () => {
  await runHere('--a random --b greedy --games 40 --seed 8 --log h.jsonl --in-process');
  const apart = [await review('g.jsonl'), await review('h.jsonl --player greedy')];
  appendFileSync('g.jsonl', readFileSync('h.jsonl'));
  const joined = await review('g.jsonl');
  expect(joined.wins).toBe(apart[0].wins + apart[1].wins);
  expect(joined.lossPerGame).toBeCloseTo((apart[0].lossPerGame + apart[1].lossPerGame) / 2, 9);
  await runHere('--a random --b krejca --games 2 --seed 8 --log h.jsonl --in-process');
  appendFileSync('g.jsonl', readFileSync('h.jsonl'));
  expect(await refusalOf('review g.jsonl')).toContain('line 81 starts games without greedy');
});

test('a review that is stopped early has the figures of its log, intervals too', async () => {
  const match = { players: ['greedy', 'random'], games: 1e6, seed: '7', inProcess: true, log: 'h.jsonl' };
  const { partial } = await abortAt(40, runReview, match);
  expect(partial.lossInterval).toHaveLength(2);
  const whole = await review('h.jsonl');
  for (const kind of whole.kinds) delete kind.example;
  expect(figures(whole)).toEqual(figures(partial));
});

test("a forfeit and an early stop are not a player's luck", async () => {
  writeFileSync(
    'bot.cjs',
    quickPlugin('choose(view) { if (view.turns > 1) throw 1; return view.legalMoves()[0]; }'),
  );
  for (const flags of ['--a ./bot.cjs --b greedy --on-fault forfeit', '--a greedy --rule maxTurns=2']) {
    const result = await review(`${flags} --seed 7 --game 0`);
    const [own, other] = result.moves;
    expect(result.account).toMatchObject({ isCutShort: true, end: own.chance + other.loss });
    expect(documentOf(result).details[0]).toContain('when its game was cut short');
  }
});

test("a tournament's table, a series and a released log are reviewed", async () => {
  await runHere('tournament greedy random krejca --games 20 --seed 7 --log t.jsonl --in-process');
  expect(await refusalOf('review t.jsonl')).toContain('Pick a table with --match');
  expect(await review('t.jsonl --match 2')).toMatchObject({ games: 20, match: 2 });
  await runHere('series --series loser-more --count 4 --seed 7 --log s.jsonl --in-process');
  const { games, worst } = await review('s.jsonl');
  const { game, round, turn, loss } = worst[0];
  expect(games).toBe(contentsOf()['s.jsonl'].trim().split('\n').length);
  expect(await refusalOf(`review s.jsonl --game ${game}`)).toContain('Pick one of its games with --round');
  expect((await review(`s.jsonl --game ${game} --round ${round}`)).moves[turn - 1].loss).toBe(loss);
  expect((await review(join(FIXTURES, 'log-1.jsonl'))).choices).toBeGreaterThan(0);
});

test("a log's review resumes, on threads too, unless the log has changed @slow", async () => {
  await runHere('--games 400 --seed 7 --log g.jsonl --in-process');
  const options = { file: 'g.jsonl', checkpoint: 'run.json' };
  const { partial } = await abortAt(100, runReview, { ...options, inProcess: true });
  expect(partial.games).toBeLessThan(400);
  expect(timeless(await runReview({ ...options, threads: 2 }))).toEqual(timeless(await review('g.jsonl')));
  writeFileSync('g.jsonl', logLines().slice(0, -2).join('\n'));
  await expect(runReview(options)).rejects.toThrow('is from another run');
});

test('an external bot is reviewed as the plugin that plays like it @slow', async () => {
  writeFileSync('bot.cjs', botThat(''));
  writeFileSync('mine.cjs', quickPlugin());
  const [external, plugin] = ['"exec:node bot.cjs"', './mine.cjs'].map(
    (bot) => `--a ${bot} --b greedy --games 20 --seed 7`,
  );
  const [theirs, ours] = [await review(external), await review(plugin)];
  expect(ours.changes.length).toBeGreaterThan(0);
  expect([figures(theirs), theirs.changes]).toEqual([figures(ours), ours.changes]);
});

const RATES = 'analyse: (view) => view.legalMoves().map((move) => ({ move, chance: 0.5 }))';
const ratingOnAce = (deed) =>
  onAce(deed)
    .replace('choose', 'analyse')
    .replace(/return view.*/, `return ({ ${RATES} }).analyse(view); }`);

test.each([
  [
    'throws',
    "throw new Error('no');",
    /threw Error: no \(as the judge of game \d+, turn \d+\).*Position: +hands/s,
  ],
  ['leaves a move out', 'return [];', /did not rate the legal move/],
  ['hangs', 'for (;;);', /took longer than 0.3 s/],
])("a judge that %s stops the review, and forfeits nobody's game @cases", async (_, deed, message) => {
  writeFileSync('judge.cjs', quickPlugin(ratingOnAce(deed), '', 'judge'));
  const { status, stderr } = await runHere(
    `review ${MATCH} --judge ./judge.cjs --on-fault forfeit --move-timeout 0.3`,
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).toContain('strategy judge');
});

test.each([
  [`review ${MATCH} --judge greedy`, 'greedy: cannot be the judge'],
  ['review g.jsonl --player 2', 'there is no player "2". Write 0 for greedy, 1 for random.'],
  ['review --a greedy --b greedy --player greedy', 'more than one player is "greedy"'],
  ['review g.jsonl --preset pub', 'says how its games were played, so drop --preset'],
  ['review g.jsonl --compare random', 'compare it with a saved review'],
  [`review ${MATCH} --compare random --log h.jsonl`, 'a log holds one match'],
  ['review g.jsonl --checkpoint g.jsonl', 'named for two purposes'],
  ['review --a greedy --game 3', "--game needs the run's --seed"],
  [`review ${join(FIXTURES, 'match-1.json')}`, 'is not a log of games'],
  [`review ${MATCH} --compare ${join(FIXTURES, 'match-1.json')}`, 'is a match. To compare'],
  [`review ${MATCH} --game 500`, 'game must be'],
  [`review ${MATCH} --compare g.jsonl`, 'Name a review that was saved as .json'],
  ['advise g.jsonl greedy --turn 1', 'name the strategy first'],
  ['advise g.jsonl --game 1', 'say which turn'],
  ['advise g.jsonl --turn 999', 'turn must be'],
  ['advise g.jsonl --turn 1 --preset pub', 'says what its rules were'],
  ['advise greedy --turn 1', 'name the log'],
  ['advise --a greedy --b random --turn 1', "needs the run's seed"],
  ['advise --a greedy --b random --log g.jsonl --turn 1', 'either a file of games or the players'],
  ['advise greedy --a random --hand 7H --top 8H --opponents 2', 'name one strategy'],
  ['check', 'name the strategy'],
])('%s is refused', async (line, message) => {
  expect(await refusalOf(line)).toContain(message);
});

test('asked about its own logged turns, a bot with luck and a memory makes the moves that it made @slow', async () => {
  const members =
    'newGame() { this.asked = 0; }, choose(view) { return view.legalMoves().at((this.asked++ + rng.below(3)) % view.legalMoves().length); }';
  writeFileSync('bot.cjs', quickPlugin(members).replace('create: ()', 'create: ({ rng })'));
  await runHere('--a ./bot.cjs --b greedy --games 4 --seed 7 --log g.jsonl --in-process');
  const { moves, lineup } = JSON.parse(logLines()[3]);
  const own = [...moves.entries()].filter(([, { seat }]) => lineup[seat] === 0).slice(0, 8);
  for (const [at, { move }] of own) {
    const advice = await runJsonHere(
      `advise --a ./bot.cjs --log g.jsonl --game 3 --turn ${at + 1} --in-process`,
    );
    expect(advice).toMatchObject({ move, played: move });
  }
  expect((await runJsonHere('check --a ./bot.cjs --games 2 --preset pub')).player.strategy).toBe('mine');
});
