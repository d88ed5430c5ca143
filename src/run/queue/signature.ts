import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFile } from '../../host/files/read.js';
import { hashFiles } from '../../host/plugins/hash.js';

/** All that can decide a game or its tally: the engine, the kernel, the referee, the judge, the bots' protocol, the built-ins and their weights. */
const FOLDERS = [
  '../../engine',
  '../../kernel',
  '../../strategy',
  '../../sim',
  '../../host/external',
  '../../learn',
  '../../../strategies',
];

function hashEngine(): string {
  const files = FOLDERS.flatMap((folder) => {
    const path = fileURLToPath(new URL(folder, import.meta.url));
    const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).map((name) =>
      name.replaceAll('\\', '/'),
    );
    return names.sort().map((name) => join(path, name));
  });
  return hashFiles(files.filter((file) => isFile(file) && !file.endsWith('.d.ts'))).slice(0, 16);
}

let signature: string | undefined;

/** Machines may share a run only if theirs are equal. */
export function engineSignature(): string {
  signature ??= hashEngine();
  return signature;
}
