import colours from 'picocolors';
import { readChoice } from '../../engine/input/settings.js';
import { reading } from '../../host/files/uses.js';
import { czech } from '../../play/czech.js';
import { english, type Language } from '../../play/english.js';
import type { Paint } from '../../play/language.js';
import { OTHER_FILES } from '../../run/plan.js';
import { type Definition, repeatable } from '../command.js';
import { type FlagsFor, optionsOf, ruleGroup, seriesFlagsFor, shared } from '../flags.js';
import { Keyboard } from '../play/keyboard.js';
import { type SittingOptions, sitDown } from '../play/sit-down.js';
import { hasColour } from '../terminal.js';

const SUIT_COLOURS = ['red', 'green', 'yellow', 'cyan'] as const;

function languageOf(typed: string | undefined): Language {
  const paint: Paint = (suit, text) => colours.createColors(hasColour())[SUIT_COLOURS[suit]](text);
  const locale = Intl.DateTimeFormat().resolvedOptions().locale;
  const usual = /^cs\b/.test(locale) ? 'cs' : 'en';
  const code = readChoice('lang', ['en', 'cs'], typed?.replace(/^\s*cz\s*$/i, 'cs') ?? usual);
  return (code === 'cs' ? czech : english)(paint);
}

export const command: Definition = {
  description: 'play against strategies yourself',
  flags: {
    Game: {
      '--against <strategy>': repeatable('an opponent; repeat it for up to five (default: grandmaster)'),
      '--lang <code>': 'en or cs (default: cs in a Czech locale)',
      '--auto': 'make your move without asking when there is only one',
      ...seriesFlagsFor('play a series'),
      '--log <file>': 'add the games there, for replay',
      ...shared('seed', 'no-kernel'),
    },
    ...ruleGroup(),
  },
  examples: [
    'prsi-sim play',
    'prsi-sim play --against grandmaster:level=2,brisk=true --auto',
    'prsi-sim play --preset klein --against ace-first',
    'prsi-sim play --preset krejca --against krejca --lang cs --series winner-fewer',
  ],
  async action({ lang, ...flags }: FlagsFor<SittingOptions> & { lang?: string }) {
    const say = languageOf(lang);
    const options = { ...(await optionsOf(flags)), [OTHER_FILES]: reading('the rule file', flags.rules) };
    const keyboard = new Keyboard();
    await sitDown(options, keyboard, say).finally(() => keyboard.close());
  },
};
