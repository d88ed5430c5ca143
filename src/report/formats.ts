import { extname } from 'node:path';
import { InputError } from '../engine/input/errors.js';
import type { Result } from '../formats/results.js';

const onOneLine = (list: string): string => `[${list.slice(1, -1).trim().replace(/\s+/g, ' ')}]`;

/** Indented, but with each list of numbers on one line. */
export const jsonText = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(/\[\n[-\d\s.,e+]+\]/g, onOneLine)}\n`;

async function csvText(result: Result): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  const { rowsOf } = await import('./present.js');
  const rows = rowsOf(result);
  const columns = [
    ...new Set(rows.flatMap((row) => Object.keys(row).filter((key) => row[key] !== undefined))),
  ];
  // Numbers are cast apart from text, so that a negative one is not escaped as a formula.
  const number = (value: number): { value: string; escape_formulas: boolean } => ({
    value: String(value),
    escape_formulas: false,
  });
  return stringify(rows, { header: true, columns, escape_formulas: true, cast: { boolean: String, number } });
}

async function markdownText(result: Result): Promise<string> {
  const { commandFor, documentOf } = await import('./present.js');
  return (await import('./markdown.js')).documentMarkdown(documentOf(result), commandFor(result));
}

export type Format = (result: Result) => string | Promise<string>;

const withStamp =
  (name: string, format: Format): Format =>
  async (result) =>
    (await import('../host/files/stamp.js')).stamped(await format(result), {
      kind: `${result.kind}.${name}`,
      isWhole: !result.partial,
    });

/** Each loads its own code, so that a run starts without it. */
export const FORMATS = {
  json: jsonText,
  csv: csvText,
  md: withStamp('md', markdownText),
  html: withStamp('html', async (result) => (await import('./page/html.js')).htmlText(result)),
  svg: withStamp('svg', async (result) => (await import('./svg.js')).svgText(result)),
} satisfies Record<string, Format>;

export type ReportFormat = keyof typeof FORMATS;

export const FORMAT_NAMES = `.${Object.keys(FORMATS).join(', .')}`;

/** The format that a file's extension names. */
export function formatNameOf(path: string): ReportFormat {
  const name = extname(path)
    .slice(1)
    .toLowerCase()
    .replace(/^markdown$/, 'md')
    .replace(/^htm$/, 'html');
  if (!Object.hasOwn(FORMATS, name))
    throw new InputError(`cannot tell the format of ${path}: its name must end in one of ${FORMAT_NAMES}.`);
  return name as ReportFormat;
}

export const formatOf = (path: string): Format => FORMATS[formatNameOf(path)];
