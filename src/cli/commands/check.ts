import type { Command } from 'commander';
import { InputError } from '../../engine/input/errors.js';
import { type CheckOptions, type CheckResult, checkStrategy } from '../../experiments/check/check.js';
import { count, plural } from '../../report/figures.js';
import { jsonText } from '../../report/formats.js';
import { printable } from '../../report/printable.js';
import {
  addFlags,
  examples,
  jsonFlag,
  kernelFlag,
  type RuleFlags,
  ruleGroup,
  ruleOptionsOf,
  seedFlag,
  single,
  strategyFlag,
  strategyOf,
  timeoutFlag,
} from '../flags.js';
import { interruptible } from '../interrupt.js';
import { ProgressDisplay } from '../progress.js';
import { print } from '../terminal.js';

type Flags = Omit<CheckOptions, 'strategy' | 'preset' | 'rules'> & RuleFlags & { json?: boolean; a?: string };

function checkText({
  player,
  games,
  ruleSets,
  seed,
  problems,
  moveTime,
  warnings = [],
  areTypesChecked,
}: CheckResult): string {
  const verdict =
    problems.length === 0
      ? `No problems${warnings.length > 0 ? ' beyond these warnings' : ''}: its moves were legal, repeatable and independent of earlier games.`
      : `${plural(problems.length, 'problem')} found. Check again after mending: one can hide another.`;
  const lines = [
    `${player.label}: ${plural(games, 'game')} under ${plural(ruleSets, 'rule set')}; seed: ${seed}`,
    verdict,
    ...problems.map(({ message }) => `- ${message}`),
    ...warnings.map((warning) => `Warning: ${warning}`),
    `Time a move: mean ${moveTime.meanMicroseconds.toFixed(1)} µs, slowest ${count(moveTime.slowestMicroseconds)} µs`,
    ...(areTypesChecked === false ? ['Its types were not checked. For that: npm install typescript@6'] : []),
  ];
  return printable(`${lines.join('\n')}\n`);
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('test a strategy under many rule sets, or under yours')
    .argument('[strategy]', 'a file, a built-in or exec:COMMAND');
  addFlags(
    command,
    [
      'Options:',
      [
        strategyFlag(),
        single('--games <count>', 'under each rule set (default: 100)'),
        seedFlag(),
        timeoutFlag(),
        kernelFlag(),
        jsonFlag(),
      ],
    ],
    ruleGroup(),
  )
    .addHelpText('after', examples('prsi-sim check ./mine.ts', 'prsi-sim check bot.py'))
    .action(async (named: string | undefined, { json, a, preset, rules, rule, ...flags }: Flags) => {
      const strategy = strategyOf(named, { a });
      if (strategy === undefined) throw new InputError('name the strategy, as in: prsi-sim check ./mine.ts');
      const chosen = await ruleOptionsOf({ preset, rules, rule });
      const display = new ProgressDisplay();
      const result = await interruptible((signal) =>
        checkStrategy({ ...flags, ...chosen, strategy, signal, onProgress: display.update }).finally(() =>
          display.close(),
        ),
      );
      await print(json ? jsonText(result) : checkText(result));
      if (result.problems.length > 0) process.exitCode = 1;
    });
}
