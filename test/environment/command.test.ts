// The Python package has its own tests, in python/tests. These need only Node.
import { expect, test } from 'vitest';
import { botThat } from '../support/bots.js';
import { folderWith, run, runJson } from '../support/cli.js';

test('the command greets, describes its games, and leaves at the end of its input', async () => {
  const { status, stdout } = await run('environment --preset pub --rule players=3');
  expect(stdout).toMatch(/{"environment":2,"observation":1}.*"players":3.*"recycle":"flip"/s);
  expect(status).toBe(0);
});

test.each([
  ['environment', 'hello\n', /no message of the Python package/],
  ['environment', '\x03\0\0\0a\0\0', /no message of the Python package/],
  ['environment', '\x03\0\0\0s-1', /no message of the Python package/],
  ['environment --games 70000', '', /number of games must be .* 1 to 65,?536/],
])('%s refuses %j @cases', async (line, input, message) => {
  const { status, stderr } = await run(line, { input });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

const observingBot = (layout, action) => `
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { type, observation, actions } = JSON.parse(line);
  if (type === 'hello') console.log('{"protocol":1,"observation":${layout}}');
  if (type !== 'move') return;
  const playable = Buffer.from(observation, 'base64').readInt32LE(4);
  const card = 31 - Math.clz32(playable & -playable);
  console.log(JSON.stringify({ action: ${action} }));
});`;
const MATCH = '--a "exec:node bot.cjs" --b greedy --games 40 --seed 7 --threads 1';

test('a bot that asks for observations plays by them, and names its moves as actions @slow', async () => {
  const firstLegal = 'playable === 0 ? 48 : card % 8 === 5 ? 32 + 4 * (card >> 3) : card';
  const observing = await runJson(MATCH, { cwd: folderWith({ 'bot.cjs': observingBot(1, firstLegal) }) });
  const plain = await runJson(MATCH, { cwd: folderWith({ 'bot.cjs': botThat('') }) });
  expect([observing.turns, observing.players[0].wins]).toEqual([plain.turns, plain.players[0].wins]);
});

test.each([
  [2, 'actions[0]', /asks for observations in layout 2, but this prsi-sim has layout 1/],
  [1, '49', /printed .*49.* where a line like {"action":\d+} was due/],
  [1, '5', /made an illegal move: OH without a suit/],
])('layout %s and action %s are a fault @slow', async (layout, action, message) => {
  const { status, stderr } = await run(MATCH, {
    cwd: folderWith({ 'bot.cjs': observingBot(layout, action) }),
  });
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});
