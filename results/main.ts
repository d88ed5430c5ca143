// Plays the studies that are named, or all, and writes their pages. With --pages it uses the saved data.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { split } from 'shlex';
import type { TopLevelSpec } from 'vega-lite';
import type { Result } from '../src/formats/results.js';
import { renderChart } from '../src/report/charts/render.js';
import { tableMarkdown } from '../src/report/markdown.js';
import { commandFor } from '../src/report/present.js';
import type { Study } from './study.js';

process.chdir(fileURLToPath(new URL('../../', import.meta.url)));

async function write(name: string, isPlaying: boolean): Promise<void> {
  const study: Study<Result> = (await import(`./${name}/study.js`)).default;
  const results: Record<string, Result> = {};
  for (const [run, line] of Object.entries(study.runs)) {
    const file = `results/${name}/${run}.json`;
    if (isPlaying) {
      console.error(`${name}: prsi-sim ${line}`);
      const words = ['dist/src/cli/main.js', ...split(line), '--seed', name, '--out', file];
      execFileSync(process.execPath, words, { stdio: ['ignore', 'ignore', 'inherit'] });
    }
    results[run] = JSON.parse(readFileSync(file, 'utf8'));
  }
  const { method, findings, chart, tables } = study.page(results);
  const blocks = [
    `# ${study.title}`,
    findings.map((finding) => `- ${finding}`).join('\n'),
    `![${study.title}](chart.svg)`,
    `${method} Brackets and bars are 95% intervals.`,
    ...tables.map(tableMarkdown),
    '## Data and commands',
    Object.keys(results)
      .map((run) => `[${run}.json](${run}.json)`)
      .join(', '),
    `\`npm run studies -- ${name}\` writes this page from these commands:`,
    ['```sh', ...Object.values(results).map(commandFor), '```'].join('\n'),
  ];
  writeFileSync(`results/${name}/README.md`, `${blocks.join('\n\n')}\n`);
  writeFileSync(`results/${name}/chart.svg`, await renderChart(chart as TopLevelSpec));
}

const { values, positionals } = parseArgs({
  options: { pages: { type: 'boolean' } },
  allowPositionals: true,
});
const known = readdirSync('results').filter((name) => existsSync(`results/${name}/study.ts`));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`No study ${unknown}. All: ${known.join(', ')}.`);
  process.exit(2);
}
for (const name of positionals.length > 0 ? positionals : known) await write(name, !values.pages);
