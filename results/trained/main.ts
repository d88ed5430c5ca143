// Measures a trained player, saves the data, and rewrites the tables of its README.md. Name parts to run only those.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { TopLevelSpec } from 'vega-lite';
import { findName } from '../../src/engine/input/names.js';
import { renderChart } from '../../src/report/charts/render.js';
import type { Part } from './parts.js';

const [player, ...typed] = process.argv.slice(2);
const folder = `results/${player}`;
const parts: Record<string, () => Promise<Part>> = (await import(`../${player}/parts.js`)).PARTS;
const named = typed.map((name) => findName('part', name, Object.keys(parts)));

mkdirSync('training', { recursive: true });
for (const name of named.length > 0 ? named : Object.keys(parts)) {
  const { table, data, chart } = await parts[name]();
  const [head, ...rows] = table;
  const text = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  const page = readFileSync(`${folder}/README.md`, 'utf8');
  const place = new RegExp(`(?<=<!-- ${name} -->\n).*?(?=<!-- end -->)`, 's');
  writeFileSync(`${folder}/README.md`, page.replace(place, `\n${text}\n\n`));
  writeFileSync(`${folder}/${name}.json`, `${JSON.stringify(data, null, 2)}\n`);
  if (chart) writeFileSync(`${folder}/${name}.svg`, await renderChart(chart as TopLevelSpec));
  console.log(`${text}\n`);
}
