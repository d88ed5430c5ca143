import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderReport, runTraining } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { folderWith, ROOT, timeless } from '../support/cli.js';
import { runHere, runJsonHere } from '../support/here.js';
import { headingIn, valuesIn } from '../support/weights.js';

const commandIn = (path) => headingIn(path).command;
const SMALL = { for: 'champion', games: 1280, seed: '1', rules: { maxTurns: 60 }, measure: ['greedy'] };
const bot = (choose) => `export default { name: 'bot', create: () => ({ choose(view) { ${choose} } }) };`;

test('from nothing, it learns to beat random under rules of its own @slow', async () => {
  const cwd = folderWith();
  const rules = '--rule sevenPenalty=3 --rule maxTurns=80';
  const { curve, weights, testGames } = await runJsonHere(
    `train --for champion ${rules} --games 16k --against random --measure random --seed 1 --weights w`,
    { cwd },
  );
  expect(curve.map(({ games }) => games).at(-1)).toBe(16_000);
  expect(testGames).toBe(1000);
  const { players } = await runJsonHere(`--a ${weights.spec} --b random ${rules} --games 2000 --seed 2`, {
    cwd,
  });
  expect(players[0].winRate).toBeGreaterThan(0.62);
  const [low, high] = curve.at(-1).against[0].interval;
  expect(players[0].winRate).toSatisfy((rate) => rate > low && rate < high && high - low < 0.062);
});

test('the weights do not depend on the threads, and the command in the file makes it again @slow', async () => {
  const cwd = folderWith();
  const { weights } = await runTraining({ ...SMALL, threads: 1, weights: join(cwd, 'one') });
  const command = commandIn(join(cwd, 'one')).replace('prsi-sim ', '');
  const again = await runJsonHere(`${command} --threads 3 --weights three`, { cwd });
  expect(again.weights.hash).toBe(weights.hash);
  expect(readFileSync(join(cwd, 'three')).equals(readFileSync(join(cwd, 'one')))).toBe(true);
  // If this changes, `npm run train` no longer gives the shipped weights.
  expect(valuesIn(join(cwd, 'one'))).toBe('656c25b36e145ecf');
});

describe('without --for', () => {
  const fixture = (name) => join(ROOT, 'test/fixtures/formats', name);
  const old = readFileSync(fixture('weights-1.weights'));
  const TRAIN = 'train --games 1 --against greedy --measure random --rule maxTurns=9 --seed 1 --threads 1';

  test.each([
    ['--weights w', 'grandmaster'],
    ['--weights w --from champion', 'champion'],
    ['--weights w --from old', 'champion'],
    ['--weights old', 'champion'],
    ['--weights old --from grandmaster', 'grandmaster'],
  ])('%s trains %s', async (flags, trainee) => {
    expect((await runJsonHere(`${TRAIN} ${flags}`, { cwd: folderWith({ old }) })).for).toBe(trainee);
  });

  test("a checkpoint that names nobody goes on as the champion's", async () => {
    const cwd = folderWith();
    const line = `${TRAIN} --weights w --checkpoint c`;
    const first = await runJsonHere(`${line} --for champion`, { cwd });
    const saved = JSON.parse(readFileSync(join(cwd, 'c'), 'utf8'));
    delete saved.run.identity.for;
    saved.sha256 = createHash('sha256').update(JSON.stringify(saved.run)).digest('hex');
    writeFileSync(join(cwd, 'c'), JSON.stringify(saved));
    rmSync(join(cwd, 'w'));
    expect(timeless(await runJsonHere(line, { cwd }))).toEqual(timeless(first));
    const { stderr } = await runHere(`${line} --for grandmaster`, { cwd });
    expect(stderr).toContain('--for was champion and is now grandmaster');
  });

  test('the commands of a result and of weights that name nobody are for the champion', async () => {
    const result = JSON.parse(readFileSync(fixture('training-1.json'), 'utf8'));
    expect(await renderReport(result, 'md')).toContain('prsi-sim train --for champion ');
    expect(commandIn(fixture('weights-1.weights'))).toContain('prsi-sim train --for champion ');
  });
});

