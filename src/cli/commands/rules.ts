import type { Command } from 'commander';
import {
  describeRules,
  PRESETS,
  type Preset,
  RULE_SETTINGS,
  type Rules,
  resolveRules,
} from '../../engine/rules.js';
import { choicesOf, isNumberSetting, type Setting } from '../../input/settings.js';
import { jsonText } from '../../report/formats.js';
import { tableText } from '../../report/text.js';
import { addFlags, jsonFlag, type RuleFlags, ruleGroup, ruleOptionsOf } from '../flags.js';
import { print } from '../terminal.js';

interface Chosen {
  rules: Rules;
  preset?: Preset;
}

const valuesOf = (setting: Setting): string =>
  isNumberSetting(setting) ? `${setting.min} to ${setting.max}` : (choicesOf(setting) ?? []).join(', ');

/** `chosen` are the rules that the flags give, if there are any. */
function rulesText(chosen: Chosen | undefined): string {
  const rules = Object.entries(RULE_SETTINGS).map(([name, setting]) => [
    name,
    String(chosen ? chosen.rules[name as keyof Rules] : setting.default),
    valuesOf(setting),
    setting.description,
  ]);
  const presets = Object.entries(PRESETS).map(([name, { description, rules: changes }]) => [
    name,
    Object.entries(changes)
      .map((change) => change.join('='))
      .join(' '),
    description,
  ]);
  return [
    tableText(
      { head: ['Rule', chosen ? 'Yours' : 'Standard', 'Values', 'Meaning'], rows: rules, textColumns: 4 },
      [17, 10, 18, 30],
    ),
    tableText({ head: ['Preset', 'Changes', 'After'], rows: presets, textColumns: 3 }, [10, 35, 31]),
    chosen
      ? `Your rules: ${describeRules(chosen.rules, chosen.preset)}\n`
      : 'Set them with --preset NAME, --rules FILE and --rule key=value.\n',
  ].join('\n');
}

async function showRules({ json, ...flags }: RuleFlags & { json?: boolean }): Promise<void> {
  const { preset, rules } = await ruleOptionsOf(flags);
  const chosen = Object.keys(flags).length > 0 ? { preset, rules: resolveRules(rules, preset) } : undefined;
  await print(
    json ? jsonText({ rules: RULE_SETTINGS, presets: PRESETS, chosen: chosen?.rules }) : rulesText(chosen),
  );
}

export function addRules(program: Command): void {
  const command = program
    .command('rules')
    .description('list the rules and presets, or show what yours come to');
  addFlags(command, ruleGroup(), ['Output:', [jsonFlag()]]).action(showRules);
}
