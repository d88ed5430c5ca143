import { type Command, Option } from 'commander';
import colours from 'picocolors';
import { readChoice } from '../../engine/input/settings.js';
import { reading } from '../../host/files/uses.js';
import { czech } from '../../play/czech.js';
import { english, type Language } from '../../play/english.js';
import type { Paint } from '../../play/language.js';
import { OTHER_FILES } from '../../run/plan.js';
import {
  addFlags,
  examples,
  kernelFlag,
  type RuleFlags,
  repeatable,
  ruleGroup,
  ruleOptionsOf,
  seedFlag,
  seriesFlagsFor,
  single,
} from '../flags.js';
import { Keyboard } from '../play/keyboard.js';
import { type SittingOptions, sitDown } from '../play/sit-down.js';
import { hasColour } from '../terminal.js';

type Flags = RuleFlags &
  Pick<
    SittingOptions,
    'against' | 'auto' | 'seed' | 'series' | 'maxGames' | 'limit' | 'values' | 'log' | 'kernel'
  > & {
    lang?: string;
  };

const SUIT_COLOURS = ['red', 'green', 'yellow', 'cyan'] as const;

function languageOf(typed: string | undefined): Language {
  const paint: Paint = (suit, text) => colours.createColors(hasColour())[SUIT_COLOURS[suit]](text);
  const locale = Intl.DateTimeFormat().resolvedOptions().locale;
  const code = readChoice(
    'lang',
    ['en', 'cs'],
    typed?.replace(/^\s*cz\s*$/i, 'cs') ?? (/^cs\b/.test(locale) ? 'cs' : 'en'),
  );
  return (code === 'cs' ? czech : english)(paint);
}

export function addPlay(program: Command): void {
  const command = program.command('play').description('play against strategies yourself');
  const own = [
    repeatable('--against <strategy>', 'an opponent; repeat it for up to five (default: grandmaster)'),
    single('--lang <code>', 'en or cs (default: cs in a Czech locale)'),
    new Option('--auto', 'make your move without asking when there is only one'),
    ...seriesFlagsFor('play a series'),
    single('--log <file>', 'add the games there, for replay'),
    seedFlag(),
    kernelFlag(),
  ];
  addFlags(command, ['Game:', own], ruleGroup())
    .addHelpText(
      'after',
      examples(
        'prsi-sim play',
        'prsi-sim play --against grandmaster:level=2,brisk=true --auto',
        'prsi-sim play --preset klein --against ace-first',
        'prsi-sim play --preset krejca --against krejca --lang cs --series winner-fewer',
      ),
    )
    .action(async (flags: Flags) => {
      const { against, auto, seed, series, maxGames, limit, values, log, kernel } = flags;
      const say = languageOf(flags.lang);
      const options = {
        against,
        auto,
        seed,
        series,
        maxGames,
        limit,
        values,
        log,
        kernel,
        ...(await ruleOptionsOf(flags)),
      };
      const keyboard = new Keyboard();
      await sitDown(
        { ...options, [OTHER_FILES]: reading('the rule file', flags.rules) },
        keyboard,
        say,
      ).finally(() => keyboard.close());
    });
}
