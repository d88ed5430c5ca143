import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runMatch, runSweep } from 'prsi-sim';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Kernel } from '../../dist/src/kernel/kernel.js';
import { folderWith, run, timeless } from '../support/cli.js';

const match = { players: ['greedy', 'mcts:iterations=30'], games: 200, seed: '1', inProcess: true };

test('kernel: false stays out of the kernel, for the same result and log', async () => {
  const setRules = vi.spyOn(Kernel.prototype, 'setRules');
  onTestFinished(() => setRules.mockRestore());
  const log = join(folderWith(), 'games.jsonl');
  const played = async (options) => [
    timeless(await runMatch({ ...match, ...options })),
    options.log && readFileSync(log, 'utf8'),
  ];
  const plain = [await played({ kernel: false }), await played({ kernel: false, log })];
  expect(setRules).not.toHaveBeenCalled();
  expect([await played({}), await played({ log })]).toEqual(plain);
  expect(setRules).toHaveBeenCalled();
});

test.each([true, false])('a run that stops with kernel %s goes on without it, or with it', async (kernel) => {
  const sweep = { ...match, players: ['ace-first', 'random'], vary: { players: [2, 3] }, games: 600 };
  const checkpoint = join(folderWith(), 'run.json');
  const stopper = new AbortController();
  const onProgress = ({ games }) => games > 300 && stopper.abort();
  await expect(
    runSweep({ ...sweep, checkpoint, kernel, onProgress, signal: stopper.signal }),
  ).rejects.toThrow('interrupted');
  expect(timeless(await runSweep({ ...sweep, checkpoint, kernel: !kernel }))).toEqual(
    timeless(await runSweep(sweep)),
  );
});

test('a run that starts on the calling thread and moves to others gives the same result', async () => {
  const long = { players: ['greedy', 'random'], games: 3e6, seed: '1' };
  expect(timeless(await runMatch({ ...long, threads: 2 }))).toEqual(
    timeless(await runMatch({ ...long, threads: 1 })),
  );
});

test.each(['greedy', 'mcts'])('a file or an object that calls itself %s is never replaced', async (name) => {
  const passing = `{ name: '${name}', create: () => ({ choose: (view) => view.legalMoves().at(-1) }) }`;
  const file = join(folderWith({ [`${name}.js`]: `export default ${passing};` }), `${name}.js`);
  const object = { name, create: () => ({ choose: (view) => view.legalMoves().at(-1) }) };
  for (const player of [file, object])
    expect((await runMatch({ ...match, players: [player, 'random'], games: 100 })).players[0].wins).toBe(0);
});

test('a search that overruns the limit is a fault with its position, as without the kernel', async () => {
  const { status, stderr } = await run(
    '--a mcts:iterations=1M,pass=true --b greedy --move-timeout 0.01 --seed 1 --games 2',
  );
  expect(stderr).toMatch(
    /strategy mcts:iterations=1000000,pass=true took longer than 0.01 s\n.*Where: +game \d, turn \d+/,
  );
  expect(status).toBe(1);
});

test('--no-kernel is a flag of the command', async () => {
  const [fast, plain] = await Promise.all(
    ['', '--no-kernel'].map((flag) => run(`--games 100 --seed 1 --json ${flag}`)),
  );
  expect(timeless(JSON.parse(plain.stdout))).toEqual(timeless(JSON.parse(fast.stdout)));
});
