// Every file that a command writes, over every kind of file, however the command ends.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test, vi } from 'vitest';
import { quickPlugin } from '../support/bots.js';
import { folderWith, run, start, workIn } from '../support/cli.js';
import { FLAGS } from '../support/commands.js';
import { runHere } from '../support/here.js';
import { eventually, startShell } from '../support/process.js';

/** A run on this thread ends through `onMove`. Training has a thread of its own, which gets the environment. */
const BOT = quickPlugin(
  'choose(view) { (globalThis.onMove ??= elsewhere)(); return view.legalMoves()[0]; }',
  `let moves = 0;
  function elsewhere() {
    if (++moves !== Number(process.env.STOPS_AT)) return;
    if (process.env.ENDING === 'fault') throw new Error('boom');
    process.kill(process.pid, 'SIGINT');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
  }`,
);
const PLAYING = '--a ../bot.cjs --b greedy --in-process';
const TRAINING = 'train --for champion --against ../bot.cjs --measure random --rule maxTurns=8 --threads 1';
const TUNING = `tune rules ${PLAYING} --rule maxTurns=8 --vary handSize=1,2 --aim skillGap=max --games 4000`;

/** `kind` names the occupant that it may replace. `stopsAt` is a move in the middle of the run. */
const OUTPUTS = {
  ...Object.fromEntries(
    ['json', 'csv', 'md', 'html', 'svg'].map((type) => [
      `--out r.${type}`,
      { line: `${PLAYING} --games 40`, kind: type, stopsAt: 200 },
    ]),
  ),
  'report --out r.md': { line: '../whole.json', kind: 'md' },
  '--log g.jsonl': { line: `${PLAYING} --games 40`, kind: 'log', stopsAt: 200 },
  'review --log g.jsonl': { line: `${PLAYING} --games 10`, kind: 'log', stopsAt: 50 },
  'tournament --log g.jsonl': {
    line: '../bot.cjs greedy --in-process --games 40',
    kind: 'log',
    stopsAt: 200,
  },
  '--checkpoint run.json': { line: `${PLAYING} --games 40`, refusesOthers: true, stopsAt: 200 },
  [`${TRAINING} --weights w.weights`]: {
    line: '--games 256',
    kind: 'weights',
    refusesOthers: true,
    stopsAt: 700,
  },
  [`${TUNING} --write rules.toml`]: { line: '', stopsAt: 2000 },
  'new mine.ts': { line: '', refusesOthers: true },
  'table --out site': { line: '', path: 'site/index.html', kind: 'site', refusesOthers: true },
};

const ENDINGS = {
  whole: { status: 0 },
  'closed pipe': { isPipeClosed: true },
  fault: {
    status: 1,
    stop() {
      throw new Error('boom');
    },
  },
  'Ctrl-C': { stop: () => process.emit('SIGINT') },
};

async function perform(name, seed, ending) {
  const { stop, isPipeClosed } = ENDINGS[ending];
  const { line, stopsAt } = OUTPUTS[name];
  vi.stubEnv('STOPS_AT', stop ? String(stopsAt) : '');
  vi.stubEnv('ENDING', ending);
  let moves = 0;
  globalThis.onMove = () => ++moves === stopsAt && stop?.();
  const words = `${name} ${line} ${stopsAt ? `--seed ${seed}` : ''}`;
  return runHere(words, { isPipeClosed }).finally(() => {
    delete globalThis.onMove;
    vi.unstubAllEnvs();
  });
}

const pathOf = (name) => OUTPUTS[name].path ?? name.split(' ').at(-1);

function clear() {
  for (const name of readdirSync('.')) rmSync(name, { recursive: true });
}

const filesHere = () =>
  Object.fromEntries(
    readdirSync('.', { recursive: true })
      .filter((name) => statSync(name).isFile())
      .map((name) => [name.replaceAll('\\', '/'), readFileSync(name, 'latin1')]),
  );

async function makeOccupants() {
  const made = {
    'a bot': BOT,
    'a rule file': 'handSize = 4\n',
    'notes with our words': '{"format":1,"seed":"partial" # stopped after 3 games, "moves": "hands":\n',
  };
  for (const [name, { kind = name, stopsAt }] of Object.entries(OUTPUTS)) {
    for (const ending of stopsAt ? ['whole', 'fault'] : ['whole']) {
      clear();
      await perform(name, 'partial', ending);
      made[`${ending} ${kind}`] ??= filesHere()[pathOf(name)];
    }
  }
  writeFileSync('g.jsonl', made['whole log'], 'latin1');
  await run('play --against greedy --seed 1 --log g.jsonl', { cwd: process.cwd(), input: '0\n' });
  await runHere('sweep --vary handSize=3,4 --games 20 --in-process --out sweep.json');
  const { 'g.jsonl': played, 'sweep.json': sweep } = filesHere();
  return Object.entries({
    ...made,
    "a person's games after bots'": played,
    'a sweep': sweep,
    'an edited report': `${made['whole md']}\nMy notes.\n`,
    'a damaged result': made['whole json'].slice(0, 200),
  }).filter(([, content]) => content);
}

