import CliTable from 'cli-table3';
import colours from 'picocolors';
import { answerLines, type DataTable, type Document, type Example } from './document.js';
import { printable } from './printable.js';

/** The library's time grows with the square of the rows, so a longer table is drawn in parts. */
const PART_ROWS = 50;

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
  for (const row of rows) table.push(row.map(printable));
  return String(table).split('\n');
}

function linesInParts(table: DataTable): string[] {
  const parts = Array.from({ length: Math.ceil(table.rows.length / PART_ROWS) }, (_, at) => ({
    ...table,
    rows: table.rows.slice(at * PART_ROWS, (at + 1) * PART_ROWS),
  }));
  const borders = parts.map((part) => linesOf(part)[0].slice(1, -1).split('┬'));
  const widths = table.head.map((_, at) => Math.max(...borders.map((border) => border[at].length)));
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

const exampleLines = ({ lines: [heading, ...details], commands }: Example): string[] => [
  `- ${heading}`,
  ...[...details, ...commands].map((line) => `    ${line}`),
];

export function documentText(document: Document, hasColour: boolean): string {
  const { title, subtitle, tables, examples, notes, verdict, caveats } = document;
  const { bold } = colours.createColors(hasColour);
  const lines = [
    printable(`${title} (${subtitle})`),
    '',
    ...answerLines(document).map((line) => (line === verdict ? bold(printable(line)) : printable(line))),
    ...caveats.map((line) => bold(printable(line))),
    '',
    ...tables.map((table) => tableText(table)),
    ...notes.map(printable),
    ...(examples ? ['', examples.title, ...examples.list.flatMap(exampleLines)].map(printable) : []),
  ];
  return `${lines.join('\n')}\n`;
}
