// The one rule for replacing a file: only by an output of the same kind, and never a whole one by one that was cut short.
// Anything else is refused beforehand, or kept beside.
import { lstatSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { InputError } from '../../engine/input/errors.js';
import { isFile } from './read.js';
import type { FileUse } from './uses.js';
import { freePath, realPathOf, saveFile } from './write.js';

/** A device or an empty file has nothing to lose. */
export const isOccupied = (path: string): boolean => isFile(path) && statSync(path).size > 0;

/** The readers are loaded only if there is a file to judge. */
const readers = (): Promise<typeof import('./held.js')> => import('./held.js');

/** Refuses a file that is not even to be moved. Otherwise says whether it is a log. */
export async function checkReplaceable({ what, path, onlyOver }: FileUse): Promise<boolean> {
  if (!isOccupied(path)) return false;
  const { asLog, heldIn, PERSONS_LOG } = await readers();
  // A result may be large, and is read when it is about to be replaced.
  const held = await (onlyOver ? heldIn(path) : heldIn(path, [asLog]));
  const refuse = (reason: string): InputError =>
    new InputError(`${what} would replace ${path}, which ${reason}. Name another file.`);
  if (held?.kind === PERSONS_LOG) throw refuse('has games that a person played');
  if (onlyOver && !held?.kind.startsWith(onlyOver)) throw refuse(`holds no ${onlyOver}`);
  return held?.kind === 'log';
}

export interface Kept {
  path: string;
  /** For the user. */
  sentence: string;
}

/** Moves a file to a free name like `NAME.old.EXT`. A link stays, and leads to the file that comes next. */
export function keepBeside(path: string): Kept {
  const file = lstatSync(path).isSymbolicLink() ? realPathOf(path) : path;
  const { dir, name, ext } = parse(file);
  const kept = freePath(join(dir, `${name}.old`), ext);
  renameSync(file, kept);
  return { path: kept, sentence: `Kept the earlier ${path} as ${kept}.` };
}

async function mayReplace(path: string, next: string): Promise<boolean> {
  if (statSync(path).size === statSync(next).size && readFileSync(path).equals(readFileSync(next)))
    return true;
  const { heldIn } = await readers();
  const before = await heldIn(path);
  const after = before && (await heldIn(next));
  return after !== undefined && after.kind === before?.kind && (after.isWhole || !before.isWhole);
}

/** Gives a sentence if it kept what was there. */
export async function saveOutput(
  what: string,
  path: string,
  content: string | Uint8Array,
): Promise<string | undefined> {
  let kept: Kept | undefined;
  await saveFile(what, path, content, async (next) => {
    if (isOccupied(path) && !(await mayReplace(path, next))) kept = keepBeside(path);
  });
  return kept?.sentence;
}
