// A result in words and tables, before it has a format. All its text is plain: each renderer escapes it.

import { describeRules, type Rules } from '../engine/rules.js';
import type { Envelope } from '../formats/results.js';
import { commandLine } from '../sim/command-line.js';
import { seedFlags } from '../sim/flags.js';
import { count } from './figures.js';

export interface DataTable {
  title?: string;
  head: string[];
  rows: string[][];
  /** How many columns, from the left, are text. The rest are figures, aligned right. */
  textColumns: number;
  /** For a page, which keeps one column in view: each row's name, and how many of the columns that stands for. */
  names?: { title: string; rows: string[]; columns: number };
}

/** The variant that answers one of a sweep's questions. */
export interface Leader {
  /** Such as `Fairest`. */
  title: string;
  name: string;
  /** Its figure, and what that measures, as sentences. */
  figure: string;
  meaning: string;
  /** The names of those that cannot be told from it, best first. */
  level: string[];
  /** A sentence, if so many are level that it hardly stands out. */
  doubt?: string;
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
  leaders?: Leader[];
  /** The answer, in a plain sentence or two. */
  verdict: string;
  /** The figures behind it, for formats in which it comes before the tables. */
  margin?: string;
  /** The rest of the answer. */
  details: string[];
  /** What decided or clouds it. They stand with the verdict. */
  caveats: string[];
}

/** One observation of a tidy CSV. */
export type Row = Record<string, string | number | boolean | null | undefined>;

/** How one kind of result is shown. */
export interface Presenter<Result> {
  document(result: Result): Omit<Document, 'details' | 'caveats'>;
  rows(result: Result): Row[];
  /** Columns that the first release lacked. They come last, so that its own keep their places. */
  addedColumns?: string[];
  /** The arguments that reproduce the result, apart from those that every kind shares. */
  flags(result: Result): string[];
}

const MOST_NAMED = 4;

function leaderLines({ title, name, figure, level, doubt }: Leader): string[] {
  const more =
    level.length > MOST_NAMED ? `; and ${count(level.length - MOST_NAMED)} more, listed in a table` : '';
  const others = `Level with it: ${level.slice(0, MOST_NAMED).join('; ')}${more}.`;
  return [
    `${title}: ${name}. ${figure}${doubt ? ` ${doubt}` : ''}`,
    ...(level.length > 0 ? [`  ${others}`] : []),
  ];
}

export const hasUnnamedLevel = (leaders: Leader[]): boolean =>
  leaders.some(({ level }) => level.length > MOST_NAMED);

export const answerLines = ({ leaders = [], verdict, details }: Document): string[] => [
  ...leaders.flatMap(leaderLines),
  verdict,
  ...details,
];

export const rulesText = ({ rules, preset }: { rules: Rules } & Pick<Envelope, 'preset'>): string =>
  describeRules(rules, preset);

/** For a command that must also reach the fault that stopped a run after `played` games. */
export const gamesToRepeat = (played: number, { stopped }: Envelope): string =>
  String(Math.max(played, (stopped?.game ?? -1) + 1));

export const commandOf = (flags: string[], { seed, onFault }: Envelope): string =>
  commandLine([...flags, ...seedFlags(seed), ...(onFault ? ['--on-fault', onFault] : [])]);
