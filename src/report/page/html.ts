// A result as one page that needs no network: the answer in words, the picture that shows it, and then the rest.
import { createHash } from 'node:crypto';
import { variedOptions } from '../../experiments/sweep/effects.js';
import { isQuantile } from '../../experiments/variants/metrics.js';
import type { Result } from '../../formats/results.js';
import type { Chart } from '../charts/chart.js';
import { chartsOf } from '../charts/charts.js';
import { renderInline } from '../charts/render.js';
import { INTERACTIONS } from '../charts/sweep.js';
import type { Document, Example, Leader } from '../document.js';
import { count, plural } from '../figures.js';
import { commandFor, documentOf } from '../present.js';
import { commandHtml, each, escaped, textHtml } from './markup.js';
import { SORTER } from './sorter.js';
import { STYLE } from './style.js';
import { tableHtml } from './table.js';
import { VARIANTS_TITLE, variantsHtml } from './variants.js';

/** The table's filter finds the rest. */
const MOST_LEVEL = 30;
/** In letters. */
const LONG_VERDICT = 60;
/** A page with more parts links to them. */
const MOST_UNLINKED = 4;

const NO_INTERACTION =
  'On the measures above, these games show no option whose effect clearly depends on another.';

interface Part {
  title: string;
  html: string;
}

function leaderHtml({ title, name, figure, meaning, level, doubt }: Leader): string {
  const more =
    level.length > MOST_LEVEL
      ? `<li>and ${count(level.length - MOST_LEVEL)} more, which the table can pick out</li>`
      : '';
  const others =
    level.length === 0
      ? '<p class="aside">No other variant is level with it.</p>'
      : `<details${level.length === 1 ? ' open' : ''}><summary>Level with it: ${plural(level.length, 'variant')}</summary>
<ul>${each(level.slice(0, MOST_LEVEL), (other) => `<li>${textHtml(other)}</li>`)}${more}</ul></details>`;
  return `<div class="leader"><h2>${escaped(title)}</h2><p class="name">${textHtml(name)}</p>
<p>${escaped(figure)} <small>${escaped(meaning)}</small></p>${doubt ? `<p>${escaped(doubt)}</p>` : ''}${others}</div>`;
}

/** Of a long verdict, only the first clause is set large. */
function headlineHtml({ verdict, margin = '' }: Document): string {
  const [first, ...rest] = verdict.length > LONG_VERDICT ? verdict.split(/(?<=\D[.:;]) /) : [verdict];
  return `<p class="verdict"><strong>${textHtml(first)}</strong> ${[rest.join(' '), margin].filter(Boolean).map(textHtml).join('<br>\n')}</p>`;
}

const paragraphs = (lines: string[], name = 'detail'): string =>
  each(lines, (line) => `<p class="${name}">${textHtml(line)}</p>`);

const exampleHtml = ({ lines: [heading, ...details], commands }: Example): string =>
  `<p>${[`<b>${escaped(heading)}</b>`, ...details.map(escaped)].join('<br>')}</p>
<pre>${each(commands, commandHtml)}</pre>`;

async function figureHtml({ title, caption, spec }: Chart, tag: string): Promise<string> {
  return `<figure><figcaption><${tag}>${textHtml(title)}</${tag}><p>${escaped(caption)}</p></figcaption>
<div role="img" aria-label="${escaped(title)}"><div aria-hidden="true">${await renderInline(spec)}</div></div></figure>`;
}

async function gridHtml(charts: Chart[], tag: string): Promise<string> {
  const figures = await Promise.all(charts.map((chart) => figureHtml(chart, tag)));
  return figures.length > 0 ? `<div class="charts">${figures.join('\n')}</div>` : '';
}

/** The answer, the main picture, and the charts that have no section. Leaders take room, so the picture stands beside them. */
async function topHtml(document: Document, [main, ...others]: Chart[], links: string): Promise<string> {
  const { leaders = [], verdict, details, caveats } = document;
  const loose = others.filter(({ section }) => !section);
  if (leaders.length === 0) {
    return `<div class="answer">${headlineHtml(document)}${paragraphs(details)}${paragraphs(caveats, 'caveat')}</div>
${await gridHtml(main ? [main, ...loose] : [], 'h2')}${links}`;
  }
  return `<div class="top"><div>${each(leaders, leaderHtml)}${paragraphs([verdict])}${paragraphs(caveats, 'caveat')}</div>
${main ? await figureHtml(main, 'h2') : ''}
<div>${paragraphs(details)}${links}</div></div>
${await gridHtml(loose, 'h2')}`;
}

function sectionsOf(charts: Chart[], isLate: boolean): Promise<Part[]> {
  const sections = new Set(
    charts.flatMap(({ section }) => (section && Boolean(section.isLate) === isLate ? section : [])),
  );
  return Promise.all(
    [...sections].map(async (one) => ({
      title: one.title,
      html: await gridHtml(
        charts.filter(({ section }) => section === one),
        'h3',
      ),
    })),
  );
}

function tableParts(result: Result, { tables }: Document, charts: Chart[]): Part[] {
  if (result.kind !== 'sweep')
    return tables.flatMap((table) =>
      table.rows.length > 0 ? { title: table.title ?? 'Results', html: tableHtml(table) } : [],
    );
  const hasNone =
    charts.length > 0 &&
    !result.metrics.every(isQuantile) &&
    variedOptions(result).length > 1 &&
    charts.every(({ section }) => section !== INTERACTIONS);
  return [
    ...(hasNone ? [{ title: INTERACTIONS.title, html: `<p>${NO_INTERACTION}</p>` }] : []),
    { title: VARIANTS_TITLE, html: variantsHtml(result) },
  ];
}

export async function htmlText(result: Result): Promise<string> {
  const document = documentOf(result);
  const { title, subtitle, examples, notes } = document;
  const charts = chartsOf(result);
  const others = charts.slice(1);
  const parts: Part[] = [
    ...(await sectionsOf(others, false)),
    ...tableParts(result, document, charts),
    ...(await sectionsOf(others, true)),
    ...(examples ? [{ title: examples.title, html: each(examples.list, exampleHtml) }] : []),
    { title: 'Notes', html: `<ul class="notes">${each(notes, (note) => `<li>${escaped(note)}</li>`)}</ul>` },
    { title: 'To reproduce it', html: `<pre>${commandHtml(commandFor(result))}</pre>` },
  ];
  const links = each(parts.slice(0, -1), (part, at) => `<a href="#part-${at}">${escaped(part.title)}</a>`);
  const script = result.kind === 'sweep' ? SORTER : '';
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
${await topHtml(document, charts, parts.length > MOST_UNLINKED ? `<nav aria-label="On this page">${links}</nav>` : '')}
${each(parts, (part, at) => `<h2 id="part-${at}">${escaped(part.title)}</h2>\n${part.html}`)}
</main>
</body>
</html>
`;
}
