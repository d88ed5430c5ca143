import { describeRules } from '../../engine/nearest-preset.js';
import type { Added } from '../../experiments/league/add.js';
import {
  type LeagueOptions,
  type NewOptions,
  newLeague,
  removeFromLeague,
  runLeague,
  showLeague,
} from '../../experiments/league/league.js';
import { labelOf } from '../../formats/league.js';
import type { Waiting } from '../../host/files/lock.js';
import { current } from '../../host/league/current.js';
import { LeagueFolder } from '../../host/league/folder.js';
import { plural, someOf } from '../../report/figures.js';
import { printable } from '../../report/printable.js';
import { type Definition, repeatable } from '../command.js';
import { runAndDeliver } from '../experiment.js';
import { type FlagsFor, optionsOf, ruleGroup, shared } from '../flags.js';
import { interruptible } from '../interrupt.js';
import { print, warn } from '../terminal.js';

const folder = (): LeagueFolder => new LeagueFolder(current.league);
const onWait = (): void => warn('Another command is using this league. Waiting for it.');
const patiently = <T>(work: (waiting: Waiting) => Promise<T>): Promise<T> =>
  interruptible((signal) => work({ signal, onWait }));
const say = (line: string): Promise<void> => print(`${printable(line)}\n`);

function addedText({ version, isNew, files, outside, earlierSource }: Added): string {
  const { source, problem, isUnrepeatable } = version;
  const kept = files.length > 0 ? `kept ${someOf(files, 5).replaceAll(';', ',')}` : 'no file to keep';
  return [
    isNew
      ? `Added ${labelOf(version)}: ${kept}.`
      : `${source} is unchanged: it is still ${labelOf(version)}.`,
    ...(earlierSource
      ? [`The version before was ${earlierSource}. If this is another bot, remove it and add it with --name.`]
      : []),
    ...(problem ? [`It is set aside. ${problem}.`] : []),
    ...(problem && /exited with|ENOENT|Cannot find/.test(problem)
      ? ['If it needs a file that was not kept, name that with --with.']
      : []),
    ...outside.map(
      (path) => `It names ${path}, which is not kept. If its play depends on that, use a relative path.`,
    ),
    ...(isNew && isUnrepeatable
      ? ['It uses the clock or chance of its own, so it plays, and is marked.']
      : []),
  ].join('\n  ');
}

const OUTPUT = {
  ...shared('json', 'out'),
  '--show-seed': 'include the seed, with which a bot could read any hand',
};

export const command: Definition = {
  description: "keep bots' versions, and rate them all on one scale",
  subcommands: {
    new: {
      description: 'start a league with other settings than the first add would',
      flags: {
        League: {
          ...shared('league'),
          '--games <count>': 'at each table (default: 2000)',
          '--move-timeout <seconds>':
            'the time budget: a longer move forfeits its game; 0 is no limit (default: 10)',
          '--seed <text>': 'whoever knows it can read any hand (default: random, and not shown)',
        },
        ...ruleGroup(),
      },
      examples: ['prsi-sim league new --preset pub --games 2000'],
      async action(flags: FlagsFor<NewOptions>) {
        const options = await optionsOf(flags);
        const { rules, preset, games } = await patiently((waiting) =>
          newLeague(folder(), { ...options, ...waiting }),
        );
        await say(
          `Started a league in ${current.league}: ${plural(games, 'game')} at each table; rules: ${describeRules(rules, preset)}.`,
        );
      },
    },
    add: {
      description: 'keep a copy of each bot as it is now, and check it',
      arguments: { '<bots...>': 'each a file, exec:COMMAND, or a built-in with options' },
      flags: {
        League: {
          ...shared('league'),
          '--name <name>': "whose next version it is (default: the file's name)",
          '--with <path>': repeatable(
            'a file or folder that it needs, and that is not found by itself; repeat it for more',
          ),
        },
      },
      examples: [
        'prsi-sim league add ./mine.ts bots/dan.py',
        'prsi-sim league add "exec:java -jar eva.jar" --with book/',
      ],
      async action(bots: string[], flags: { name?: string; with?: string[] }) {
        const { addToLeague } = await import('../../experiments/league/add.js');
        const onAdded = (news: Added): Promise<void> => say(addedText(news));
        await patiently((waiting) => addToLeague(folder(), { ...flags, ...waiting, bots, onAdded }));
      },
    },
    run: {
      description: 'play the games that are missing, and show the standings',
      flags: {
        League: { ...shared('league'), '--games <count>': 'raise the games at each table, for good' },
        Running: shared('threads', 'queue', 'no-kernel'),
        Output: OUTPUT,
      },
      examples: ['prsi-sim league run', 'prsi-sim league run --games 20k --out standings.html'],
      action: (flags: FlagsFor<LeagueOptions>) =>
        runAndDeliver(flags, (options) => runLeague(folder(), { ...options, onWait })),
    },
    show: {
      description: 'show the standings, and play nothing',
      flags: { League: shared('league'), Output: OUTPUT },
      examples: ['prsi-sim league show --out standings.html'],
      action: (flags: FlagsFor<LeagueOptions>) =>
        runAndDeliver(flags, (options) => showLeague(folder(), options)),
    },
    remove: {
      description: 'take bots out of the standings; their files stay',
      arguments: { '<names...>': 'each NAME for all its versions, or NAME@VERSION' },
      flags: { League: shared('league') },
      examples: ['prsi-sim league remove dan', 'prsi-sim league remove mine@3'],
      async action(names: string[]) {
        const removed = await patiently((waiting) => removeFromLeague(folder(), names, waiting));
        await say(
          removed.length > 0
            ? `Removed ${someOf(removed, 10).replaceAll(';', ',')}.`
            : 'That was removed already.',
        );
      },
    },
  },
};
