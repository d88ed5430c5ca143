// Earlier versions hashed a strategy's files in other ways, and no stored hash says which.
import { textOf } from './text.js';

/** Whether a stored hash is of a strategy as it is now. */
export type Likeness = 'same' | 'changed' | 'unknown';

export interface HashedFile {
  digest: string;
  bytes: Uint8Array;
  /** The files that it imports by a relative path, if it is a script. */
  relative?: string[];
}

const RELATIVE_IMPORT = /\b(from|import|require)[\s(]*['"`]\.\.?[/'"`]/g;

/** `files` are in the order in which they are found. `sha256` hashes bytes, and `hashOver` digests. */
export function likenessTo(
  stored: (string | undefined)[],
  files: HashedFile[],
  sha256: (bytes: Uint8Array) => string,
  hashOver: (digests: string[]) => string,
): Likeness {
  const scripts = files.filter(({ relative }) => relative);
  // Line ends counted in all but scripts.
  const verbatim = files.map((file) => (scripts.includes(file) ? file.digest : sha256(file.bytes)));
  // The first release left out the last files, and so did the checkpoints of 0.1.0.
  const hashes = [files.map(({ digest }) => digest), verbatim].flatMap((digests) =>
    [...digests.keys(), digests.length].flatMap((at) => {
      const [first, rest] = [digests.slice(0, at), digests.slice(at).sort()];
      return [hashOver(first), hashOver([...first, ...rest])];
    }),
  );
  if (hashes.some((hash) => stored.includes(hash))) return 'same';
  // They also covered a file whose import stands in a comment or a string.
  const mentionsMore = ({ bytes, relative = [] }: HashedFile): boolean =>
    (textOf(bytes).match(RELATIVE_IMPORT) ?? []).length > relative.length;
  return scripts.some(mentionsMore) ? 'unknown' : 'changed';
}
