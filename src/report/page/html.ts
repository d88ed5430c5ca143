// A result as one page that needs no network: the answer in words, the picture that shows it, and then the rest.
import { createHash } from 'node:crypto';
import type { Result } from '../../formats/results.js';
import type { Chart } from '../charts/chart.js';
import { renderInline } from '../charts/render.js';
import { type Document, EXAMPLES_TITLE, type Example, type Leader, type Step } from '../document.js';
import { chartsOf, commandFor, documentOf } from '../present.js';
import { commandHtml, each, escaped, textHtml } from './markup.js';
import { SORTER } from './sorter.js';
import { STYLE } from './style.js';
import { tableHtml } from './table.js';

/** In letters. */
const LONG_VERDICT = 60;

const leaderHtml = ({ title, name, figure }: Leader): string =>
  `<div class="leader"><h2>${escaped(title)}</h2><p class="name">${textHtml(name)}</p><p>${escaped(figure)}</p></div>`;

/** Of a long verdict, only the first sentence is the headline, and smaller if that too is long. */
function headlineHtml({ verdict, margin = '' }: Document): string {
  const [first, ...rest] = verdict.length > LONG_VERDICT ? verdict.split(/(?<=\.) |\n/) : [verdict];
  return `<p class="verdict"><strong${first.length > 1.5 * LONG_VERDICT ? ' class="wordy"' : ''}>${textHtml(first)}</strong> ${[rest.join(' '), margin].filter(Boolean).map(textHtml).join('<br>\n')}</p>`;
}

const paragraphs = (lines: string[], name = 'detail'): string =>
  each(lines, (line) => `<p class="${name}">${textHtml(line)}</p>`);

const exampleHtml = ({ lines: [heading, ...details], commands }: Example): string =>
  `<p>${[`<b>${escaped(heading)}</b>`, ...details.map(escaped)].join('<br>')}</p>
<pre>${each(commands, commandHtml)}</pre>`;

async function figureHtml({ title, caption, spec }: Chart): Promise<string> {
  return `<figure><figcaption><h2>${textHtml(title)}</h2><p>${escaped(caption)}</p></figcaption>
<div role="img" aria-label="${escaped(title)}"><div aria-hidden="true">${await renderInline(spec)}</div></div></figure>`;
}

function answerHtml(document: Document): string {
  const { leaders = [], verdict, details, caveats } = document;
  const first =
    leaders.length > 0 ? each(leaders, leaderHtml) + paragraphs([verdict]) : headlineHtml(document);
  return first + paragraphs(details) + paragraphs(caveats, 'caveat');
}

const section = (title: string, html: string): string => html && `<h2>${escaped(title)}</h2>\n${html}`;

const stepHtml = ({ title, text, code }: Step): string =>
  section(title, `<p>${textHtml(text)}</p>\n<pre>${each(code, commandHtml)}</pre>`);

export async function htmlText(result: Result): Promise<string> {
  const document = documentOf(result);
  const { title, subtitle, examples = [], facts, notes, steps = [] } = document;
  const [main = '', ...others] = await Promise.all(chartsOf(result).map(figureHtml));
  const tables = document.tables.filter(({ rows, isCharted }) => rows.length > 0 && !isCharted);
  const [first = '', ...further] = tables.map((table) => section(table.title ?? 'Results', tableHtml(table)));
  const script = tables.some(({ tags }) => tags) ? SORTER : '';
  const allowed = script && `; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${allowed}">
<title>${escaped(title)}</title>
<style>${STYLE}</style>${script && `\n<script type="text/javascript">${script}</script>`}
</head>
<body>
<header><h1>${textHtml(title)}</h1><p>${escaped(subtitle)}</p></header>
<main>
<div class="top"><div>${answerHtml(document)}</div>${main}</div>
${first}
${paragraphs(facts, 'fact')}
<div class="charts">${others.join('\n')}</div>
${further.join('\n')}
${section(EXAMPLES_TITLE, each(examples, exampleHtml))}
${section(
  'Notes',
  each(notes, (note) => `<p class="fact">${escaped(note)}</p>`),
)}
${section('To reproduce it', `<pre>${commandHtml(commandFor(result))}</pre>`)}
${each(steps, stepHtml)}
</main>
</body>
</html>
`;
}
