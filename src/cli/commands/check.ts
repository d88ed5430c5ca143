import { InputError } from '../../engine/input/errors.js';
import { type CheckOptions, type CheckResult, checkStrategy } from '../../experiments/check/check.js';
import { count, plural } from '../../report/figures.js';
import { jsonText } from '../../report/formats.js';
import { printable } from '../../report/printable.js';
import type { Definition } from '../command.js';
import { type FlagsFor, optionsOf, ruleGroup, shared, strategyOf } from '../flags.js';
import { interruptible } from '../interrupt.js';
import { ProgressDisplay } from '../progress.js';
import { print } from '../terminal.js';

/** A fault that several rule sets run into is shown once, with its first position. */
function distinctProblems({ problems }: CheckResult): string[] {
  const headings = problems.map(({ message }) => message.split('\n')[0]);
  return problems.filter((_, at) => headings.indexOf(headings[at]) === at).map(({ message }) => message);
}

function checkText(result: CheckResult): string {
  const { player, games, ruleSets, seed, moveTime, warnings = [], areTypesChecked } = result;
  const problems = distinctProblems(result);
  const verdict =
    problems.length === 0
      ? `No problems${warnings.length > 0 ? ' beyond these warnings' : ''}: its moves were legal, repeatable and independent of earlier games.`
      : `${plural(problems.length, 'problem')} found. Check again after mending: one can hide another.`;
  const lines = [
    `${player.label}: ${plural(games, 'game')} under ${plural(ruleSets, 'rule set')}; seed: ${seed}`,
    verdict,
    ...problems.map((message) => `- ${message}`),
    ...warnings.map((warning) => `Warning: ${warning}`),
    `Time a move: mean ${moveTime.meanMicroseconds.toFixed(1)} µs, slowest ${count(moveTime.slowestMicroseconds)} µs`,
    ...(areTypesChecked === false ? ['Its types were not checked. For that: npm install typescript@6'] : []),
  ];
  return printable(`${lines.join('\n')}\n`);
}

export const command: Definition = {
  description: 'test a strategy under many rule sets, or under yours',
  arguments: { '[strategy]': 'a file, a built-in or exec:COMMAND' },
  flags: {
    Options: {
      ...shared('a'),
      '--games <count>': 'under each rule set (default: 100)',
      ...shared('seed', 'move-timeout', 'no-kernel', 'json'),
    },
    ...ruleGroup(),
  },
  examples: ['prsi-sim check ./mine.ts', 'prsi-sim check bot.py'],
  async action(named: string | undefined, flags: FlagsFor<Omit<CheckOptions, 'strategy'>>) {
    const strategy = strategyOf(named, flags);
    if (strategy === undefined) throw new InputError('name the strategy, as in: prsi-sim check ./mine.ts');
    const options = await optionsOf(flags);
    const display = new ProgressDisplay();
    const result = await interruptible((signal) =>
      checkStrategy({ ...options, strategy, signal, onProgress: display.update }),
    ).finally(() => display.close());
    await print(flags.json ? jsonText(result) : checkText(result));
    if (result.problems.length > 0) process.exitCode = 1;
  },
};
