import {
  answerLines,
  type Cell,
  cellText,
  type DataTable,
  type Document,
  EXAMPLES_TITLE,
  type Example,
  type Step,
} from './document.js';

const escaped = (text: string): string =>
  text
    .replace(/[\\`*_[\]|~#$]|^[-+=]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/\s*\n\s*/g, ' ');

export function tableMarkdown({ title, head, rows, textColumns }: DataTable): string {
  // A cell never starts a block, so a figure keeps its bare sign.
  const line = (cells: Cell[]): string =>
    `| ${cells.map((cell) => escaped(` ${cellText(cell)}`).trim()).join(' | ')} |`;
  const rule = `|${head.map((_, at) => (at < textColumns ? '---' : '--:')).join('|')}|`;
  return [...(title ? [`**${escaped(title)}**`, ''] : []), line(head), rule, ...rows.map(line)].join('\n');
}

/** Indented, because text could close a fence. */
const code = (text: string): string => text.replace(/^/gm, '    ');

const exampleBlocks = ({ lines, commands }: Example): string[] => [
  escaped(lines.join(' ')),
  code(commands.join('\n')),
];

const stepBlocks = ({ title, text, code: lines }: Step): string[] => [
  `**${escaped(title)}**`,
  escaped(text),
  code(lines.join('\n')),
];

export function documentMarkdown(document: Document, command: string): string {
  const { title, subtitle, tables, examples, facts, notes, verdict, margin, caveats } = document;
  const answer = answerLines({ ...document, verdict: margin ? `${verdict} ${margin}` : verdict });
  const blocks = [
    `# ${escaped(title)}`,
    escaped(subtitle),
    ...[...answer, ...caveats].map((line) => `**${escaped(line)}**`),
    ...tables.map(tableMarkdown),
    ...(examples?.length ? [`**${EXAMPLES_TITLE}**`, ...examples.flatMap(exampleBlocks)] : []),
    [...facts, ...notes].map((note) => `- ${escaped(note)}`).join('\n'),
    'To reproduce it:',
    code(command),
    ...(document.steps ?? []).flatMap(stepBlocks),
  ];
  return `${blocks.join('\n\n')}\n`;
}
