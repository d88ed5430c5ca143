import CliTable from 'cli-table3';
import colours from 'picocolors';
import { wrappedTo } from './charts/text.js';
import {
  answerLines,
  cellText,
  type DataTable,
  type Document,
  EXAMPLES_TITLE,
  type Example,
  figureIn,
} from './document.js';
import { sum } from './figures.js';
import { printable } from './printable.js';

/** The library's time grows with the square of the rows, so a longer table is drawn in parts. */
const PART_ROWS = 50;
/** Where no terminal tells its own. */
const USUAL_WIDTH = 100;
/** Columns of figures, such as a count, its rate and the rate's interval. */
const MOST_KEPT_TOGETHER = 3;
const WORDS = /(?<= )/;
/** Also those of a name such as `aceCounter`. */
const PARTS = /(?<= )|(?<=[a-z])(?=[A-Z])/;

function linesOf(
  { head, rows, textColumns }: DataTable,
  widths?: (number | null)[],
  wordWrap = false,
): string[] {
  const table = new CliTable({
    head: head.map(printable),
    colAligns: head.map((_, at) => (at < textColumns ? 'left' : 'right')),
    // Left to itself, it writes colour codes into pipes.
    style: { head: [], border: [], compact: true },
    ...(widths && { colWidths: widths, wordWrap }),
  });
  for (const row of rows) table.push(row.map(cellText).map(printable));
  return String(table).split('\n');
}

function linesInParts(table: DataTable): string[] {
  const parts = Array.from({ length: Math.ceil(table.rows.length / PART_ROWS) }, (_, at) => ({
    ...table,
    rows: table.rows.slice(at * PART_ROWS, (at + 1) * PART_ROWS),
  }));
  const borders = parts.map((part) => linesOf(part)[0].slice(1, -1).split('┬'));
  const widths = table.head.map((_, at) => widest(borders.map((border) => border[at])));
  return parts.flatMap((part, at) => {
    const lines = linesOf(part, widths);
    const body = 1 + lines.findIndex((line) => line.startsWith('├'));
    return lines.slice(at === 0 ? 0 : body, at === parts.length - 1 ? undefined : -1);
  });
}

/** Text wraps to the `widths`, if there are any. */
export function tableText(table: DataTable, widths?: (number | null)[]): string {
  const lines = widths || table.rows.length <= PART_ROWS ? linesOf(table, widths, true) : linesInParts(table);
  return [...(table.title ? [printable(table.title)] : []), ...lines].join('\n');
}

const widest = (texts: string[]): number => texts.reduce((most, text) => Math.max(most, text.length), 0);
const cellsIn = ({ rows }: DataTable, column: number): string[] => rows.map((row) => cellText(row[column]));
const widthOf = (table: DataTable): number =>
  1 + sum(table.head.map((title, at) => 3 + widest([...title.split('\n'), ...cellsIn(table, at)])));

/** Each heading on as many lines as make it no wider than its cells, broken at the `places`. */
function withTallHead(table: DataTable, places: RegExp): DataTable {
  const head = table.head.map((title, at) => {
    const words = title.split(places);
    const room = widest([...words.map((word) => word.trim()), ...cellsIn(table, at)]);
    return wrappedTo(words, (line) => line.length <= room).join('\n');
  });
  return { ...table, head };
}

/** It gives up as little as it must. If nothing is narrow enough, half of its figures go on below. */
function fitted(table: DataTable, width: number): DataTable[] {
  const bare = { ...table, rows: table.rows.map((row) => row.map((cell) => figureIn(cell).text)) };
  const forms = [table, withTallHead(table, WORDS), withTallHead(bare, WORDS), withTallHead(bare, PARTS)];
  const narrow = forms.find((form) => widthOf(form) <= width) ?? forms[forms.length - 1];
  const { head, rows, textColumns } = table;
  const figures = head.length - textColumns;
  if (widthOf(narrow) <= width || figures <= MOST_KEPT_TOGETHER) return [narrow];
  const middle = textColumns + Math.ceil(figures / 2);
  return [true, false].flatMap((isFirst) => {
    const isKept = (_: unknown, at: number): boolean => at < textColumns || at < middle === isFirst;
    return fitted(
      { head: head.filter(isKept), rows: rows.map((row) => row.filter(isKept)), textColumns },
      width,
    );
  });
}

const exampleLines = ({ lines: [heading, ...details], commands }: Example): string[] => [
  `- ${heading} ${details.join(' ')}`,
  `    ${commands.at(-1)}`,
];

export function documentText(
  document: Document,
  hasColour: boolean,
  width = process.stdout.columns || USUAL_WIDTH,
): string {
  const { title, subtitle, tables, brief = tables[0], facts, examples = [], caveats } = document;
  const { bold } = colours.createColors(hasColour);
  const [first, ...rest] = answerLines(document).map(printable);
  const blocks = [
    [printable(`${title} (${subtitle})`)],
    [bold(first), ...rest, ...caveats.map(printable).map(bold)],
    [
      ...(brief?.rows.length ? fitted(brief, width) : []).map((table) => tableText(table)),
      ...facts.map(printable),
    ],
    examples.length > 0 ? [EXAMPLES_TITLE, ...examples.flatMap(exampleLines).map(printable)] : [],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}
