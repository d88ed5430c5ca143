// The one check that a command writes over nothing that it needs.
import { existsSync, statSync } from 'node:fs';
import { InputError } from '../../engine/input/errors.js';
import { checkWritable, realPathOf } from './write.js';

export interface FileUse {
  /** For messages, such as `the log`. */
  what: string;
  path: string;
  isWritten?: boolean;
  /** It is refused in place of any file but one of this kind. */
  onlyOver?: string;
  /** `what` is then a strategy that reads it. */
  isOfStrategy?: boolean;
}

export const reading = (what: string, ...paths: (string | undefined)[]): FileUse[] =>
  paths.flatMap((path) => (path === undefined ? [] : { what, path }));

export const writing = (what: string, ...paths: (string | undefined)[]): FileUse[] =>
  reading(what, ...paths).map((use) => ({ ...use, isWritten: true }));

export const neededBy = (strategy: string, paths: string[]): FileUse[] =>
  paths.map((path) => ({ what: strategy, path, isOfStrategy: true }));

/** Two names of one file give the same text, through links and letter case too. */
function identityOf(path: string): string {
  const stats = existsSync(path) ? statSync(path, { bigint: true }) : undefined;
  return stats?.ino ? `${stats.dev}:${stats.ino}` : realPathOf(path);
}

/** Refuses a file that is written and has another use. */
export function checkApart(uses: FileUse[]): void {
  const written = new Map<string, FileUse>();
  const outputs = uses.filter((use) => use.isWritten);
  if (outputs.length === 0) return;
  for (const use of [...outputs, ...uses.filter((use) => !use.isWritten)]) {
    const identity = identityOf(use.path);
    const other = written.get(identity);
    if (other) {
      const clash = use.isOfStrategy
        ? `${other.what} would overwrite ${other.path}, which ${use.what} needs`
        : `${other.path} is named for two purposes: ${other.what} would replace ${use.what}`;
      throw new InputError(`${clash}. Give each its own file.`);
    }
    if (use.isWritten) written.set(identity, use);
  }
}

/** Also refuses a file that cannot be written, so that no work is done in vain. */
export function checkUses(uses: FileUse[]): void {
  for (const { what, path, isWritten } of uses) if (isWritten) checkWritable(what, path);
  checkApart(uses);
}
