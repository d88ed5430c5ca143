import CliTable from 'cli-table3';
import colours from 'picocolors';
import { answerLines, type DataTable, type Document, type Example } from './document.js';
import { printable } from './printable.js';

export function tableText({ title, head, rows, textColumns }: DataTable, widths?: (number | null)[]): string {
  const table = new CliTable({
    head: head.map(printable),
    colAligns: head.map((_, at) => (at < textColumns ? 'left' : 'right')),
    // Left to itself, it writes colour codes into pipes.
    style: { head: [], border: [], compact: true },
    ...(widths && { colWidths: widths, wordWrap: true }),
  });
  // Its time grows with the square of the rows, so those of one line each go in as one tall row.
  const column = (at: number): string => rows.map((row) => (row[at] ?? '').replaceAll('\n', ' ')).join('\n');
  for (const row of widths || rows.length === 0 ? rows : [head.map((_, at) => column(at))])
    table.push(row.map(printable));
  return title ? `${printable(title)}\n${table}` : `${table}`;
}

const exampleLines = ({ lines: [heading, ...details], commands }: Example): string[] => [
  `- ${heading}`,
  ...[...details, ...commands].map((line) => `    ${line}`),
];

export function documentText(document: Document, hasColour: boolean): string {
  const { title, subtitle, tables, examples, notes, caveats } = document;
  const bold = (text: string): string => colours.createColors(hasColour).bold(text);
  const lines = [
    bold(printable(title)),
    printable(subtitle),
    ...tables.map((table) => tableText(table)),
    ...(examples ? [examples.title, ...examples.list.flatMap(exampleLines), ''].map(printable) : []),
    ...notes.map(printable),
  ];
  return `${lines.join('\n')}\n\n${[...answerLines(document), ...caveats].map((line) => bold(printable(line))).join('\n')}\n`;
}
