// A result describes one version of each bot.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { renderReport, replay, runMatch, runSweep, runTournament, runTraining } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { digestOf, hashStrategy } from '../../dist/src/host/plugins/hash.js';
import { botThat, picking, pythonBot, quickPlugin } from '../support/bots.js';
import { abortAt, contentsOf, folderWith, lacks, timeless, workIn } from '../support/cli.js';

const hasNoPython = lacks('python3');
const FS = "const fs = require('node:fs');";
const moduleOf = (imports, index) =>
  `${imports}\nexport default { name: 'mine', create: () => ({ ${picking(index)} }) };`;
const toLast = (path) => writeFileSync(path, readFileSync(path, 'utf8').replace('0', '-1'));
const MATCH = { games: 100, seed: '7', inProcess: true };

/** Each has the bot, the file that decides its play, and its other files. */
const HASHED = {
  'a data file that a plugin reads as it loads': [
    './bot.cjs',
    'index.txt',
    {
      'bot.cjs': quickPlugin(picking('index'), `${FS} const index = +fs.readFileSync('index.txt');`),
      'index.txt': '0',
    },
  ],
  'one that it reads in create': [
    './bot.cjs',
    'index.txt',
    {
      'bot.cjs': `${FS} module.exports = { name: 'mine', create() { const index = +fs.readFileSync('index.txt'); return { ${picking('index')} }; } };`,
      'index.txt': '0',
    },
  ],
  'an import by #name': [
    './bot.js',
    'helper.js',
    {
      'bot.js': moduleOf("import { index } from '#helper';", 'index'),
      'helper.js': 'export const index = 0;',
      'package.json': '{ "type": "module", "imports": { "#helper": "./helper.js" } }',
    },
  ],
  'an imported ES module': [
    './bot.ts',
    'helper.mjs',
    {
      'bot.ts': moduleOf("import { index } from './helper.mjs';", 'index'),
      'helper.mjs': 'export const index = 0;',
    },
  ],
  "the data of an ES module's helper": [
    './bot.mjs',
    'index.txt',
    {
      'bot.mjs': moduleOf(
        "import helper from './helper.cjs'; const { index } = await import('./' + helper + '.mjs');",
        'index',
      ),
      'helper.cjs': "module.exports = 'reader';",
      'reader.mjs': "import fs from 'node:fs';\nexport const index = +fs.readFileSync('index.txt');",
      'index.txt': '0',
    },
  ],
  'required JSON': [
    './bot.cjs',
    'index.json',
    {
      'bot.cjs': quickPlugin(picking('index'), "const { index } = require('./index.json');"),
      'index.json': '{ "index": 0 }',
    },
  ],
  ...(!hasNoPython && {
    "a Python bot's module": [
      'exec:python3 -B bot.py',
      'lib/pick.py',
      {
        'bot.py': pythonBot('INDEX', 'from lib import INDEX'),
        'lib/__init__.py': 'from .pick import (\n  INDEX,\n)',
        'lib/pick.py': 'INDEX = 0',
      },
    ],
  }),
};
const UNHASHED = {
  'a file that a plugin reads during play': [
    './bot.cjs',
    'index.txt',
    {
      'bot.cjs': quickPlugin(picking("(index ??= +fs.readFileSync('index.txt'))"), `${FS} let index;`),
      'index.txt': '0',
    },
  ],
  ...(!hasNoPython && {
    'a file that a Python bot opens': [
      'exec:python3 bot.py',
      'index.txt',
      { 'bot.py': pythonBot('int(open("index.txt").read())'), 'index.txt': '0' },
    ],
  }),
};

describe.each(Object.entries({ ...HASHED, ...UNHASHED }))('an edit of %s', (name, [bot, edited, files]) => {
  const options = { ...MATCH, players: [bot, 'greedy'] };

  test('stops a checkpoint from going on, until it is undone, and counts in the next run @cases', async () => {
    workIn(folderWith(files));
    const first = await runMatch(options);
    await abortAt(60, runMatch, { ...options, checkpoint: 'run.json' });
    toLast(edited);
    const before = contentsOf();
    await expect(runMatch({ ...options, checkpoint: 'run.json' })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(/have changed|has changed/),
    });
    expect(contentsOf()).toEqual(before);
    const second = await runMatch(options);
    expect(second.turns).not.toEqual(first.turns);
    expect(second.players[0].hash !== first.players[0].hash).toBe(name in HASHED);
    writeFileSync(edited, files[edited]);
    expect(timeless(await runMatch({ ...options, checkpoint: 'run.json' }))).toEqual(timeless(first));
  });
});

test('the hash is the same on a worker thread, and a result that has the narrower one still matches', async () => {
  const [bot, , files] = HASHED['an import by #name'];
  workIn(folderWith(files));
  const result = await runMatch({ ...MATCH, players: [bot] });
  expect(timeless(await runMatch({ ...MATCH, players: [bot], inProcess: false }))).toEqual(timeless(result));
  const { hash } = hashStrategy([bot]);
  const narrower = createHash('sha256').update(digestOf(bot), 'hex').digest('hex');
  expect([result.players[0].hash, hash === narrower]).toEqual([hash, false]);
  writeFileSync('r.json', JSON.stringify(result).replaceAll(hash, narrower));
  expect((await replay({ file: 'r.json', game: 0, inProcess: true })).warnings).toEqual([]);
});