test('an interrupted run saves its weights, and goes on to the same end @slow', async () => {
  const folder = folderWith();
  const options = { ...SMALL, weights: join(folder, 'w'), checkpoint: join(folder, 'checkpoint') };
  const whole = await runTraining({ ...options, checkpoint: undefined });
  const stopper = new AbortController();
  const onProgress = ({ games }) => games >= 640 && stopper.abort();
  const error = await runTraining({ ...options, signal: stopper.signal, onProgress }).catch(
    (thrown) => thrown,
  );
  expect(error).toMatchObject({ name: 'AbortError', partial: { partial: true, played: 640 } });
  expect(commandIn(options.weights)).toContain('stopped after 640 games');
  await expect(runTraining({ ...options, rate: 0.01 })).rejects.toThrow('rate was 0.002 and is now 0.01');
  const seen = [];
  const resumed = await runTraining({
    ...options,
    seed: undefined,
    threads: 1,
    onProgress: (step) => seen.push(step),
  });
  expect(seen[0].resumed).toBe(640);
  expect(timeless(resumed)).toEqual(timeless(whole));
});

test('it goes on from the shipped weights, against a plugin, and shows the curve', async () => {
  const cwd = folderWith({ 'bot.js': bot('return view.legalMoves()[0];') });
  const { status, stdout, stderr } = await runHere(
    'train --mix presets --from champion --against ./bot.js --games 128 --seed 1 --weights w --out curve.csv',
    { cwd },
  );
  expect(status, stderr).toBe(0);
  expect(Number(/After 0 games it wins .* ([\d.]+)% against random/.exec(stderr)[1])).toBeGreaterThan(65);
  expect(stdout).toContain('champion:weights=./w');
  expect(stdout).toContain('at the start, which is no clear change');
  expect(readFileSync(join(cwd, 'curve.csv'), 'utf8')).toMatch(/^trainedGames,against,games,wins/);
});

test.each([
  ['throw new Error("oops");', /strategy bot threw Error: oops\n.*bot\.js.*\n {2}Position: /],
  ['throw Object.assign(new Error("no"), { name: "InputError" });', /strategy bot no\n.*\n {2}Position: /],
  ['return 999;', /strategy bot made an illegal move/],
  ['for (;;);', /strategy bot took longer than 2 s/],
])('an opponent that does `%s` is named @slow', async (choose, message) => {
  const cwd = folderWith({ 'bot.js': bot(choose) });
  const { status, stderr } = await runHere(
    'train --for champion --against ./bot.js --games 128 --rule maxTurns=30 --move-timeout 2 --weights w',
    { cwd },
  );
  expect(stderr).toMatch(message);
  expect(status).toBe(1);
  expect(existsSync(join(cwd, 'w'))).toBe(false);
});

test.each([
  ['', 'name the weights file'],
  ['--weights a/b/c', 'cannot write the weights'],
  ['--weights old --from old', 'two purposes'],
  ['--weights w.json --out w.json', 'two purposes'],
  ['--weights old --against champion:weights=old', 'which champion:weights=./old needs'],
  ['--weights w --from missing', 'does not exist'],
  ['--weights w --against gredy', 'greedy'],
  ['--weights w --mix presets --preset pub', 'a mix chooses the rules'],
  ['--weights w --rate 5', 'rate must be'],
  ['--weights w --games 128 --rule maxTurns=9 --against champion:weights=old', 'was trained for'],
])('train %s is refused @cases', async (flags, reason) => {
  const cwd = folderWith({ old: readFileSync(join(ROOT, 'strategies/champion/presets.weights')) });
  const { status, stderr } = await runHere(`train ${flags}`, { cwd });
  expect(stderr).toContain(reason);
  expect(status).toBe(2);
});
