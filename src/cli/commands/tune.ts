import type { Command } from 'commander';
import { InputError } from '../../engine/input/errors.js';
import { tuneRules } from '../../experiments/tune/rules.js';
import { tuneStrategy } from '../../experiments/tune/strategy.js';
import type { TuneRulesResult } from '../../formats/results.js';
import { saveOutput } from '../../host/files/outputs.js';
import { reading, writing } from '../../host/files/uses.js';
import { freePath, realPathOf } from '../../host/files/write.js';
import { jsonText } from '../../report/formats.js';
import { ruleFileText } from '../../report/kinds/tune-rules.js';
import { valuesText } from '../../report/metrics.js';
import { addExperimentFlags, type ExperimentFlags, runAndDeliver } from '../experiment.js';
import { lineupGroup, pairOptionsOf, pairsFlag, repeatable, single, varyFlag, varyOf } from '../flags.js';

interface Flags extends ExperimentFlags {
  vary?: string[];
  against?: string[];
  pairs?: string[];
  aim?: string[];
  write?: string;
}

function addTuneStrategy(tune: Command): void {
  const command = tune
    .command('strategy')
    .description("search a strategy's options")
    .argument('<strategy>', 'its options are where the search starts');
  const own = [
    repeatable('--against <strategy>', 'an opponent; repeat it for more (default: greedy)'),
    varyFlag('an option to tune, alone or with a range or a list (default: all that declare one)'),
    single('--games <count>', 'the whole budget (default: 1M)'),
  ];
  addExperimentFlags(
    command,
    [['Search:', own]],
    [
      'prsi-sim tune strategy ./mine.ts --against greedy --games 2M',
      'prsi-sim tune strategy mcts --vary trust=0..1 --games 100k',
    ],
  ).action(async (strategy: string, flags: Flags) => {
    const setup = { strategy, against: flags.against, vary: varyOf(flags.vary), games: flags.games };
    await runAndDeliver(flags, (options) => tuneStrategy({ ...setup, ...options }));
  });
}

async function saveRules(path: string, result: TuneRulesResult): Promise<string> {
  const text = /\.json$/i.test(path) ? jsonText(result.finalists[0].rules) : ruleFileText(result);
  const kept = await saveOutput('the rule file', path, text);
  return `Wrote ${valuesText(result.finalists[0].values)} to ${path}, for --rules.${kept ? ` ${kept}` : ''}`;
}

function addTuneRules(tune: Command): void {
  const command = tune.command('rules').description('search for the rules that meet your aims');
  const own = [
    repeatable(
      '--aim <text>',
      'such as "seat advantage under 0.5", "20 to 30 turns" or "skill gap as large as possible"',
    ),
    varyFlag('a rule that may vary, alone or with values as 3..6 or a,b,c; repeat it for more'),
    single(
      '--games <count>',
      'for each finalist, at least 4000; candidates start with a sixteenth, and a limit in doubt gets up to 16 times as many (default: 100k)',
    ),
  ];
  const write = single(
    '--write <file>',
    'the rule file to write, .toml or .json (default: a new tuned-rules.toml)',
  );
  addExperimentFlags(
    command,
    [['Search:', own], lineupGroup(pairsFlag())],
    [
      'prsi-sim tune rules --aim "20 to 30 turns, skill gap as large as possible" --vary handSize --vary greenKing',
    ],
    write,
  ).action(async (flags: Flags) => {
    const path = flags.write ?? freePath('tuned-rules', '.toml');
    if (!/\.(toml|json)$/i.test(path))
      throw new InputError(`the rule file ${path} must end in .toml or .json.`);
    const setup = {
      ...pairOptionsOf(flags),
      aims: flags.aim ?? [],
      vary: varyOf(flags.vary),
      games: flags.games,
    };
    // The rule file may be replaced, because a copy is kept.
    const isReplaced = flags.rules !== undefined && realPathOf(flags.rules) === realPathOf(path);
    const files = [
      ...writing('the tuned rules', path),
      ...(isReplaced ? [] : reading('the rule file', flags.rules)),
    ];
    await runAndDeliver(
      flags,
      (options) => tuneRules({ ...setup, ...options }),
      files,
      (result) => saveRules(path, result),
    );
  });
}

export function addTune(program: Command): void {
  const tune = program
    .command('tune')
    .description("search for a strategy's best options, or for the best rules");
  addTuneStrategy(tune);
  addTuneRules(tune);
}
