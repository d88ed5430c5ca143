// A result in words and tables, before it has a format. All its text is plain: each renderer escapes it.

import { describeRules } from '../engine/nearest-preset.js';
import type { Rules } from '../engine/rules.js';
import type { Envelope } from '../formats/results.js';
import { commandLine } from '../sim/command-line.js';
import { seedFlags } from '../sim/flags.js';
import type { Chart } from './charts/chart.js';
import { listed } from './figures.js';
import type { Row } from './rows.js';

export interface Figure {
  text: string;
  /** It follows in brackets, where there is room. */
  aside?: string;
  /** What a page sorts it by. */
  key?: number;
  /** For a heat map: from −1, the worst, to 1. */
  heat?: number;
}

export type Cell = string | Figure;

export const figureIn = (cell: Cell): Figure => (typeof cell === 'string' ? { text: cell } : cell);

export function cellText(cell: Cell): string {
  const { text, aside } = figureIn(cell);
  return aside ? `${text} (${aside})` : text;
}

export type Tag = [filter: string, choice: string];

export interface DataTable {
  title?: string;
  head: string[];
  rows: Cell[][];
  /** How many columns, from the left, are text. The rest are figures, aligned right. */
  textColumns: number;
  /** For a page, which keeps one column in view: how many columns name a row, and each row's name if not their cells. */
  names?: { title: string; rows?: string[]; columns: number };
  /** A page then sorts and filters it: by row, the choices that keep it. A row with none stays on top. */
  tags?: Tag[][];
  /** A page leaves it out, because its charts have the same figures. */
  isCharted?: boolean;
}

/** The variant that answers one of a sweep's questions. */
export interface Leader {
  /** Such as `Fairest`. */
  title: string;
  name: string;
  /** Its figure and its ties, as sentences. */
  figure: string;
}

/** Something to look at more closely, and the commands that do so. */
export interface Example {
  /** The first is its heading. */
  lines: string[];
  /** A terminal shows only the last. */
  commands: string[];
}

/** Something to do with the answer. */
export interface Step {
  title: string;
  text: string;
  /** Lines to copy. */
  code: string[];
}

export interface Document {
  title: string;
  /** The rules, the games and the seed. */
  subtitle: string;
  leaders?: Leader[];
  /** The answer, in a plain sentence or two. */
  verdict: string;
  /** The figures behind it, for formats in which no table follows at once. */
  margin?: string;
  /** The rest of the answer. */
  details: string[];
  /** What decided or clouds it. They stand with the verdict. */
  caveats: string[];
  /** A terminal shows only the first, or `brief` in its place. */
  tables: DataTable[];
  brief?: DataTable;
  /** What else is to be said of this run, under its table. */
  facts: string[];
  examples?: Example[];
  /** Definitions and methods, which a terminal leaves out. */
  notes: string[];
  /** A page ends with them, and a terminal leaves them out. */
  steps?: Step[];
}

/** How one kind of result is shown. */
export interface Presenter<Result> {
  document(result: Result): Omit<Document, 'details' | 'caveats' | 'facts'> & { facts?: string[] };
  rows(result: Result): Row[];
  /** The main one first. There are none if nothing was played. */
  charts(result: Result): Chart[];
  /** The arguments that reproduce the result, apart from those that every kind shares. */
  flags(result: Result): string[];
}

export const EXAMPLES_TITLE = 'An example of each';

export const answerLines = ({ leaders = [], verdict, details }: Document): string[] => [
  ...leaders.map(({ title, name, figure }) => `${title}: ${name}. ${figure}`),
  verdict,
  ...details,
];

type Ruled = { rules: Rules; tableSizes?: number[] } & Pick<Envelope, 'preset'>;

export const rulesText = ({ rules, preset, tableSizes }: Ruled): string =>
  tableSizes
    ? `${describeRules({ ...rules, players: 2 }, preset)}, for ${listed(tableSizes.map(String))} players`
    : describeRules(rules, preset);

/** For a command that must also reach the fault that stopped a run after `played` games. */
export const gamesToRepeat = (played: number, { stopped }: Envelope): string =>
  String(Math.max(played, (stopped?.game ?? -1) + 1));

export const commandOf = (flags: string[], { seed, onFault }: Envelope): string =>
  commandLine([...flags, ...seedFlags(seed), ...(onFault ? ['--on-fault', onFault] : [])]);