test.each([
  ['a data file that its command names', 'exec:node bot.cjs data', 'data'],
  ['a new file that an import now finds', './bot.ts', 'helper.js'],
])('a checkpoint is refused for %s, though the bot plays alike', async (_, bot, written) => {
  const plugin = moduleOf("import './helper.js';", 0);
  workIn(folderWith({ 'bot.cjs': botThat(''), data: '', 'bot.ts': plugin, 'helper.ts': '' }));
  const options = { ...MATCH, games: 4, players: [bot, 'greedy'], checkpoint: 'run.json' };
  await runMatch(options);
  writeFileSync(written, '// edited');
  await expect(runMatch(options)).rejects.toThrow(`./${written} has changed`);
});

test("a bot's own log or cache stops neither its run nor its checkpoint @slow", async () => {
  const cache = `${FS} const seen = +fs.readFileSync('cache');`;
  workIn(
    folderWith({
      'bot.cjs': botThat('', "fs.appendFileSync('trace', 'x');"),
      'cached.cjs': quickPlugin("newGame() { fs.writeFileSync('cache', String(seen + 1)); }", cache),
      trace: '',
      cache: '0',
    }),
  );
  const options = {
    ...MATCH,
    players: ['exec:node bot.cjs --log=trace', './cached.cjs'],
    checkpoint: 'run.json',
  };
  await runMatch({ ...options, games: 4 });
  expect((await runMatch({ ...options, games: 8 })).warnings.sort()).toEqual([
    expect.stringMatching(/^\.\/trace, which exec:.* is given, changed/),
    expect.stringContaining('A strategy rewrites ./cache'),
  ]);
});

describe.skipIf(hasNoPython)('an edit during a sweep', () => {
  test.each([
    ['the script', 'bot.py', pythonBot(0), /bot\.py changed during the run/],
    [
      'a file that no hash covers',
      'index.txt',
      pythonBot('int(open("index.txt").read())'),
      /plays its first deals differently since/,
    ],
  ])('of %s stops it, with only the games before', async (_, edited, script, message) => {
    workIn(folderWith({ 'bot.py': script, 'index.txt': '0' }));
    const options = {
      ...MATCH,
      players: ['exec:python3 -S bot.py', 'greedy'],
      vary: { handSize: [4, 5] },
      games: 32,
    };
    const onProgress = ({ games }) => games === 8 && toLast(edited);
    const { partial, message: said } = await runSweep({ ...options, onProgress }).catch((error) => error);
    expect(said).toMatch(message);
    expect(partial.matches.map(({ games }) => games)).toEqual([8]);
    expect(partial.stopped.reason).toMatch(message);
  });
});

test('an edit of a plugin that is already loaded does no harm', async () => {
  workIn(folderWith({ 'bot.cjs': quickPlugin(picking(0)) }));
  const options = { ...MATCH, players: ['./bot.cjs', 'greedy'], vary: { handSize: [4, 5] } };
  const calm = await runSweep(options);
  const onProgress = ({ games }) => games === 8 && toLast('bot.cjs');
  expect(timeless(await runSweep({ ...options, onProgress }))).toEqual(timeless(calm));
});

test.each([
  ['is random', picking('Math.random() < 0.5 ? 0 : -1'), ''],
  [
    'remembers earlier games',
    `newGame() { games++; }, ${picking('games % 7 < 3 ? 0 : -1')}`,
    'let games = +(process.env.PLAYED ?? 0);',
  ],
])('a bot that %s goes on from a checkpoint, with a warning', async (_, members, preamble) => {
  workIn(folderWith({ 'bot.cjs': quickPlugin(members, preamble) }));
  const options = { ...MATCH, players: ['./bot.cjs', 'greedy'], checkpoint: 'run.json' };
  process.env.PLAYED = '3';
  // Which thread has played which games differs from run to run. Here the first sitting starts further on.
  await abortAt(60, runMatch, options);
  delete process.env.PLAYED;
  const { warnings } = await runMatch(options);
  expect(warnings).toEqual([expect.stringContaining('mine does not repeat itself')]);
});

test('training does not go on against a bot that has changed unseen @slow', async () => {
  workIn(
    folderWith({
      'bot.cjs': quickPlugin(
        picking('index'),
        "const index = +require('node:child_process').execSync('cat index.txt');",
      ),
      'index.txt': '0',
    }),
  );
  const options = {
    for: 'champion',
    against: ['./bot.cjs'],
    measure: ['random'],
    rules: { maxTurns: 30 },
    games: 256,
    seed: '7',
    threads: 1,
    weights: 'w',
    checkpoint: 'run.json',
  };
  await abortAt(128, runTraining, options);
  toLast('index.txt');
  await expect(runTraining(options)).rejects.toThrow('mine now plays its first deals differently');
});

test('bots of one name are shown by their files, in every output', async () => {
  workIn(
    folderWith({
      'v1.cjs': quickPlugin(picking(0)),
      'v2.cjs': quickPlugin(picking(-1)),
      'own.cjs': quickPlugin('', '', 'greedy'),
    }),
  );
  const players = ['./v2.cjs', './v1.cjs', './own.cjs', 'greedy'];
  const result = await runTournament({ ...MATCH, players });
  expect(result.standings.map(({ label }) => label).sort()).toEqual(players.toSorted());
  expect(result.matches[0].players.map(({ label }) => label)).toEqual(players.slice(0, 2));
  for (const format of ['csv', 'md', 'html'])
    expect(await renderReport(result, format)).not.toContain('mine');
  expect((await runMatch({ ...MATCH, players: ['./v1.cjs', './v1.cjs'] })).players[0].label).toBe('mine');
});
