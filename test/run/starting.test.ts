import { readFileSync } from 'node:fs';
import { runMatch, runTournament } from 'prsi-sim';
import { expect, test } from 'vitest';
import { botThat, onAce, quickPlugin } from '../support/bots.js';
import { folderWith, timeless, workIn } from '../support/cli.js';

const FILES = {
  'dead.cjs': botThat('', 'process.exit(1);'),
  'garbled.cjs': 'module.exports = {{',
  'mine.cjs': quickPlugin(),
};
const OPTIONS = { games: 30, seed: '1', threads: 1, onFault: 'forfeit' };
const starts = () => readFileSync('pids', 'utf8').trim().split('\n').length;

test('a tournament that forfeits goes on without those that cannot start, and starts each once @slow', async () => {
  workIn(folderWith(FILES));
  const able = ['greedy', './mine.cjs'];
  const { warnings, ...result } = await runTournament({
    ...OPTIONS,
    players: ['exec:node dead.cjs', ...able, './garbled.cjs'],
  });
  expect(warnings).toEqual(
    [/dead\.cjs could not start/, /garbled\.cjs could not start/].map((text) => expect.stringMatching(text)),
  );
  expect(timeless(result)).toEqual(timeless(await runTournament({ ...OPTIONS, players: able })));
  expect(starts()).toBe(1);
  await expect(runTournament({ ...OPTIONS, players: [...able, './typo.cjs'] })).rejects.toThrow(
    'no strategy file',
  );
  await expect(runTournament({ ...OPTIONS, players: ['greedy', './garbled.cjs'] })).rejects.toThrow(
    'could not start',
  );
});

test('a match does not restart a bot that dies on import @slow', async () => {
  workIn(folderWith(FILES));
  await expect(runMatch({ ...OPTIONS, players: ['exec:node dead.cjs', 'greedy'] })).rejects.toThrow(
    'could not start',
  );
  expect(starts()).toBeLessThanOrEqual(2);
});

test.each([true, false])("a match times its users' moves, with kernel=%s", async (kernel) => {
  const wait = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);';
  workIn(folderWith({ 'slow.cjs': quickPlugin(onAce(wait)) }));
  const { timing } = await runMatch({
    players: ['greedy', './slow.cjs'],
    games: 20,
    seed: '1',
    inProcess: true,
    kernel,
  });
  const [time, ...others] = timing.moveTimes;
  expect([time.label, others]).toEqual(['mine', []]);
  expect(time.slowestMicroseconds).toBeGreaterThan(1500);
  expect(time.meanMicroseconds).toBeLessThan(time.slowestMicroseconds);
});
