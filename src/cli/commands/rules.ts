import type { Command } from 'commander';
import { cardsOf, Rank, rankSet } from '../../engine/cards.js';
import { EFFECT_MEANINGS, effectsText, MAX_DRAW } from '../../engine/effects.js';
import { choicesOf, isNumberSetting, type Setting } from '../../engine/input/settings.js';
import { cardText, RANK_NAMES } from '../../engine/notation.js';
import { effectsOf } from '../../engine/rule-table.js';
import {
  assignmentsOf,
  describeRules,
  OPTION_NAMES,
  PRESETS,
  type Preset,
  RULE_SETTINGS,
  type Rules,
  resolveRules,
} from '../../engine/rules.js';
import { voidedChanges } from '../../engine/voided.js';
import { rulesInForce } from '../../play/english.js';
import { jsonText } from '../../report/formats.js';
import { tableText } from '../../report/text.js';
import { addFlags, jsonFlag, type RuleFlags, ruleGroup, ruleOptionsOf } from '../flags.js';
import { print, warnOf } from '../terminal.js';

const valuesOf = (setting: Setting): string =>
  isNumberSetting(setting) ? `${setting.min} to ${setting.max}` : (choicesOf(setting) ?? []).join(', ');

const EFFECT_ROWS = [
  ['plain', 'Takes its usual effect away.'],
  ...Object.entries(EFFECT_MEANINGS).map(([name, meaning]) => [
    name === 'draw' ? `draw1 to draw${MAX_DRAW}` : name,
    meaning,
  ]),
];

function optionsTable(): string {
  const rows = OPTION_NAMES.map((name) => {
    const setting = RULE_SETTINGS[name];
    return [name, String(setting.default), valuesOf(setting), setting.description];
  });
  const head = ['Rule', 'Standard', 'Values', 'Meaning'];
  return tableText({ head, rows, textColumns: 4 }, [17, 10, 18, 30]);
}

/** Each rank, and apart from it any card of its own kind. */
function cardRows(rules: Rules): string[][] {
  return Object.values(Rank).flatMap((rank) => {
    const cards = cardsOf(rankSet(rank));
    const texts = cards.map((card) => effectsText(effectsOf(rules, card)));
    return [...new Set(texts)].map((text) => {
      const alike = cards.filter((_, at) => texts[at] === text);
      const effects =
        rank === Rank.Over ? ['names a suit', ...(text === 'plain' ? [] : [text])].join(', ') : text;
      return [
        RANK_NAMES[rank],
        alike.length === cards.length ? 'all' : alike.map(cardText).join(' '),
        effects,
      ];
    });
  });
}

function referenceText(): string[] {
  const presets = Object.entries(PRESETS).map(([name, preset]) => [
    name,
    assignmentsOf(preset.rules).join(' '),
    preset.description,
  ]);
  return [
    optionsTable(),
    tableText(
      { head: ['Effect', 'Meaning, as in --rule cards.K=draw3+open'], rows: EFFECT_ROWS, textColumns: 2 },
      [17, 60],
    ),
    tableText({ head: ['Preset', 'Changes', 'After'], rows: presets, textColumns: 3 }, [10, 35, 31]),
  ];
}

const chosenText = (rules: Rules, preset: Preset | undefined): string[] => [
  `Your rules: ${describeRules(rules, preset)}`,
  ...rulesInForce(rules).map((line) => `- ${line}`),
  `${tableText({ head: ['Rank', 'Cards', 'Effects'], rows: cardRows(rules), textColumns: 3 })}\n`,
];

const HOW_TO_SET =
  'Set them with --preset NAME, --rules FILE and --rule key=value. With those flags, this command explains them.\n';

async function showRules({ json, ...flags }: RuleFlags & { json?: boolean }): Promise<void> {
  const { preset, rules: changes = {} } = await ruleOptionsOf(flags);
  const rules = Object.keys(flags).length > 0 ? resolveRules(changes, preset) : undefined;
  warnOf({ warnings: voidedChanges(changes, preset).map((text) => `${text}.`) });
  if (json)
    await print(
      jsonText({
        rules: RULE_SETTINGS,
        presets: PRESETS,
        chosen: rules,
        explanation: rules && rulesInForce(rules),
      }),
    );
  else await print((rules ? chosenText(rules, preset) : [...referenceText(), HOW_TO_SET]).join('\n'));
}

export function addRules(program: Command): void {
  const command = program
    .command('rules')
    .description('list the rules and presets, or explain yours card by card');
  addFlags(command, ruleGroup(), ['Output:', [jsonFlag()]]).action(showRules);
}
