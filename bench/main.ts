import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { didYouMean } from '../src/engine/input/names.js';
import type { Figure, Section } from './section.js';

const SECTIONS = new URL('./sections/', import.meta.url);

const rounded = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

function line({ name, value, unit, baseline, withoutKernel, target }: Figure): string {
  const ratio = `${rounded(value / baseline.value)} × ${baseline.name} (${rounded(baseline.value)})`;
  const plain = withoutKernel
    ? `; ${rounded(value / withoutKernel)} × --no-kernel (${rounded(withoutKernel)})`
    : '';
  const figure = `${name.padEnd(24)}${rounded(value).padStart(11)} ${unit.padEnd(11)}`;
  return `  ${figure}${ratio}${target ? `, target ${target}` : ''}${plain}`;
}

const known = readdirSync(SECTIONS)
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.replace(/\.js$/, ''));
const named = process.argv.slice(2);
const unknown = named.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`No section ${unknown}.${didYouMean(unknown, known)} All: ${known.join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of named.length > 0 ? named : known) {
  const section: Section = (await import(new URL(`${name}.js`, SECTIONS).href)).default;
  if (section.isOptIn && named.length === 0) continue;
  console.log(`\n${name}: ${section.title}`);
  for await (const figure of section.measure()) console.log(line(figure));
}
