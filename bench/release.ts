// The first release, built from this repository's history, to be measured beside the working tree.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './command.js';

const RELEASE = '5100364';

/** Its folder. The first call installs and builds it, in about a minute. Undefined in a checkout without that commit. */
export function builtRelease(): string | undefined {
  const folder = join(ROOT, 'node_modules/.cache', `release-${RELEASE}`);
  const mark = join(folder, 'built');
  if (existsSync(mark)) return folder;
  let input: Buffer;
  try {
    input = execFileSync('git', ['archive', RELEASE], { cwd: ROOT, maxBuffer: 2 ** 28, stdio: 'pipe' });
  } catch {
    return undefined;
  }
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-x'], { cwd: folder, input });
  execSync('npm ci', { cwd: folder, stdio: 'pipe' });
  writeFileSync(mark, '');
  return folder;
}
