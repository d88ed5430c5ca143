// Builds the package after `npm ci`, before `npm pack` and during an install from git.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

// In `npm install -g git+…` npm's inner install inherits global mode: it skips the dev dependencies
// and links its temporary clone into the prefix, where the real package is about to be unpacked.
if (!existsSync('node_modules/typescript')) {
  const { npm_config_global: global, npm_config_global_prefix: prefix = '' } = process.env;
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'prsi-sim');
  const isTemporaryClone = process.cwd().includes('git-clone');
  if (global && isTemporaryClone && existsSync(link) && lstatSync(link).isSymbolicLink()) {
    if (realpathSync(link) === realpathSync('.')) {
      unlinkSync(link);
      mkdirSync(link);
    }
  }
  execSync('npm ci --global=false --include=dev --ignore-scripts', { stdio: 'inherit' });
}
await import('./build.js');
