// Notes the files that strategies open on one thread, so that a result can answer for them.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MEGABYTE } from '../../formats/text.js';
import type { Reads } from '../../sim/batch.js';
import { digestOf } from './hash.js';
import { isUsersFile } from './imports.js';

/** Hashing a larger file would outlast a move's time. */
const MAX_WATCHED_BYTES = 256 * MEGABYTE;

type Access = [path: unknown, isWritten: boolean];

const opening = (path: unknown, flags: unknown): Access => [
  path,
  typeof flags === 'number' ? (flags & 3) !== 0 : typeof flags === 'string' && /[wa]/.test(flags),
];

/** By function of `node:fs`, from a call's first two arguments. Each has three forms, and streams go through `open`. */
export const ACCESSES: Record<string, (first: unknown, second: unknown) => Access> = {
  readFile: (path) => [path, false],
  open: opening,
  writeFile: (path) => [path, true],
  appendFile: (path) => [path, true],
  rename: (_, path) => [path, true],
};

function pathOf(given: unknown): string | undefined {
  if (given instanceof URL) return given.protocol === 'file:' ? fileURLToPath(given) : undefined;
  return typeof given === 'string' ? resolve(given) : undefined;
}

export class FileWatch {
  private reads: Reads = {};
  private readonly written = new Set<string>();
  private readonly digests = new Map<string, { stamp: string; digest: string | undefined }>();
  private isNoting = false;

  note(given: unknown, isWritten = false): void {
    const path = pathOf(given);
    if (this.isNoting || !path || !isUsersFile(path)) return;
    if (isWritten) this.written.add(path);
    // Hashing opens the file too.
    this.isNoting = true;
    try {
      const digest = this.written.has(path) ? null : this.digestNow(path);
      if (digest !== undefined) this.reads[path] = digest;
    } catch {
      // The strategy's own call meets the same error.
    } finally {
      this.isNoting = false;
    }
  }

  get paths(): string[] {
    return Object.keys(this.reads);
  }

  /** Those since the last call. */
  take(): Reads | undefined {
    const { reads } = this;
    this.reads = {};
    return Object.keys(reads).length > 0 ? reads : undefined;
  }

  private digestNow(path: string): string | undefined {
    const { ino, size, ctimeNs } = statSync(path, { bigint: true });
    if (size > MAX_WATCHED_BYTES) return undefined;
    const stamp = `${ino} ${size} ${ctimeNs}`;
    if (this.digests.get(path)?.stamp !== stamp) this.digests.set(path, { stamp, digest: digestOf(path) });
    return this.digests.get(path)?.digest;
  }
}
