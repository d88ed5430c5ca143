import type { Command } from 'commander';
import { PRESETS, RULE_SETTINGS } from '../../engine/rules.js';
import { choicesOf, isNumberSetting, type Setting } from '../../input/settings.js';
import { jsonText } from '../../report/formats.js';
import { tableText } from '../../report/text.js';
import { jsonFlag } from '../flags.js';
import { print } from '../terminal.js';

const valuesOf = (setting: Setting): string =>
  isNumberSetting(setting) ? `${setting.min} to ${setting.max}` : (choicesOf(setting) ?? []).join(', ');

function rulesText(): string {
  const rules = Object.entries(RULE_SETTINGS).map(([name, setting]) => [
    name,
    String(setting.default),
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
      { head: ['Rule', 'Standard', 'Values', 'Meaning'], rows: rules, textColumns: 4 },
      [17, 10, 18, 30],
    ),
    tableText({ head: ['Preset', 'Changes', 'After'], rows: presets, textColumns: 3 }, [10, 35, 31]),
    'Set them with --preset NAME, --rules FILE and --rule key=value.\n',
  ].join('\n');
}

export function addRules(program: Command): void {
  program
    .command('rules')
    .description('list the rules and presets')
    .addOption(jsonFlag())
    .action(({ json }: { json?: boolean }) =>
      print(json ? jsonText({ rules: RULE_SETTINGS, presets: PRESETS }) : rulesText()),
    );
}
