// A step of the build, which is left out while all that it read and wrote last time is as it was.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const filesIn = (folder) =>
  (existsSync(folder) ? readdirSync(folder, { recursive: true }) : [])
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .sort();

const TOOLS = ['package.json', 'package-lock.json', 'tsconfig.json', ...filesIn('scripts')];

function hashOf(paths) {
  const hash = createHash('sha256');
  for (const path of paths) if (existsSync(path)) hash.update(path).update(readFileSync(path));
  return hash.digest('hex');
}

/**
 * `sources` are the files that are known beforehand. `make` gives the paths of any others that it has `read`, and of
 * those it has `written`. It is told whether its last output is intact, so that it may build on that.
 */
export async function step(name, sources, make) {
  const file = join('dist/steps', `${name}.json`);
  const last = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  const known = [...TOOLS, ...sources];
  const isIntact = last !== undefined && last.output === hashOf(last.written);
  if (isIntact && last.input === hashOf([...known, ...last.read])) return;

  rmSync(file, { force: true });
  const started = Date.now();
  const { read = [], written } = await make(isIntact);
  const inputs = [...known, ...read].filter(existsSync);
  const wasEditedMeanwhile = inputs.some((path) => statSync(path).mtimeMs > started + 1);
  const input = wasEditedMeanwhile ? undefined : hashOf(inputs);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify({ read, written, input, output: hashOf(written) }));
}
