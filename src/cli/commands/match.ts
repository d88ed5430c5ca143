import { InputError, quote } from '../../engine/input/errors.js';
import { asTyped } from '../../engine/input/pasted.js';
import { readChoice } from '../../engine/input/settings.js';
import { type MatchOptions, runMatch } from '../../experiments/match/match.js';
import { OUTSIDE, type PlanOptions } from '../../run/plan.js';
import type { SprtBounds } from '../../stats/sprt.js';
import { type Definition, HIDDEN } from '../command.js';
import { runAndDeliver } from '../experiment.js';
import { experimentGroups, type FlagsFor, PLAYERS, playersOf, shared } from '../flags.js';

type Flags = FlagsFor<Omit<MatchOptions, 'sprt'>> &
  Partial<Omit<SprtBounds, 'model'>> & {
    sprt?: boolean;
    eloModel?: SprtBounds['model'];
    points?: string;
    require?: string;
    python?: boolean;
  };

/** The bounds that each requirement has by default. */
const REQUIREMENTS = { better: { elo0: 0, elo1: 5 }, 'not-worse': { elo0: -5, elo1: 0 } };
const UNMET = 3;

/** The library reads the numbers. */
function boundsOf({ elo0, elo1, eloModel: model, points, require }: Flags): object {
  if (points === undefined) {
    const names = Object.keys(REQUIREMENTS) as (keyof typeof REQUIREMENTS)[];
    const usual = REQUIREMENTS[readChoice('require', names, require ?? 'better')];
    return { elo0: elo0 ?? usual.elo0, elo1: elo1 ?? usual.elo1, model };
  }
  if ((elo0 ?? elo1 ?? model) !== undefined)
    throw new InputError('give the bounds in points or in Elo, not in both.');
  const ends = asTyped(points).split('..');
  if (ends.length !== 2) throw new InputError(`--points takes two bounds, as 0..1, not ${quote(points)}.`);
  return { elo0: ends[0], elo1: ends[1], model: 'points' };
}

/** For `run_match`. */
async function playingForPython(): Promise<typeof runMatch> {
  const python = new (await import('../environment/python.js')).Python();
  void python.listen();
  const outside: PlanOptions = { [OUTSIDE]: python.ask };
  return (options) => runMatch({ ...outside, ...options }).finally(python.end);
}

/** A match is what the program does with no subcommand. */
export const command: Definition = {
  description:
    'Plays seeded games of Prší between strategies, and says which is better. With no command it runs a match.',
  flags: {
    Players: { ...PLAYERS, '--python': HIDDEN },
    Length: {
      '--games <count>': 'such as 100k or 2M, rounded up to whole deals (default: 10000)',
      '--time <duration>': 'stop after this long, such as 90s or 10m, with the result so far',
      '--sprt': 'stop as soon as it is known whether A is better than B; --games is then a cap',
      '--require <verdict>':
        'exit with status 3 unless A is: better, or not-worse (with the bounds -5 and 0)',
      '--elo0 <elo>': 'a lead of at most this is not better (default: 0)',
      '--elo1 <elo>': 'a lead of at least this is better (default: 5)',
      '--points <low..high>': "the two bounds as A's win rate less B's, in points, such as 0..1",
      '--alpha <rate>': 'the chance of a false "better" (default: 0.05)',
      '--beta <rate>': 'the chance of a false "not better" (default: 0.05)',
      '--elo-model <name>': 'logistic, normalized or points (default: logistic)',
    },
    ...experimentGroups(shared('log')),
  },
  examples: [
    'prsi-sim --games 100000 --a greedy --b mcts',
    'prsi-sim --a greedy --b random --c random --preset krejca --seed 7 --json',
    'prsi-sim --a ./new.ts --b ./old.ts --sprt --require better --time 10m',
    'prsi-sim --a ./mine.ts --b mcts:iterations=2000 --rule handSize=5 --out mine.csv',
  ],
  async action(given: Flags) {
    const { sprt, elo0, elo1, alpha, beta, eloModel, points, require, python, ...flags } = given;
    const play = python ? await playingForPython() : runMatch;
    const players = playersOf(flags);
    if (!sprt && (elo0 ?? elo1 ?? alpha ?? beta ?? eloModel ?? points ?? require) !== undefined)
      throw new InputError(
        '--require, --elo0, --elo1, --points, --alpha, --beta and --elo-model apply only with --sprt.',
      );
    if (require !== undefined) readChoice('require', Object.keys(REQUIREMENTS), require);
    const bounds = sprt && { ...boundsOf(given), alpha, beta };
    const result = await runAndDeliver({ ...flags, players, sprt: bounds }, play);
    if (require !== undefined && result.sprt?.verdict !== 'better') process.exitCode = UNMET;
  },
};
