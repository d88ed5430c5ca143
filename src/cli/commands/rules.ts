import { cardsOf, Rank, rankSet } from '../../engine/cards.js';
import { EFFECT_MEANINGS, effectsText, MAX_DRAW } from '../../engine/effects.js';
import { choicesOf, isNumberSetting, type Setting } from '../../engine/input/settings.js';
import { cardText, RANK_NAMES } from '../../engine/notation.js';
import {
  assignmentsOf,
  describeRules,
  effectsOf,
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
import type { Definition } from '../command.js';
import { type CommonFlags, optionsOf, ruleGroup, shared } from '../flags.js';
import { print, warnOf } from '../terminal.js';

const valuesOf = (setting: Setting): string =>
  isNumberSetting(setting) ? `${setting.min} to ${setting.max}` : (choicesOf(setting) ?? []).join(', ');

const wordTable = (head: string[], rows: string[][], widths?: number[]): string =>
  tableText({ head, rows, textColumns: head.length }, widths);

const EFFECT_ROWS = [
  ['plain', 'Takes its usual effect away.'],
  ...Object.entries(EFFECT_MEANINGS).map(([name, meaning]) => [
    name === 'draw' ? `draw1 to draw${MAX_DRAW}` : name,
    meaning,
  ]),
];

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
  const options = Object.entries(RULE_SETTINGS).map(([name, setting]) => [
    name,
    String(setting.default),
    valuesOf(setting),
    setting.description,
  ]);
  const presets = Object.entries(PRESETS).map(([name, preset]) => [
    name,
    assignmentsOf(preset.rules).join(' '),
    preset.description,
  ]);
  return [
    wordTable(['Rule', 'Standard', 'Values', 'Meaning'], options, [17, 10, 18, 30]),
    wordTable(['Effect', 'Meaning, as in --rule cards.K=draw3+open'], EFFECT_ROWS, [17, 60]),
    wordTable(['Preset', 'Changes', 'After'], presets, [10, 35, 31]),
    'Set them with --preset NAME, --rules FILE and --rule key=value. With those flags, this command explains them.',
  ];
}

const chosenText = (rules: Rules, preset: Preset | undefined): string[] => [
  `Your rules: ${describeRules(rules, preset)}`,
  ...rulesInForce(rules).map((line) => `- ${line}`),
  wordTable(['Rank', 'Cards', 'Effects'], cardRows(rules)),
];

export const command: Definition = {
  description: 'list the rules and presets, or explain yours card by card',
  flags: { ...ruleGroup(), Output: shared('json') },
  async action({ json, ...flags }: CommonFlags) {
    const { preset, rules: changes = {} } = await optionsOf(flags);
    const chosen = Object.keys(flags).length > 0 ? resolveRules(changes, preset) : undefined;
    warnOf({ warnings: voidedChanges(changes, preset).map((text) => `${text}.`) });
    const explanation = chosen && rulesInForce(chosen);
    if (json) await print(jsonText({ rules: RULE_SETTINGS, presets: PRESETS, chosen, explanation }));
    else await print(`${(chosen ? chosenText(chosen, preset) : referenceText()).join('\n')}\n`);
  },
};
