// Writes the layouts of the kernel's memory and of an observation's bits for those who cannot import them:
// AssemblyScript, Python and the reader. After changing one, run `npx tsc && node scripts/layouts.js`.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PASS_ACTION } from '../dist/src/engine/actions.js';
import {
  BITS_VERSION,
  changingWords,
  FURTHER_BITS,
  OTHER_BITS,
  POSITION_BITS,
  RULE_BITS,
} from '../dist/src/engine/observation-bits.js';
import { MAX_OTHERS, MAX_UPCOMING } from '../dist/src/engine/observation-layout.js';
import { ruleTableOf } from '../dist/src/engine/rule-table.js';
import { resolveRules } from '../dist/src/engine/rules.js';
import { GAME_FIELDS, ruleFields, TALON_FIELDS } from '../dist/src/kernel/fields.js';
import * as layout from '../dist/src/kernel/layout.js';

const fileAt = (path) => new URL(`../${path}`, import.meta.url);
const notice = (source) => `Made from ${source} by scripts/layouts.js. Do not edit.`;
const markdown = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

function assemblyClass(name, fields, room) {
  if (4 * fields.length > room) throw new Error(`${name} has outgrown its room in src/kernel/layout.ts.`);
  return `@unmanaged\nexport class ${name} {\n${fields.map((field) => `  ${field}: i32;\n`).join('')}}\n`;
}

function assemblyFields() {
  const rules = resolveRules({});
  const talon = TALON_FIELDS.map((name) => `talon${name[0].toUpperCase()}${name.slice(1)}`);
  return [
    `// ${notice('../fields.ts')}\n`,
    assemblyClass(
      'Rules',
      Object.keys(ruleFields(rules, ruleTableOf(rules))),
      layout.ENTRANTS - layout.RULES,
    ),
    assemblyClass('State', [...GAME_FIELDS, ...talon], layout.HANDS - layout.FIELDS),
  ].join('\n');
}

function assemblyBits() {
  const space = (name, fields) => {
    const lines = Object.entries(fields).map(
      ([field, { word, shift, size }]) =>
        `  export const ${field} = (${32 * word + shift} << 16) | ${size};\n`,
    );
    return `export namespace ${name} {\n${lines.join('')}}\n`;
  };
  return `// ${notice('src/engine/observation-bits.ts')}
// A field is its first bit, and then its size.

export const OTHERS = ${changingWords(1)};
export const OTHER_WORDS = ${changingWords(2) - changingWords(1)};
export const MAX_UPCOMING = ${MAX_UPCOMING};

${space('position', POSITION_BITS)}
${space('other', OTHER_BITS)}`;
}

function pythonFields() {
  const lines = (fields, prefix = '') =>
    Object.entries(fields).map(([name, { size }]) => `    "${prefix}${name}": ${size},\n`);
  const others = Array.from({ length: MAX_OTHERS }, (_, at) => lines(OTHER_BITS, `other${at + 1}_`));
  return `"""${notice('src/engine/observation-bits.ts')}"""

ACTIONS = ${PASS_ACTION + 1}
PASS = ${PASS_ACTION}
OBSERVATION_VERSION = ${BITS_VERSION}

SIZES = {
${[lines(POSITION_BITS), ...others, lines(RULE_BITS)].flat().join('')}}

FURTHER_SIZES = {
${lines(FURTHER_BITS).join('')}}
`;
}

/** The fields of an observation's bits, in order. Neighbours of one size and kind share a row. */
export function observationBitsTable() {
  const rowsOf = (fields) => {
    const rows = [];
    for (const [name, { size, kind }] of Object.entries(fields)) {
      const last = rows.at(-1);
      if (last?.[1] === size && last[2] === kind) last[0] += `, \`${name}\``;
      else rows.push([`\`${name}\``, size, kind]);
    }
    return rows;
  };
  return markdown(
    ['Fields', 'Bits of each', 'Kind'],
    [
      ...rowsOf(POSITION_BITS),
      [`**For each other player,** with \`other1_\` to \`other${MAX_OTHERS}_\` before the name:`, '', ''],
      ...rowsOf(OTHER_BITS),
      ['**The rules:**', '', ''],
      ...rowsOf(RULE_BITS),
      ['**Only under the further rules:**', '', ''],
      ...rowsOf(FURTHER_BITS),
    ],
  );
}

/** By the constant at which each starts. */
const REGIONS = {
  PLAYS: "The rule table, the seed's key, the seatings and the seeds of worlds",
  GAME: "The game in play: its talon's stream, `State`, hands, places, pile and talon",
  ROOT_MOVES: "A search's moves, and their wins",
  WINS: 'The tally',
  HISTORY: 'The turns of the game in play',
  RULES: '`Rules`, the entrants, their streams, and copies of the game',
  TOPS: "The lanes' rule table, and room for shuffling",
  DRAWS: 'What each deal or world will draw, and its hands',
  LANES: 'The columns',
  ENDINGS: 'How each game left the lanes, and the cards that it played',
  DECISIONS: "The searcher's decisions in each game",
  NODE_INDEX: 'The search tree',
};

export function kernelMemoryTable() {
  const addresses = new Map(Object.entries(layout));
  const starts = [...Object.keys(REGIONS), 'MEMORY_BYTES'].map((name) => addresses.get(name));
  return markdown(
    ['From', 'Bytes', 'Holds'],
    Object.entries(REGIONS).map(([name, holds], at) => [
      `\`${name}\``,
      (starts[at + 1] - starts[at]).toLocaleString('en'),
      holds,
    ]),
  );
}

const KERNEL_README = 'src/kernel/README.md';

/** By path, what each generated file should hold. */
export const generatedFiles = () => ({
  'src/kernel/assembly/fields.ts': assemblyFields(),
  'src/kernel/assembly/bits.ts': assemblyBits(),
  'python/prsi_sim/fields.py': pythonFields(),
  [KERNEL_README]: readFileSync(fileAt(KERNEL_README), 'utf8').replace(
    /^\| From .*(\n\|.*)*/m,
    kernelMemoryTable(),
  ),
});

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(fileAt(path), text);
