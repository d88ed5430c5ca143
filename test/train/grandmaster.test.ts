import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderReport, runTraining } from 'prsi-sim';
import { expect, test } from 'vitest';
import { FIRST, FURTHER_FEATURE, WIDE } from '../../dist/src/learn/network/layout.js';
import { openWeights } from '../../dist/src/learn/network/weights.js';
import { ruleSetsOf } from '../../dist/src/learn/train/mixes.js';
import { folderWith, timeless } from '../support/cli.js';
import { runHere, runJsonHere } from '../support/here.js';
import { headingIn, valuesIn } from '../support/weights.js';

const commandIn = (path) => openWeights(readFileSync(path)).command;
const SMALL = {
  for: 'grandmaster',
  games: 1536,
  seed: '1',
  preset: 'faraon',
  rules: { maxTurns: 30 },
  measure: ['greedy'],
};
const bot = (choose) =>
  `export default { name: 'bot', create: () => ({ choose(view) { ${choose}; return view.legalMoves()[0]; } }) };`;

test('from nothing, it learns to beat random under card effects @slow', async () => {
  const cwd = folderWith();
  const rules = '--rule cards.K=again --rule maxTurns=60';
  const { weights } = await runJsonHere(
    `train --for grandmaster --from nothing --rate 0.02 ${rules} --games 20k --against random --measure random --seed 1 --weights w`,
    { cwd },
  );
  const { players } = await runJsonHere(
    `--a ${weights.spec} --b random ${rules} --games 1000 --seed 2 --in-process`,
    { cwd },
  );
  expect(players[0].winRate).toBeGreaterThan(0.58);
  const elsewhere = await runHere(`--a ${weights.spec} --rule maxTurns=60 --games 2 --in-process`, { cwd });
  expect([elsewhere.status, elsewhere.stderr]).toEqual([
    2,
    expect.stringContaining('trained for cards.K=again, not unset'),
  ]);
});

test('the weights do not depend on the threads, and the command in the file makes it again @slow', async () => {
  const cwd = folderWith();
  const against = ['self', 'past', 'champion', 'greedy'];
  const options = {
    for: 'grandmaster',
    mix: 'family',
    from: 'nothing',
    games: 1024,
    seed: '1',
    against,
    measure: ['greedy'],
  };
  await runTraining({ ...options, threads: 1, weights: join(cwd, 'one') });
  const command = commandIn(join(cwd, 'one')).replace('prsi-sim ', '');
  await runJsonHere(`${command} --threads 3 --no-kernel --weights three`, { cwd });
  expect(readFileSync(join(cwd, 'three')).equals(readFileSync(join(cwd, 'one')))).toBe(true);
  // If this changes, `npm run train` no longer gives the shipped weights.
  const trained = 2 * (FIRST + FURTHER_FEATURE * WIDE);
  expect(valuesIn(join(cwd, 'one'), trained)).toBe('5f1c5e0d4847f634');
  const { body } = headingIn(join(cwd, 'one'));
  const further = new Uint8Array(body.buffer, body.byteOffset + trained, body.byteLength - trained);
  expect(new Set(further)).toEqual(new Set([0]));
});

test('it goes on from the shipped weights, and after an interruption to the same end @slow', async () => {
  const folder = folderWith();
  const options = { ...SMALL, weights: join(folder, 'w'), checkpoint: join(folder, 'checkpoint') };
  const whole = await runTraining({ ...options, checkpoint: undefined });
  expect(whole).toMatchObject({ for: 'grandmaster', from: { file: 'grandmaster' }, rate: 0.0005 });
  expect(await renderReport(whole, 'md')).toContain('train --for grandmaster --preset faraon');
  const stopper = new AbortController();
  const onProgress = ({ games }) => games >= 1024 && stopper.abort();
  await expect(runTraining({ ...options, signal: stopper.signal, onProgress })).rejects.toMatchObject({
    partial: { played: 1024 },
  });
  const seen = [];
  const resumed = await runTraining({ ...options, threads: 1, onProgress: (step) => seen.push(step) });
  expect(seen[0].resumed).toBe(1024);
  expect(timeless(resumed)).toEqual(timeless(whole));
});

const RARELY = 'if (view.turns === 1 && view.top % 8 === 2 && view.hand % 5 === 0)';

test('a forfeited game teaches nothing, whether its fault is an error or a hang @slow', async () => {
  const cwd = folderWith({
    'throws.js': bot(`${RARELY} throw new Error('oops')`),
    'hangs.js': bot(`${RARELY} for (;;)`),
  });
  const train = (file, threads) =>
    runJsonHere(
      `train --for grandmaster --against ./${file} --measure greedy --rule maxTurns=20 --games 512 --seed 1 --on-fault forfeit --move-timeout 1.5 --threads ${threads} --weights ${file}.weights`,
      { cwd },
    );
  const [thrown, hung] = [await train('throws.js', 1), await train('hangs.js', 2)];
  const { games } = thrown.forfeits[0];
  expect([thrown.forfeits, hung.forfeits]).toEqual(
    ['error', 'timeout'].map((kind) => [{ label: 'bot', kind, games }]),
  );
  const [first, second] = ['throws', 'hangs'].map((name) =>
    openWeights(readFileSync(join(cwd, `${name}.js.weights`))),
  );
  expect(Buffer.from(first.network.rounded).equals(second.network.rounded)).toBe(true);
  expect(first.command).toContain('--on-fault forfeit');
  expect(await renderReport(hung, 'md')).toMatch(/bot forfeited \d+ games? \(timeout\).*Forfeits on time/s);
});

test('the mix family is mostly presets, and has every effect and table size', () => {
  const ruleSets = ruleSetsOf('family', '1');
  const effects = ruleSets.flatMap(({ cards }) =>
    Object.values(cards).flatMap((entry) => entry.replace(/\d/, '').split('+')),
  );
  expect([new Set(effects).size, new Set(ruleSets.map(({ players }) => players)).size]).toEqual([11, 5]);
  expect(new Set(ruleSets).size).toBeLessThan(ruleSets.length / 3);
});

test.each([
  ['--for champion --preset faraon', 'Use --for grandmaster'],
  ['--from champion --mix family', 'Use --for grandmaster'],
  ['--for champion --from grandmaster', 'To train grandmaster, drop --for'],
  ['--for grandmaster --from champion', 'has another network'],
  ['--for mcts', 'champion or grandmaster'],
  ['--for grandmaster --preset faraon --against champion --games 512', 'champion was not trained'],
])('train %s is refused', async (flags, reason) => {
  const { status, stderr } = await runHere(`train ${flags} --weights w`, { cwd: folderWith() });
  expect([status, stderr]).toEqual([2, expect.stringContaining(reason)]);
});
