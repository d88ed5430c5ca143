import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { InputError, renderReport } from 'prsi-sim';
import { expect, test } from 'vitest';
import { folderWith, run, workIn } from '../support/cli.js';
import { refusalOf } from '../support/here.js';
import { EXPERIMENTS, fixture, resultWith, withoutSorter } from './results.js';

const match = JSON.parse(fixture('match-1.json'));
const edited = (changes) => JSON.stringify({ ...match, ...changes });

test('report writes the page beside the result, the same as --out does @slow', async () => {
  const cwd = folderWith();
  await run('--a greedy --b random --games 100 --in-process --out runs/r.json --out direct.html', { cwd });
  expect(await run('report runs/r.json', { cwd })).toMatchObject({
    status: 0,
    stderr: 'Wrote runs/r.html\n',
  });
  expect(readFileSync(join(cwd, 'runs/r.html'), 'utf8')).toBe(readFileSync(join(cwd, 'direct.html'), 'utf8'));
});

test('report writes each --out, and no other file', async () => {
  const cwd = folderWith({ 'r.json': `\ufeff${edited({})}` });
  expect((await run('report r.json --out a.SVG --out a.csv', { cwd })).status).toBe(0);
  expect(readdirSync(cwd).sort()).toEqual(['a.SVG', 'a.csv', 'r.json']);
  expect(readFileSync(join(cwd, 'a.SVG'), 'utf8')).toMatch(/^<svg .*Win rates/s);
});

test.each([
  ['is not valid JSON', edited({}).slice(0, 200)],
  ['is neither a result nor a log', '{"name":"other"}'],
  ['needs a newer prsi-sim', edited({ format: 99 })],
  ['is a log of games', fixture('log-1.jsonl')],
  ['unknown kind "constructor"', edited({ kind: 'constructor' })],
  ['damaged: games:', edited({ games: '<script>' })],
  ['would replace the result', edited({}), '--out r.json'],
])('report says: %s', async (message, content, flags = '') => {
  const cwd = workIn(folderWith({ 'r.json': content }));
  const refusal = await refusalOf(`report r.json ${flags}`);
  expect(refusal).toContain(message);
  expect([refusal.split('\n').length, readdirSync(cwd)]).toEqual([1, ['r.json']]);
});

test('a refusal is exit 2, and one line on standard error', async () => {
  const { status, stderr } = await run('report r.json', { cwd: folderWith({ 'r.json': '{' }) });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: .*is not valid JSON.*\n$/)]);
});

const pathsIn = (value) =>
  Object.entries(value ?? {})
    .slice(0, Array.isArray(value) ? 2 : undefined)
    .flatMap(([key, inner]) => [
      [key],
      ...(typeof inner === 'object' ? pathsIn(inner).map((path) => [key, ...path]) : []),
    ]);

test.each(Object.keys(EXPERIMENTS))('an edited result of %s is refused, or is text @cases', async (kind) => {
  // Training is slow to run. The other stored results have more to draw than fresh, small ones.
  const result = kind === 'train' ? JSON.parse(fixture('training-1.json')) : await resultWith(kind, 'plain');
  // Otherwise every edit would be refused, whatever it was.
  expect(JSON.parse(await renderReport(result, 'json'))).toEqual(result);
  const paths = pathsIn(result).filter(([key]) => key !== 'matches');
  const edits = [fc.constantFrom(...paths), fc.constantFrom('"><script>', null, [], -1, 1e15)];
  const property = fc.asyncProperty(...edits, async (path, value) => {
    const copy = structuredClone(result);
    path.slice(0, -1).reduce((part, key) => part[key], copy)[path.at(-1)] = value;
    const outcome = await renderReport(copy).catch((error) => error);
    if (typeof outcome === 'string') expect(withoutSorter(outcome)).not.toContain('<script');
    else expect(outcome).toBeInstanceOf(InputError);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
