import { cardsOf, Rank, rankSet } from '../../engine/cards.js';
import { EFFECT_MEANINGS, effectsText, MAX_DRAW } from '../../engine/effects.js';
import { choicesOf, isNumberSetting, type Setting } from '../../engine/input/settings.js';
import { describeRules } from '../../engine/nearest-preset.js';
import { cardText, RANK_NAMES } from '../../engine/notation.js';
import {
  assignmentsOf,
  effectsOf,
  PRESETS,
  type Preset,
  RULE_SETTINGS,
  type Rules,
  resolveRules,
} from '../../engine/rules.js';
import { UNSUPPORTED } from '../../engine/unsupported.js';
import { voidedChanges } from '../../engine/voided.js';
import { rulesInForce } from '../../play/english-rules.js';
import { capital } from '../../play/language.js';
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

const ANSWER_ROWS = [
  [
    'answers.7=7+OH',
    'Only a seven or OH answers a debt that lies on a seven, whatever counter and cancel say.',
  ],
  ['answers.K=U:same', "Only the under of the top king's printed suit answers it."],
  ['answers.KL=none', "Nothing answers it. A card's entry wins over its rank's."],
  [
    'answers.7=7+9',
    'An answer with draw adds or doubles, and one with cancel ends the debt. Any other hands it on unchanged, or with reverse sends it back. One with skip or again is refused.',
  ],
  ['answers.9=9', 'A nine answers a debt that a nine handed on. Without an entry, only cancel would.'],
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
    wordTable(['Rule', 'Standard', 'Values', 'Meaning'], options, [19, 10, 16, 30]),
    wordTable(['Effect', 'Meaning, as in --rule cards.K=draw3+open'], EFFECT_ROWS, [17, 60]),
    wordTable(['Example', 'What answers a debt, as in --rule answers.7=7+OH'], ANSWER_ROWS, [19, 58]),
    wordTable(['Preset', 'Changes', 'After'], presets, [10, 35, 31]),
    wordTable(
      ['What the rules cannot express'],
      Object.values(UNSUPPORTED).map(({ answer }) => [capital(answer)]),
      [78],
    ),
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
