// The first release, built from this repository's history, to be measured beside the working tree.
import { execFileSync, execSync } from 'node:child_process';
import { ROOT, scratchFolder } from './command.js';

const RELEASE = '5100364';

/** Its folder, after about a minute. Undefined in a checkout without that commit. */
export function builtRelease(): string | undefined {
  let input: Buffer;
  try {
    input = execFileSync('git', ['archive', RELEASE], { cwd: ROOT, maxBuffer: 2 ** 28, stdio: 'pipe' });
  } catch {
    return undefined;
  }
  const folder = scratchFolder();
  execFileSync('tar', ['-x'], { cwd: folder, input });
  execSync('npm ci --loglevel=error', { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
  return folder;
}
