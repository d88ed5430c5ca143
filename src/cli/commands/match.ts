import { InputError } from '../../engine/input/errors.js';
import { type MatchOptions, runMatch } from '../../experiments/match/match.js';
import type { SprtBounds } from '../../stats/sprt.js';
import type { Definition } from '../command.js';
import { runAndDeliver } from '../experiment.js';
import { experimentGroups, type FlagsFor, PLAYERS, playersOf, shared } from '../flags.js';

type Flags = FlagsFor<Omit<MatchOptions, 'sprt'>> &
  Partial<Omit<SprtBounds, 'model'>> & { sprt?: boolean; eloModel?: SprtBounds['model'] };

/** A match is what the program does with no subcommand. */
export const command: Definition = {
  description:
    'Plays seeded games of Prší between strategies, and says which is better. With no command it runs a match.',
  flags: {
    Players: PLAYERS,
    Length: {
      '--games <count>': 'such as 100k or 2M, rounded up to whole deals (default: 10000)',
      '--sprt': 'stop as soon as it is known whether A is better; --games is then a cap',
      '--elo0 <elo>': 'a lead of at most this is not better (default: 0)',
      '--elo1 <elo>': 'a lead of at least this is better (default: 5)',
      '--alpha <rate>': 'the chance of a false "better" (default: 0.05)',
      '--beta <rate>': 'the chance of a false "not better" (default: 0.05)',
      '--elo-model <name>': 'logistic or normalized (default: logistic)',
    },
    ...experimentGroups(shared('log')),
  },
  examples: [
    'prsi-sim --games 100000 --a greedy --b mcts',
    'prsi-sim --a greedy --b random --c random --preset krejca --seed 7 --json',
    'prsi-sim --a ./mine.ts --b greedy --sprt',
    'prsi-sim --a ./mine.ts --b mcts:iterations=2000 --rule handSize=5 --out mine.csv',
  ],
  async action({ sprt, elo0, elo1, alpha, beta, eloModel: model, ...flags }: Flags) {
    const players = playersOf(flags);
    const bounds = { elo0, elo1, alpha, beta, model };
    if (!sprt && Object.values(bounds).some((value) => value !== undefined))
      throw new InputError('--elo0, --elo1, --alpha, --beta and --elo-model apply only with --sprt.');
    await runAndDeliver({ ...flags, players, sprt: sprt ? bounds : undefined }, runMatch);
  },
};
