// A result as one page that needs no network and runs no script.

import type { Result } from '../formats/results.js';
import type { Chart } from './charts/chart.js';
import { chartsOf } from './charts/charts.js';
import { renderChart } from './charts/render.js';
import type { DataTable, Example } from './document.js';
import { count } from './figures.js';
import { commandFor, documentOf } from './present.js';
import { printable } from './printable.js';

/** A longer table starts folded, so that what follows it can be found. */
const MOST_OPEN_ROWS = 30;

const STYLE = `
body { margin: 0 auto; padding: 1.5rem 0.75rem 3rem; max-width: 56rem; color: #222; background: white;
  font: 1rem/1.5 system-ui, Helvetica, Arial, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.5rem; line-height: 1.25; }
h2 { margin: 2rem 0 0.5rem; font-size: 1.1rem; }
header p, figcaption p { margin: 0.25rem 0; color: #555; font-size: 0.875rem; }
.verdict { margin: 1.25rem 0; padding: 0.75rem 1rem; border-left: 4px solid #0072b2; background: #eef6fb;
  font-size: 1.1rem; font-weight: 600; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(22rem, 100%), 1fr)); gap: 0 2.5rem; }
figure { margin: 0; break-inside: avoid; }
figure h2 { margin: 1.25rem 0 0; }
svg { display: block; width: 100%; max-width: 27rem; height: auto; }
.scroll { overflow-x: auto; }
summary { cursor: pointer; }
table { border-collapse: collapse; font-size: 0.875rem; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: 0.3rem 0.5rem; border-bottom: 1px solid #ddd; text-align: right; }
th { border-color: #888; vertical-align: bottom; }
td { white-space: nowrap; }
.text { text-align: left; }
.long { min-width: 7rem; white-space: normal; overflow-wrap: anywhere; }
.flag { white-space: nowrap; }
ul { padding-left: 1.25rem; }
pre { padding: 0.75rem; background: #f4f4f4; font-size: 0.875rem; white-space: pre-wrap; }
`;

const escaped = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** A line may not break after the dashes of a flag. */
const withFlags = (text: string): string =>
  escaped(text).replace(/(?<= )--[a-z\d-]{1,20}(?= )/g, '<span class="flag">$&</span>');

function tableHtml({ title = 'Results', head, rows, textColumns }: DataTable): string {
  const textClass = (cell: string): string => ` class="text${cell.length > 16 ? ' long' : ''}"`;
  const line = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell, at) => `<${tag}${at < textColumns ? textClass(cell) : ''}>${escaped(cell)}</${tag}>`).join('')}</tr>`;
  const table = `<div class="scroll" tabindex="0"><table><thead>${line('th', head)}</thead><tbody>
${rows.map((row) => line('td', row)).join('\n')}
</tbody></table></div>`;
  const folded = `<details><summary>Show the ${count(rows.length)} rows</summary>${table}</details>`;
  return `<h2>${escaped(title)}</h2>\n${rows.length > MOST_OPEN_ROWS ? folded : table}`;
}

const exampleHtml = ({ lines: [heading, ...details], commands }: Example): string =>
  `<p>${[`<b>${escaped(heading)}</b>`, ...details.map(escaped)].join('<br>')}</p>
<pre>${commands.map(withFlags).join('\n')}</pre>`;

async function figureHtml({ title, caption, spec }: Chart): Promise<string> {
  return `<figure><figcaption><h2>${escaped(title)}</h2><p>${escaped(caption)}</p></figcaption>
<div role="img" aria-label="${escaped(title)}">${await renderChart(spec)}</div></figure>`;
}

export async function htmlText(result: Result): Promise<string> {
  const { title, subtitle, verdict, caveats, tables, examples, notes } = documentOf(result);
  const figures = await Promise.all(chartsOf(result).map(figureHtml));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escaped(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<header><h1>${escaped(title)}</h1><p>${escaped(subtitle)}</p></header>
<main>
<p class="verdict">${[verdict, ...caveats].map(withFlags).join('<br>\n')}</p>
<div class="charts">${figures.join('\n')}</div>
${tables
  .filter(({ rows }) => rows.length > 0)
  .map(tableHtml)
  .join('\n')}
${examples ? `<h2>${escaped(examples.title)}</h2>\n${examples.list.map(exampleHtml).join('\n')}` : ''}
<h2>Notes</h2>
<ul>${notes.map((note) => `<li>${escaped(note)}</li>`).join('\n')}</ul>
<h2>To reproduce it</h2>
<pre>${withFlags(commandFor(result))}</pre>
</main>
</body>
</html>
`;
}