const occupants = [];

async function inFolder() {
  workIn(folderWith({ 'bot.cjs': BOT, 'cell/empty': '' }));
  await runHere('--games 4 --seed 1 --in-process --out whole.json');
  process.chdir('cell');
  if (occupants.length === 0) occupants.push(...(await makeOccupants()));
}

function place(path, content) {
  clear();
  mkdirSync(dirname(path), { recursive: true });
  if (content === null) symlinkSync('/dev/null', path);
  else writeFileSync(path, content, 'latin1');
}

test('the table has every flag that writes a file', () => {
  const flags = Object.values(FLAGS).flatMap((own) => own.filter((flag) => /<(file|folder)>$/.test(flag)));
  const written = new Set(flags.map((flag) => flag.split(' ')[0]));
  // test/league has the league's folder.
  for (const read of ['--rules', '--from', '--league']) written.delete(read);
  expect([...written].filter((flag) => !Object.keys(OUTPUTS).join(' ').includes(flag))).toEqual([]);
});

const CELLS = Object.keys(OUTPUTS).flatMap((name) =>
  Object.keys(ENDINGS).flatMap((ending) =>
    ENDINGS[ending].stop && !OUTPUTS[name].stopsAt ? [] : [[name, ending]],
  ),
);

test.each(CELLS)('%s, ending with %s, loses nothing @cases @slow', async (name, ending) => {
  await inFolder();
  const { kind, refusesOthers } = OUTPUTS[name];
  const path = pathOf(name);
  const isWhole = !ENDINGS[ending].stop;
  const isWritten = isWhole || !name.startsWith('tune');
  for (const [occupant, content] of [['nothing', ''], ...occupants]) {
    place(path, content);
    const { status, stdout, stderr } = await perform(name, '7', ending);
    const after = filesHere();
    const isOwn = occupant.endsWith(` ${kind}`);
    if (content && (occupant.includes('person') || (refusesOthers && !isOwn))) {
      expect([status, after], occupant).toEqual([2, { [path]: content }]);
      continue;
    }
    expect(status, `${occupant}: ${stderr}`).toBe(
      ENDINGS[ending].status ?? Number(name !== 'report --out r.md'),
    );
    if (kind !== 'site') expect(after[path] !== content, occupant).toBe(isWritten);
    // A log does not say whether it is whole.
    const mayGo = !content || (isOwn && (isWhole || (occupant.startsWith('fault') && kind !== 'log')));
    const kept = Object.keys(after).filter((file) => file.includes('.old'));
    expect(
      kept.map((file) => after[file]),
      occupant,
    ).toEqual(mayGo || !isWritten ? [] : [content]);
    for (const file of kept) expect(stdout + stderr, occupant).toContain(file);
  }
});

test.skipIf(process.platform === 'win32').each(Object.keys(OUTPUTS).filter((name) => OUTPUTS[name].stopsAt))(
  '%s is simply written to a device @cases @slow',
  async (name) => {
    await inFolder();
    place(pathOf(name), null);
    expect((await perform(name, '7', 'whole')).status).toBe(0);
    expect([readdirSync('.'), statSync(pathOf(name)).isCharacterDevice()]).toEqual([[pathOf(name)], true]);
  },
);

test("a resumed run does not drop a person's games that were added to its log @slow", async () => {
  const cwd = workIn(folderWith());
  const line = '--games 20 --seed 7 --checkpoint run.json --log g.jsonl';
  await runHere(line);
  await run('play --against greedy --seed 1 --log g.jsonl', { cwd, input: '0\n' });
  const before = filesHere();
  expect((await runHere(line)).stderr).toContain('has games that a person played');
  expect(filesHere()).toEqual(before);
});

test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGKILL'])(
  'a real %s leaves the earlier log and result @slow',
  async (signal) => {
    const cwd = workIn(folderWith());
    await runHere('--games 20 --log g.jsonl --out r.json');
    const before = Object.values(filesHere());
    const { child, done } = start('--games 1e9 --log g.jsonl --out r.json', { cwd });
    await eventually(() => expect(readdirSync('.')).toContain('g.old.jsonl'));
    child.kill(signal);
    await done;
    expect(Object.values(filesHere())).toEqual(expect.arrayContaining(before));
  },
);

test.skipIf(process.platform === 'win32')(
  'a real closed pipe costs a tuning neither of its files @slow',
  async () => {
    const cwd = workIn(folderWith());
    await startShell(
      'prsi tune rules --vary handSize=3,4 --aim skillGap=max --games 4000 --out r.json | true',
      { cwd },
    ).done;
    expect(Object.keys(filesHere())).toEqual(['r.json', 'tuned-rules.toml']);
  },
);
