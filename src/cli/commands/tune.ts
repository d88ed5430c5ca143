import { InputError } from '../../engine/input/errors.js';
import { tuneRules } from '../../experiments/tune/rules.js';
import { tuneStrategy } from '../../experiments/tune/strategy.js';
import type { TuneRulesResult } from '../../formats/results.js';
import { saveOutput } from '../../host/files/outputs.js';
import { reading, writing } from '../../host/files/uses.js';
import { freePath, realPathOf } from '../../host/files/write.js';
import { jsonText } from '../../report/formats.js';
import { ruleFileText, tunedRules } from '../../report/kinds/tune-rules.js';
import { valuesText } from '../../report/metrics.js';
import { type Definition, repeatable } from '../command.js';
import { runAndDeliver } from '../experiment.js';
import { type CommonFlags, experimentGroups, PLAYERS, pairOptionsOf, shared, varyOf } from '../flags.js';

type Flags = CommonFlags & { vary?: string[] };

const strategy: Definition = {
  description: "search a strategy's options",
  arguments: { '<strategy>': 'its options are where the search starts' },
  flags: {
    Search: {
      '--against <strategy>': repeatable('an opponent; repeat it for more (default: greedy)'),
      '--vary <key=values>': repeatable(
        'an option to tune, alone or with a range or a list (default: all that declare one)',
      ),
      '--games <count>': 'the whole budget (default: 1M)',
    },
    ...experimentGroups(),
  },
  examples: [
    'prsi-sim tune strategy ./mine.ts --against greedy --games 2M',
    'prsi-sim tune strategy mcts --vary trust=0..1 --games 100k',
  ],
  action: (named: string, flags: Flags) =>
    runAndDeliver({ ...flags, strategy: named, vary: varyOf(flags.vary) }, tuneStrategy),
};

async function saveRules(path: string, result: TuneRulesResult): Promise<string> {
  const text = /\.json$/i.test(path) ? jsonText(tunedRules(result)) : ruleFileText(result);
  const kept = await saveOutput('the rule file', path, text);
  return `Wrote ${valuesText(result.finalists[0].values)} to ${path}, for --rules.${kept ? ` ${kept}` : ''}`;
}

const rules: Definition = {
  description: 'search for the rules that meet your aims',
  flags: {
    Search: {
      '--aim <text>': repeatable(
        'such as "fair", "seat advantage under 0.5", "about 5 minutes", "20 to 30 turns" or "skill gap as large as possible"',
      ),
      '--vary <key=values>': repeatable(
        'a rule that may vary, alone or with values as 3..6 or a,b,c; repeat it for more',
      ),
      '--games <count>':
        'for each finalist, at least 4000; candidates start with a sixteenth, and a limit in doubt gets up to 16 times as many (default: 100k)',
      ...shared('turn-seconds'),
    },
    Players: { ...PLAYERS, ...shared('pairs', 'table-sizes') },
    ...experimentGroups({
      '--write <file>': 'the rule file to write, .toml or .json (default: a new tuned-rules.toml)',
    }),
  },
  examples: [
    'prsi-sim tune rules --aim "20 to 30 turns, skill gap as large as possible" --vary handSize --vary greenKing',
    'prsi-sim tune rules --table-sizes 3,4 --aim "about 3 minutes, as fair as possible" --vary handSize',
  ],
  async action({ aim: aims = [], write, ...flags }: Flags & { aim?: string[]; write?: string }) {
    const path = write ?? freePath('tuned-rules', '.toml');
    if (!/\.(toml|json)$/i.test(path))
      throw new InputError(`the rule file ${path} must end in .toml or .json.`);
    const setup = { ...flags, ...pairOptionsOf(flags), aims, vary: varyOf(flags.vary) };
    // The rule file may be replaced, because a copy is kept.
    const isReplaced = flags.rules !== undefined && realPathOf(flags.rules) === realPathOf(path);
    const files = [
      ...writing('the tuned rules', path),
      ...(isReplaced ? [] : reading('the rule file', flags.rules)),
    ];
    await runAndDeliver(setup, tuneRules, files, (result) => saveRules(path, result));
  },
};

export const command: Definition = {
  description: "search for a strategy's best options, or for the best rules",
  subcommands: { strategy, rules },
};
