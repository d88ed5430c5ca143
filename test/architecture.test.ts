import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

/** The parts that each may import, beside itself and all that those may. */
const BELOW = {
  engine: [],
  formats: ['engine'],
  stats: ['formats'],
  strategy: ['formats'],
  kernel: ['strategy'],
  'core.ts': ['kernel'],
  network: ['core.ts'],
  strategies: ['network'],
  sim: ['kernel', 'stats'],
  play: ['sim'],
  learn: ['sim', 'network'],
  host: ['sim'],
  run: ['host', 'learn'],
  experiments: ['run', 'play', 'strategies'],
  report: ['experiments'],
  'index.ts': ['report'],
  cli: ['report'],
  web: ['play', 'strategies'],
};
const FREE_OF_NODE = [
  'engine',
  'formats',
  'stats',
  'strategy',
  'kernel',
  'core.ts',
  'network',
  'strategies',
  'sim',
  'play',
];
const READS_WEIGHTS = /^strategies\/\w+\/(node|shipped|weight-files)\.ts$/;

function partOf(file) {
  if (/^(src\/learn\/(network\/|[\w-]+\.ts)|strategies\/champion\/network\/)/.test(file)) return 'network';
  if (file.startsWith('strategies/champion/training/')) return 'learn';
  return file.startsWith('src/') ? file.split('/')[1] : 'strategies';
}
const reachable = (part) => [part, ...BELOW[part].flatMap(reachable)];

const sources = ['src', 'strategies'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.c?tsx?$/.test(name))
    .map((name) => posix.join(folder, name.replaceAll('\\', '/'))),
);

function resolveImport(file, specifier) {
  if (specifier.startsWith('prsi-sim'))
    return { 'prsi-sim': 'src/index.ts', 'prsi-sim/core': 'src/core.ts' }[specifier] ?? specifier;
  if (!/^\..*\.js$/.test(specifier)) return [];
  const stem = posix.join(posix.dirname(file), specifier).replace(/\.js$/, '');
  return [`${stem}.ts`, `${stem}.tsx`].find((name) => sources.includes(name)) ?? `${stem}.d.ts`;
}

/** Types and imports at run time count too. */
const imports = new Map(
  sources.map((file) => {
    const { importedFiles } = ts.preProcessFile(readFileSync(join(ROOT, file), 'utf8'));
    return [file, importedFiles.flatMap(({ fileName }) => resolveImport(file, fileName))];
  }),
);

function findCycle(graph) {
  const clear = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file];
    for (const next of clear.has(file) ? [] : graph.get(file)) {
      const cycle = visit(next, [...path, file]);
      if (cycle) return cycle;
    }
    clear.add(file);
  };
  return [...graph.keys()].map((file) => visit(file, [])).find(Boolean);
}

test('every part is known', () => {
  expect([...new Set(sources.map(partOf))].sort()).toEqual(Object.keys(BELOW).sort());
});

test('imports lead only downwards', () => {
  const upwards = [...imports].flatMap(([file, targets]) =>
    targets
      .filter((target) => !reachable(partOf(file)).includes(partOf(target)))
      .map((target) => `${file} → ${target}`),
  );
  expect(upwards).toEqual([]);
});

test('no import closes a cycle', () => {
  expect(findCycle(imports)).toBeUndefined();
  expect(findCycle(new Map([...imports, ['src/engine/cards.ts', ['src/engine/game.ts']]]))).toContain(
    'src/engine/cards.ts',
  );
});

test('strategies import only the core, and the trained ones their networks too', () => {
  const outside = (folder) =>
    [...imports].flatMap(([file, targets]) => (folder.test(file) ? targets.map(partOf) : []));
  expect(new Set(outside(/^strategies\/(?!champion|grandmaster|lib\/weight-files)/))).toEqual(
    new Set(['strategies', 'core.ts']),
  );
  expect(new Set(outside(/^strategies\/(champion|grandmaster)\/[\w-]+\.ts/))).toEqual(
    new Set(['strategies', 'core.ts', 'network']),
  );
});

test('the board knows cards, and no rules', () => {
  const targets = [...imports].flatMap(([file, all]) => (/^src\/web\/(board|cards)\//.test(file) ? all : []));
  expect(new Set(targets.filter((target) => !/^src\/web\/(board|cards|words)\//.test(target)))).toEqual(
    new Set(['src/engine/cards.ts']),
  );
});

// The kernel's AssemblyScript has its own compiler, and no way to reach Node.
const portable = sources
  .filter((file) => !file.includes('/assembly/'))
  .filter((file) => FREE_OF_NODE.includes(partOf(file)) && !READS_WEIGHTS.test(file));

test('the portable parts compile without Node, which a file that needs it does not @slow', () => {
  const options = {
    strict: true,
    skipLibCheck: true,
    types: [],
    lib: ['lib.es2023.d.ts', 'lib.webworker.d.ts'],
    module: ts.ModuleKind.NodeNext,
    paths: { 'prsi-sim/core': [join(ROOT, 'src/core.ts')] },
  };
  const needsNode = 'strategies/lib/weight-files.ts';
  const program = ts.createProgram(
    [...portable, needsNode].map((file) => join(ROOT, file)),
    options,
    // A package's own types may ask for those of Node, and would lend them to every file.
    {
      ...ts.createCompilerHost(options),
      resolveTypeReferenceDirectiveReferences: (names) => names.map(() => ({})),
    },
  );
  const failing = [...portable, needsNode].filter(
    (file) => program.getSemanticDiagnostics(program.getSourceFile(join(ROOT, file))).length > 0,
  );
  expect(failing).toEqual([needsNode]);
});

test('the portable parts, with the packages that they use, bundle for a browser', async () => {
  const entryPoints = portable
    .filter((file) => !file.endsWith('.d.ts'))
    .map((file) => join(ROOT, 'dist', file.replace(/ts$/, 'js')));
  const { warnings } = await build({
    entryPoints,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'browser',
    outdir: 'out',
    write: false,
  });
  expect(warnings).toEqual([]);
});
