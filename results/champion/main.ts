// Measures the champion, saves the data, and rewrites the tables of README.md. Name parts to run only those.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { findName } from '../../src/input/names.js';
import { PARTS } from './parts.js';

const FOLDER = 'results/champion';
const named = process.argv.slice(2).map((name) => findName('part', name, Object.keys(PARTS)));

mkdirSync('training', { recursive: true });
for (const name of named.length > 0 ? named : Object.keys(PARTS)) {
  const { table, data } = await PARTS[name]();
  const [head, ...rows] = table;
  const text = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  const page = readFileSync(`${FOLDER}/README.md`, 'utf8');
  const place = new RegExp(`(?<=<!-- ${name} -->\n).*?(?=<!-- end -->)`, 's');
  writeFileSync(`${FOLDER}/README.md`, page.replace(place, `\n${text}\n\n`));
  writeFileSync(`${FOLDER}/${name}.json`, `${JSON.stringify(data, null, 2)}\n`);
  console.log(`${text}\n`);
}
