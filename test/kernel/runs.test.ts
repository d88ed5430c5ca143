import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runMatch, runSweep } from 'prsi-sim';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RULE_SETTINGS } from '../../dist/src/engine/rules.js';
import { Kernel } from '../../dist/src/kernel/kernel.js';
import { MAX_TURNS } from '../../dist/src/kernel/layout.js';
import { CLI, folderWith, run, runJson, timeless } from '../support/cli.js';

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

test('a run that starts on the calling thread and moves to others gives the same result @slow', async () => {
  const long = { players: ['greedy', 'random'], games: 3e6, seed: '1' };
  expect(timeless(await runMatch({ ...long, threads: 2 }))).toEqual(
    timeless(await runMatch({ ...long, threads: 1 })),
  );
});

test.each(['grandmaster', 'champion', 'trick'])(
  '%s in every seat plays each deal once, for the same result',
  async (name) => {
    const sweep = { players: [name, name], vary: { players: [2, 3] }, games: 24, seed: '1', threads: 1 };
    expect(timeless(await runSweep(sweep))).toEqual(
      timeless(await runSweep({ ...sweep, kernel: false, inProcess: true })),
    );
  },
);

test('a wide sweep gives the same result in bundles, on threads too @slow', async () => {
  const vary = { handSize: '1..8', sevenPenalty: '', playAfterDraw: '', players: [2, 3] };
  const sweep = { players: ['greedy', 'random'], vary, games: 9000, seed: '1' };
  const alone = timeless(await runSweep({ ...sweep, inProcess: true }));
  for (const threads of [1, 2]) expect(timeless(await runSweep({ ...sweep, threads }))).toEqual(alone);
});

test.each(['greedy', 'mcts'])('a file or an object that calls itself %s is never replaced', async (name) => {
  const passing = `{ name: '${name}', create: () => ({ choose: (view) => view.legalMoves().at(-1) }) }`;
  const file = join(folderWith({ [`${name}.js`]: `export default ${passing};` }), `${name}.js`);
  const object = { name, create: () => ({ choose: (view) => view.legalMoves().at(-1) }) };
  for (const player of [file, object])
    expect((await runMatch({ ...match, players: [player, 'random'], games: 100 })).players[0].wins).toBe(0);
});

test('a search that overruns the limit is a fault with its position, as without the kernel @slow', async () => {
  const { status, stderr } = await run(
    '--a mcts:iterations=1M,pass=true --b greedy --move-timeout 0.01 --seed 1 --games 2',
  );
  expect(stderr).toMatch(
    /strategy mcts:iterations=1000000,pass=true took longer than 0.01 s\n.*Where: +game \d, turn \d+/,
  );
  expect(status).toBe(1);
});

test('--no-kernel is a flag of the command @slow', async () => {
  const [fast, plain] = await Promise.all(
    ['', '--no-kernel'].map((flag) => run(`--games 100 --seed 1 --json ${flag}`)),
  );
  expect(timeless(JSON.parse(plain.stdout))).toEqual(timeless(JSON.parse(fast.stdout)));
});

test.each([
  [
    'keeps the rng of the first seat that it was made for',
    `let first;
    export default { name: 'own', create: ({ rng }) => ((first ??= rng), {
      choose: (view) => view.legalMoves()[first.below(view.legalMoves().length)] }) };`,
  ],
  [
    'makes a search with options left out',
    `import mcts from 'prsi-sim/strategies/mcts';
    export default { name: 'own', create: (context) => mcts.create({ ...context, options: { iterations: 30 } }) };`,
  ],
])('a plugin that %s plays the same either way @slow', async (_, source) => {
  const cwd = folderWith({ 'own.js': source });
  const [fast, plain] = await Promise.all(
    ['', '--no-kernel'].map((flag) =>
      runJson(`--a ./own.js --b greedy --games 200 --seed 1 --threads 1 ${flag}`, { cwd }),
    ),
  );
  expect(timeless(fast)).toEqual(timeless(plain));
});

test.skipIf(process.platform !== 'linux')("no room for the kernel is no strategy's fault @slow", () => {
  const command = `ulimit -v 4000000; exec "$0" "$1" --a champion --b mcts --games 2 --on-fault forfeit`;
  const { status, stderr } = spawnSync('bash', ['-c', command, process.execPath, CLI], { encoding: 'utf8' });
  expect(stderr).toMatch(/no room for the kernel.*--no-kernel/);
  expect(status).toBe(1);
});

test('the layout has room for the longest game that the rules allow', () => {
  expect(MAX_TURNS).toBe(RULE_SETTINGS.maxTurns.max);
});
