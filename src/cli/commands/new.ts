import { readFileSync, writeFileSync } from 'node:fs';
import { basename, extname, isAbsolute } from 'node:path';
import { InputError, quote } from '../../engine/input/errors.js';
import { PYTHON_FILE } from '../../host/external/launch.js';
import { reasonOf } from '../../host/files/errors.js';
import { isOccupied } from '../../host/files/outputs.js';
import { isFile } from '../../host/files/read.js';
import { checkWritable } from '../../host/files/write.js';
import { commandLine } from '../../sim/command-line.js';
import type { Definition } from '../command.js';
import { print } from '../terminal.js';

const EXAMPLES = new URL('../../../../examples/', import.meta.url);
/** Nothing that would need escaping in code. */
const NAME = /^[\p{L}\d_][\p{L}\p{M}\d _.-]{0,63}$/u;

async function writeStrategy(typed: string): Promise<void> {
  const path = /\.(m?[jt]s|py)$/i.test(typed) ? typed : `${typed}.ts`;
  const name = basename(path, extname(path));
  if (!NAME.test(name))
    throw new InputError(`a name is 1 to 64 letters, digits, spaces, dots and dashes, not ${quote(name)}.`);
  const template = readFileSync(new URL(PYTHON_FILE.test(path) ? 'bot.py' : 'starter.ts', EXAMPLES), 'utf8');
  checkWritable('a strategy to', path);
  const isEmpty = isFile(path) && !isOccupied(path);
  try {
    writeFileSync(path, template.replace("'starter'", `'${name}'`), { flag: isEmpty ? 'a' : 'wx' });
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${reasonOf(error)}.`);
  }
  const file = isAbsolute(path) || path.startsWith('.') ? path : `./${path}`;
  const next = [
    ['--a', file, '--b', 'greedy'],
    ['check', file],
  ].map(commandLine);
  await print(`Wrote ${path}. Next:\n  ${next.join('\n  ')}\n`);
}

export const command: Definition = {
  description: 'write a strategy to start from',
  arguments: { '<name>': 'the file to create: TypeScript, unless it ends in .js or .py' },
  examples: ['prsi-sim new mine', 'prsi-sim new mine.py'],
  action: (name: string) => writeStrategy(name.trim()),
};
