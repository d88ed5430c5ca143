// Builds the package after `npm ci`, before `npm pack` and during an install from git.
import { execSync } from 'node:child_process';
import { copyFileSync, existsSync, lstatSync, mkdirSync, realpathSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const isNpmsClone = /_cacache[\\/]tmp[\\/]git-clone/.test(process.cwd());

// Before npm 12, the inner install of `npm install -g git+…` inherits global mode. It skips the dev dependencies, and
// replaces the package's folder in the prefix, where the dependencies are already unpacked, with a link
// to its temporary clone. All of that is undone here.
const prefix = process.env.npm_config_global_prefix ?? '';
const target = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'prsi-sim');
const isLinkedClone =
  isNpmsClone &&
  existsSync(target) &&
  lstatSync(target).isSymbolicLink() &&
  realpathSync(target) === realpathSync('.');

/** npm passes its flags on: `--dry-run` would install nothing, and `--allow-scripts` is refused in a project. */
const install = (cwd, flags) =>
  execSync(`npm ci --prefix . --global=false --dry-run=false --ignore-scripts ${flags}`, {
    cwd,
    env: { ...process.env, npm_config_allow_scripts: undefined },
    // `npm pack` keeps standard output for the file's name.
    stdio: ['ignore', 2, 2],
  });

if (isLinkedClone) {
  unlinkSync(target);
  mkdirSync(target);
}
if (!existsSync('node_modules/typescript')) install('.', '--include=dev');
// npm prepares its clone twice.
if (!(isNpmsClone && existsSync('dist'))) {
  rmSync('dist', { recursive: true, force: true });
  await import('./build.js');
}
if (isLinkedClone) {
  for (const file of ['package.json', 'package-lock.json']) copyFileSync(file, join(target, file));
  // The outer install passes on its own `include`, which would outrank `omit`.
  install(target, '--omit=dev --include=prod');
  unlinkSync(join(target, 'package-lock.json'));
}
