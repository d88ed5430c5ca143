import { type Command, Option } from 'commander';
import { InputError } from '../../engine/input/errors.js';
import { runMatch } from '../../experiments/match/match.js';
import type { SprtBounds } from '../../stats/sprt.js';
import { addExperimentFlags, type ExperimentFlags, runAndDeliver } from '../experiment.js';
import { lineupGroup, logFlag, playersOf, single, type Typed } from '../flags.js';

interface Flags extends ExperimentFlags {
  sprt?: boolean;
  elo0?: Typed;
  elo1?: Typed;
  alpha?: Typed;
  beta?: Typed;
  eloModel?: SprtBounds['model'];
}

function sprtOf({ sprt, elo0, elo1, alpha, beta, eloModel: model }: Flags): Partial<SprtBounds> | undefined {
  const bounds = { elo0, elo1, alpha, beta, model };
  if (sprt) return bounds;
  if (Object.values(bounds).every((value) => value === undefined)) return undefined;
  throw new InputError('--elo0, --elo1, --alpha, --beta and --elo-model apply only with --sprt.');
}

/** A match is what the program does with no subcommand. */
export function addMatch(program: Command): void {
  addExperimentFlags(
    program,
    [
      lineupGroup(),
      [
        'Length:',
        [
          single('--games <count>', 'such as 100k or 2M, rounded up to whole deals (default: 10000)'),
          new Option('--sprt', 'stop as soon as it is known whether A is better; --games is then a cap'),
          single('--elo0 <elo>', 'a lead of at most this is not better (default: 0)'),
          single('--elo1 <elo>', 'a lead of at least this is better (default: 5)'),
          single('--alpha <rate>', 'the chance of a false "better" (default: 0.05)'),
          single('--beta <rate>', 'the chance of a false "not better" (default: 0.05)'),
          single('--elo-model <name>', 'logistic or normalized (default: logistic)'),
        ],
      ],
    ],
    [
      'prsi-sim --games 100000 --a greedy --b mcts',
      'prsi-sim --a greedy --b random --c random --preset krejca --seed 7 --json',
      'prsi-sim --a ./mine.ts --b greedy --sprt',
      'prsi-sim --a ./mine.ts --b mcts:iterations=2000 --rule handSize=5 --out mine.csv',
    ],
    logFlag(),
  ).action(async (flags: Flags) => {
    const setup = { players: playersOf(flags), games: flags.games, sprt: sprtOf(flags), log: flags.log };
    await runAndDeliver(flags, (options) => runMatch({ ...setup, ...options }));
  });
}
