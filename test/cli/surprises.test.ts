import { checkStrategy } from 'prsi-sim';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ProgressDisplay } from '../../dist/src/cli/progress.js';
import { contentsOf, folderWith, workIn } from '../support/cli.js';
import { runHere } from '../support/here.js';

test('without a terminal, a long run prints a plain line now and then', () => {
  const lines = [];
  const clock = vi.spyOn(performance, 'now');
  const output = vi.spyOn(process.stderr, 'write').mockImplementation((line) => lines.push(line));
  onTestFinished(() => [clock, output].map((spy) => spy.mockRestore()));
  const display = new ProgressDisplay();
  for (let seconds = 0; seconds < 500; seconds++) {
    clock.mockReturnValue(1000 * seconds);
    display.update({ games: seconds, total: 1000, resumed: 0 });
  }
  expect(lines[0]).toBe('Progress: 1% of 1,000 games, 17 min left, 1/s\n');
  expect(lines.map((line) => /\d+/.exec(line)[0])).toEqual(['1', '2', '4', '8', '16', '28', '40']);
});

test('rules shows what a file and flags come to', async () => {
  workIn(folderWith({ 'house.toml': 'preset = "pub"\nhandSize = 5' }));
  const { stdout } = await runHere('rules --rules house.toml --rule players=3');
  expect(stdout).toContain('is dealt 5 cards');
  expect(stdout).toContain('Your rules: pub, players=3, handSize=5');
  expect(JSON.parse((await runHere('rules --preset klein --json')).stdout).chosen.aceCounter).toBe(false);
});

test('a seed that looks like a flag is printed so that it can be pasted', async () => {
  workIn(folderWith());
  await runHere('--games 2 --seed=--json --out r.md');
  expect(contentsOf()['r.md']).toContain(' --seed=--json');
});

test.each([
  [
    'bot.ts',
    'const depth: number = "2";',
    [/Type error in .\/bot\.ts, line 2: Type 'string' is not assignable/],
  ],
  ['bot.js', 'let depth = 2; depth = "2"; process.title;', undefined],
])('check reports the type errors of %s @slow', async (name, harmless, warnings) => {
  const source = `import { defineStrategy, Rank, rankOf } from 'prsi-sim';
    ${harmless}
    export default defineStrategy({ name: 'mine', create: () => ({
      choose: (view) => view.legalMoves().at(rankOf(view.top) === Rank.Queen ? -1 : 0),
    }) });`;
  workIn(folderWith({ [name]: source }));
  const result = await checkStrategy({ strategy: name, games: 1 });
  expect(result.problems).toEqual([
    { kind: 'types', message: expect.stringMatching(/line 4: Property 'Queen' does not exist/) },
  ]);
  expect(result.warnings).toEqual(warnings?.map((pattern) => expect.stringMatching(pattern)));
});
