// What the code already knows, as Markdown. A page asks for a block with <!-- NAME -->, and closes it with <!-- end -->.

import { createProgram } from '../../dist/src/cli/program.js';
import { describeRange } from '../../dist/src/engine/input/settings.js';
import { assignmentsOf, PRESETS, RULE_SETTINGS } from '../../dist/src/engine/rules.js';
import { UNSUPPORTED } from '../../dist/src/engine/unsupported.js';
import { builtInNames, loadBuiltIn } from '../../dist/src/host/plugins/load.js';
import { METRICS } from '../../dist/src/report/metrics.js';
import { observationBitsTable } from '../layouts.js';

const code = (text) => `\`${text}\``;

const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

const valuesOf = (setting) => describeRange(setting).replace(/^a (whole )?number from /, '');

const withSubcommands = (command) => [command, ...command.commands.flatMap(withSubcommands)];

/** A flag is described under the first command that has it in that sense. */
async function flags() {
  const program = await createProgram(['help']);
  const described = new Set();
  const commands = withSubcommands(program).filter(
    (command) => command === program || !command.commands.length,
  );
  const sections = commands.map((command) => {
    const help = command.createHelp();
    const usage = help.commandUsage(command).replace(/ \[(options|command)\]/g, '');
    const items = help
      .visibleOptions(command)
      .filter(({ long }) => long !== '--help')
      .map((option) => `- ${code(option.flags)}: ${help.optionDescription(option)}`)
      .filter((item) => !described.has(item));
    for (const item of items) described.add(item);
    const title = command === program ? code(usage) : `${code(usage)}: ${command.description()}`;
    return [`**${title}**`, items.join('\n')].join('\n\n').trim();
  });
  return sections.join('\n\n');
}

const rules = () =>
  table(
    ['Rule and default', 'Values', 'Meaning'],
    Object.entries(RULE_SETTINGS).map(([name, setting]) => [
      code(`${name}=${setting.default}`),
      valuesOf(setting),
      setting.description,
    ]),
  );

const presets = () =>
  table(
    ['Preset', 'Game', 'Changes'],
    Object.entries(PRESETS).map(([name, preset]) => [
      code(name),
      preset.description,
      assignmentsOf(preset.rules).map(code).join(', '),
    ]),
  );

/** The champion has a paragraph of its own. */
async function strategies() {
  const names = builtInNames().filter((name) => name !== 'champion');
  const lines = (await Promise.all(names.map(loadBuiltIn))).flatMap(({ name, description, options = {} }) => [
    `- **${code(name)}**: ${description}`,
    ...Object.entries(options).map(
      ([key, setting]) =>
        `  - ${code(`${key}=${setting.default}`)} (${valuesOf(setting)}): ${setting.description}`,
    ),
  ]);
  return lines.join('\n');
}

const metrics = () =>
  Object.entries(METRICS)
    .map(([name, { title, unit, meaning }]) => `- ${code(name)}: ${title} (${unit}), ${meaning}.`)
    .join('\n');

const unsupported = () =>
  Object.values(UNSUPPORTED)
    .map(({ answer }) => `- ${answer[0].toUpperCase()}${answer.slice(1)}`)
    .join('\n');

const BLOCKS = { flags, rules, presets, unsupported, strategies, metrics, bits: observationBitsTable };

/** Whether two texts differ only in how the formatter pads their tables. */
export function isSameText(a, b) {
  const [first, second] = [a, b].map((text) => text.replace(/ +\|/g, ' |').replace(/-{3,}/g, '---'));
  return first === second;
}

/** The page with each of its blocks as the code has it now. */
export async function withBlocks(page) {
  let filled = page;
  for (const [block, name] of page.matchAll(/^<!-- ([\w-]+) -->\n.*?^<!-- end -->/gms)) {
    const text = await BLOCKS[name]();
    filled = filled.replace(block, () => `<!-- ${name} -->\n\n${text}\n\n<!-- end -->`);
  }
  return filled;
}
