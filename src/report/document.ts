// A result in words and tables, before it has a format. All its text is plain: each renderer escapes it.
import { quote } from 'shlex';
import type { Envelope } from '../formats/results.js';

export interface DataTable {
  title?: string;
  head: string[];
  rows: string[][];
  /** How many columns, from the left, are text. The rest are figures, aligned right. */
  textColumns: number;
}

export interface Document {
  title: string;
  /** The rules, the games and the seed. */
  subtitle: string;
  tables: DataTable[];
  notes: string[];
  /** The answer, in a plain sentence or two. */
  verdict: string;
}

/** One observation of a tidy CSV. */
export type Row = Record<string, string | number | boolean | null | undefined>;

/** How one kind of result is shown. */
export interface Presenter<Result> {
  document(result: Result): Document;
  rows(result: Result): Row[];
  /** The arguments that reproduce the result, apart from those that every kind shares. */
  flags(result: Result): string[];
}

/** To zsh, a bare word that starts with `=` names a program. */
const shellWord = (word: string): string => quote(word).replace(/^=.*/, "'$&'");

export function commandOf(flags: string[], { seed, onFault }: Envelope): string {
  return ['prsi-sim', ...flags, '--seed', seed, ...(onFault ? ['--on-fault', onFault] : [])]
    .map(shellWord)
    .join(' ');
}
