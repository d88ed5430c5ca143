// A result in words and tables, before it has a format. All its text is plain: each renderer escapes it.
import { quote } from 'shlex';
import { describeRules, type Rules } from '../engine/rules.js';
import type { Envelope } from '../formats/results.js';
import { seedFlags } from '../sim/flags.js';

export interface DataTable {
  title?: string;
  head: string[];
  rows: string[][];
  /** How many columns, from the left, are text. The rest are figures, aligned right. */
  textColumns: number;
}

/** Something to look at more closely, and the commands that do so. */
export interface Example {
  /** The first is its heading. */
  lines: string[];
  commands: string[];
}

export interface Document {
  title: string;
  /** The rules, the games and the seed. */
  subtitle: string;
  tables: DataTable[];
  examples?: { title: string; list: Example[] };
  notes: string[];
  /** The answer, in a plain sentence or two. */
  verdict: string;
  /** What decided or clouds it. They stand with the verdict. */
  caveats: string[];
}

/** One observation of a tidy CSV. */
export type Row = Record<string, string | number | boolean | null | undefined>;

/** How one kind of result is shown. */
export interface Presenter<Result> {
  document(result: Result): Omit<Document, 'caveats'>;
  rows(result: Result): Row[];
  /** The arguments that reproduce the result, apart from those that every kind shares. */
  flags(result: Result): string[];
}

export const rulesText = ({ rules, preset }: { rules: Rules } & Pick<Envelope, 'preset'>): string =>
  describeRules(rules, preset);

/** For a command that must also reach the fault that stopped a run after `played` games. */
export const gamesToRepeat = (played: number, { stopped }: Envelope): string =>
  String(Math.max(played, (stopped?.game ?? -1) + 1));

/** To zsh, a bare word that starts with `=` names a program. */
const shellWord = (word: string): string => quote(word).replace(/^=.*/, "'$&'");

export const commandLine = (words: string[]): string => ['prsi-sim', ...words].map(shellWord).join(' ');

export const commandOf = (flags: string[], { seed, onFault }: Envelope): string =>
  commandLine([...flags, ...seedFlags(seed), ...(onFault ? ['--on-fault', onFault] : [])]);
