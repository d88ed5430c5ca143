// No command loses a file, or the games in a checkpoint.
import { existsSync, linkSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withLocks } from '../../dist/src/host/files/lock.js';
import { picking, quickPlugin } from '../support/bots.js';
import { contentsOf, folderWith, timeless, workIn } from '../support/cli.js';
import { COMMANDS, commandsWith, FLAGS, lineOf, perform, takes, WITHOUT_BOTS } from '../support/commands.js';

const READ = ['--rules', '--from'];
const WRITTEN = ['--out', '--log', '--checkpoint', '--write', '--weights'];
const isWriter = (name, flag) => takes(name, flag) && name !== 'replay' && name !== 'advise';
const WRITERS = Object.keys(COMMANDS).flatMap((name) =>
  WRITTEN.filter((flag) => isWriter(name, flag)).map((flag) => [name, flag]),
);

/** `train` names its weights already. */
const naming = (name, bot, flag, path, more = '') =>
  flag === '--weights'
    ? lineOf(name, bot, more).replace('new.weights', path)
    : lineOf(name, bot, `${flag} ${path} ${more}`);

const inFolder = () =>
  workIn(
    folderWith({
      'bot.cjs': quickPlugin(
        picking('index'),
        "const { index } = require('./helper.json');\nrequire('node:fs').readFileSync('data.json');",
      ),
      'helper.json': '{ "index": 0 }',
      'data.json': '[]',
      'house.json': '{ "handSize": 4 }',
    }),
  );

test('the table has every command, and these tests know every flag that names a file', () => {
  const named = [...Object.keys(COMMANDS).filter((name) => !name.includes('--')), ...WITHOUT_BOTS];
  expect(Object.keys(FLAGS).sort()).toEqual(named.sort());
  const flags = Object.values(FLAGS).flatMap((own) => own.filter((flag) => flag.endsWith('<file>')));
  expect(new Set(flags.map((flag) => flag.split(' ')[0]))).toEqual(new Set([...READ, ...WRITTEN]));
});

test.each(WRITERS)('%s refuses a %s that would replace a file that it needs @cases', async (name, flag) => {
  inFolder();
  symlinkSync('helper.json', 'link.json');
  linkSync('data.json', 'twin.json');
  const before = contentsOf();
  const lines = [
    naming(name, './bot.cjs', flag, 'link.json'),
    naming(name, './bot.cjs', flag, 'twin.json'),
    naming(name, '"exec:node missing.js --settings=data.json"', flag, './data.json'),
    ...(flag === '--write' ? [] : [naming(name, 'greedy', flag, 'house.json', '--rules house.json')]),
    ...WRITTEN.filter((other) => other !== flag && other !== '--weights' && isWriter(name, other)).map(
      (other) => naming(name, 'greedy', flag, 'new.json', `${other} ./new.json`),
    ),
  ];
  // Each line of these starts a thread or a process.
  for (const line of ['train', 'play'].includes(name) ? lines.slice(flag === '--out' ? 1 : 2) : lines) {
    const { status, stderr } = await perform(line);
    expect(stderr, line).toMatch(/would (overwrite|replace)|other kind of file|not a log|nor a log/);
    expect([status, contentsOf()]).toEqual([2, before]);
  }
});

test.each(WRITERS.filter(([, flag]) => ['--log', '--checkpoint'].includes(flag)))(
  '%s refuses a %s that another run is writing @cases',
  async (name, flag) => {
    inFolder();
    symlinkSync('.', 'here');
    const { status, stderr } = await withLocks([{ what: 'it', path: 'here/busy' }], () =>
      perform(naming(name, 'greedy', flag, 'busy')),
    );
    expect(stderr).toMatch(/another run is writing the (log|checkpoint) busy/);
    expect([status, existsSync('busy')]).toEqual([2, false]);
  },
);

test.each(WRITERS.filter(([, flag]) => flag === '--log'))(
  '%s keeps an earlier %s if it plays no game @cases',
  async (name) => {
    inFolder();
    await perform(lineOf('match', 'greedy', '--log games.jsonl'));
    writeFileSync('bot.cjs', "module.exports = { name: 'mine', create() { throw new Error('no'); } };");
    const before = contentsOf();
    expect((await perform(lineOf(name, './bot.cjs', '--log games.jsonl'))).status).toBe(1);
    expect(contentsOf()).toEqual(before);
  },
);

describe.each(commandsWith('--checkpoint'))('a checkpoint of %s', (name) => {
  const { line, length = '--games' } = COMMANDS[name];
  const [flag, games] = new RegExp(`${length} (\\d+)`).exec(line);
  const longer = (times, flags) =>
    lineOf(name, 'ace-first', flags).replace(flag, `${length} ${times * games}`);

  test(
    COMMANDS[name].length ? 'goes on to more games @cases' : 'is left as it is if the budget changes',
    async () => {
      inFolder();
      await perform(longer(1, '--checkpoint run.json'));
      const before = readFileSync('run.json', 'utf8');
      for (const times of [3, 7]) {
        const { status, stdout, stderr } = await perform(longer(times, '--checkpoint run.json --json'));
        if (!COMMANDS[name].length)
          return expect([status, readFileSync('run.json', 'utf8')]).toEqual([2, before]);
        expect(stderr).toContain('Going on from the checkpoint');
        expect(timeless(JSON.parse(stdout))).toEqual(
          timeless(JSON.parse((await perform(longer(times, '--json'))).stdout)),
        );
      }
    },
  );
});

test('a logged match that is given more games ends with the log of a fresh one @slow', async () => {
  inFolder();
  for (const games of [20, 60])
    await perform(`--games ${games} --seed 7 --checkpoint run.json --log resumed`);
  await perform('--games 60 --seed 7 --log fresh');
  expect(contentsOf().resumed).toBe(contentsOf().fresh);
});

test('tune rules keeps the rule file that it replaces, and says so', async () => {
  inFolder();
  const line =
    'tune rules --rules house.json --write house.json --vary handSize=2,3 --aim "over 500 turns" --games 4000';
  const { stdout, stderr } = await perform(line);
  expect(stdout).toContain('No variant was found that meets the aims');
  expect(stderr).toContain('Kept the earlier house.json as house.old.json');
  const first = contentsOf()['house.json'];
  await perform(line.replace('2,3', '5,6'));
  expect(contentsOf()).toMatchObject({ 'house.old.json': '{ "handSize": 4 }', 'house.old-2.json': first });
});
