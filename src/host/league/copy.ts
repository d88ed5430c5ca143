// Makes a version's copy.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../engine/input/errors.js';
import { textOf } from '../../formats/text.js';
import { reasonOf } from '../files/errors.js';
import { contentOf, isFile } from '../files/read.js';
import { SCRIPT } from '../plugins/hash.js';
import type { Gathered } from './gather.js';

/** What the nearest `package.json` says of how a script is read. The one near the league must not decide that. */
function packageFor(folder: string, root: string): object {
  const path = join(folder, 'package.json');
  if (!isFile(path)) return dirname(folder) === folder ? {} : packageFor(dirname(folder), root);
  const { type, imports } = JSON.parse(textOf(contentOf(path)));
  return { type, ...(folder === root && { imports }) };
}

export function copyTo(folder: string, { copy, root }: Gathered): void {
  const names = Object.keys(copy.files);
  try {
    // A command that was killed may have left one.
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const script = names.find((name) => SCRIPT.test(name));
    if (script)
      writeFileSync(
        join(folder, 'package.json'),
        `${JSON.stringify(packageFor(dirname(join(root, script)), root))}\n`,
      );
    for (const name of names) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      copyFileSync(join(root, name), join(folder, name));
    }
  } catch (error) {
    throw new InputError(`cannot copy the bot to ${folder}: ${reasonOf(error)}.`);
  }
  // Git keeps no empty folder, and a bot is started in this one.
  if (names.length === 0) writeFileSync(join(folder, '.gitkeep'), '');
}
