import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

/** The layers that each may import, beside itself and all that those may. */
const BELOW = {
  input: [],
  engine: ['input'],
  strategy: ['engine'],
  sim: ['strategy'],
  run: ['sim'],
  stats: [],
  train: ['run'],
  experiments: ['train', 'stats'],
  report: ['sim', 'stats'],
  play: ['experiments'],
  cli: ['play', 'report'],
};
const PURE = ['input', 'engine', 'strategy', 'stats'];

const reachable = (layer) => [layer, ...BELOW[layer].flatMap(reachable)];

function importsUnder(folder) {
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter((file) => file.endsWith('.ts'));
  return files.flatMap((file) => {
    const path = join(ROOT, folder, file);
    const found = readFileSync(path, 'utf8').matchAll(
      /^(?:import|export)( type)?[^;'`]* from '([^']+)'|import\('([^']+)'\)/gm,
    );
    return Array.from(found, ([, type, named, dynamic]) => {
      const specifier = named ?? dynamic;
      const target = specifier.startsWith('.')
        ? relative(ROOT, join(dirname(path), specifier)).split(sep)
        : undefined;
      return { file, specifier, target, isType: type !== undefined };
    });
  });
}

test('every folder of src is a known layer', () => {
  expect(readdirSync(join(ROOT, 'src')).sort()).toEqual([...Object.keys(BELOW), 'index.ts'].sort());
});

test.each(Object.keys(BELOW))('%s imports only from below', (layer) => {
  const imports = importsUnder(`src/${layer}`);
  const wrong = imports.filter(({ target, specifier, isType }) => {
    if (!target) return specifier === 'prsi-sim' || (PURE.includes(layer) && specifier.startsWith('node:'));
    // A report knows the shapes of results, but runs nothing.
    if (layer === 'report' && isType && target[1] !== 'cli') return false;
    // The trainer and the champion share the network.
    if (target[0] === 'strategies') return !(reachable(layer).includes('train') && target[1] === 'champion');
    return !reachable(layer).includes(target[1]);
  });
  expect(imports.length).toBeGreaterThan(0);
  expect(wrong).toEqual([]);
});

test('built-in strategies use only the public API', () => {
  const imports = importsUnder('strategies');
  const wrong = imports.filter(({ target, specifier }) =>
    target ? target[0] !== 'strategies' : !/^(prsi-sim$|node:)/.test(specifier),
  );
  expect(imports.length).toBeGreaterThan(0);
  expect(wrong).toEqual([]);
});
