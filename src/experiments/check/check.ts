import { InputError } from '../../engine/input/errors.js';
import { checkKeys } from '../../engine/input/names.js';
import { readNumber } from '../../engine/input/settings.js';
import { isWider, type Rules } from '../../engine/rules.js';
import type { StoredEntrant } from '../../formats/parts.js';
import type { Envelope } from '../../formats/results.js';
import { SHARED_STATE } from '../../host/plugins/disturbance.js';
import type { PlayerInput } from '../../host/plugins/entrants.js';
import { typeErrorsOf } from '../../host/plugins/type-errors.js';
import type { LocalExecutor } from '../../run/executor.js';
import { runExperiment } from '../../run/experiment.js';
import { interruptibly, withLocal } from '../../run/local.js';
import type { RunOptions } from '../../run/plan.js';
import type { Run } from '../../run/run.js';
import { type Batch, type Entrant, type Habits, isPlugin, storedEntrant } from '../../sim/batch.js';
import { batchFaultError, faultError } from '../../sim/fault-message.js';
import { refusalIn } from '../playable.js';
import { type RuleOptions, rulesFor } from '../setup.js';
import { checkedRuleSets } from './rules.js';

/** With a preset or rules, it is checked under those alone. */
export interface CheckOptions
  extends RuleOptions,
    Pick<RunOptions, 'seed' | 'moveTimeout' | 'kernel' | 'signal' | 'onProgress'> {
  strategy: PlayerInput;
  /** Games under each rule set. Default 100. */
  games?: number;
}

export interface Problem {
  kind: 'fault' | 'random' | 'clock' | 'unrepeatable' | 'state' | 'types';
  message: string;
}

export interface CheckResult extends Envelope {
  kind: 'check';
  player: StoredEntrant;
  ruleSets: number;
  /** Whether TypeScript was there to check a plugin's types. Absent for other strategies. */
  areTypesChecked?: boolean;
  games: number;
  problems: Problem[];
  moveTime: { moves: number; meanMicroseconds: number; slowestMicroseconds: number };
}

const MAX_FAULTS = 3;
/** The moves of each rule set's search for shared state, for each of its games, and the time for all of them. */
const TRIAL_MOVES = 20;
const TRIAL_MILLISECONDS = 2000;
const OPPONENTS = ['greedy', 'random:pass=true'];

interface Played {
  /** The logs of each rule set's first and second half. */
  logs: string[];
  habits: Habits[];
  faults: string[];
  games: number;
}

interface Checks {
  /** The strategy, then its opponents. */
  entrants: Entrant[];
  ruleSets: Rules[];
  games: number;
  onGames(games: number): void;
}

/** Plays every rule set. `halves` is the order in which the two halves of its deals are played. */
async function playAll(
  run: Run,
  local: LocalExecutor,
  { entrants, ruleSets, games, onGames }: Checks,
  halves: number[],
): Promise<Played> {
  const { seed, policy } = run.plan;
  const [subject, ...opponents] = entrants;
  const played: Played = { logs: [], habits: [], faults: [], games: 0 };
  for (const [at, rules] of ruleSets.entries()) {
    const lineup = Array.from({ length: rules.players }, (_, seat) =>
      seat === 0 ? subject : opponents[(at + seat) % 2],
    );
    const deals = Math.ceil(games / rules.players / 2);
    for (const half of halves) {
      const range = { from: half * deals, to: (half + 1) * deals };
      const batch: Batch = {
        ...policy,
        rules,
        lineup,
        seed,
        ...range,
        log: true,
        probe: true,
      };
      const { log, fault, habits, tally } = await run.playHere(batch, local);
      played.logs[2 * at + half] = log;
      played.games += tally.deals * rules.players;
      onGames(tally.deals * rules.players);
      if (habits) played.habits.push(habits);
      if (!fault) continue;
      const error = batchFaultError(batch, fault);
      if (error instanceof InputError) throw error;
      played.faults.push(error.message);
      if (fault.kind === 'timeout' || !fault.moment || played.faults.length === MAX_FAULTS) return played;
      break;
    }
  }
  return played;
}

/** A strategy need not play card effects and runs, so a fault under them is only a warning. */
async function tryWiderRules(run: Run, checks: Checks): Promise<void> {
  if (refusalIn(checks.entrants, checks.ruleSets[0])) return;
  const [fault] = await withLocal(run.plan, (local) => playAll(run, local, checks, [0, 1])).then(
    ({ faults }) => faults,
    (error) => {
      if (!(error instanceof InputError)) throw error;
      return [error.message];
    },
  );
  if (fault)
    run.witness.warn(
      `It cannot play card effects or runs, as in faraon and maumau:\n${fault}\nThat matters only under such rules`,
    );
}

/** A run gives each player a copy of a plugin's own files, but not of a package, an object or `globalThis`. */
async function sharedState({ plan }: Run, local: LocalExecutor, checks: Checks): Promise<Problem[]> {
  const {
    entrants: [subject],
    ruleSets,
    games,
  } = checks;
  const limits = { moves: TRIAL_MOVES * games, milliseconds: TRIAL_MILLISECONDS / ruleSets.length };
  for (const rules of ruleSets) {
    const input = { lineup: [subject] as [Entrant], rules, options: subject.options, ...limits };
    const reply = await interruptibly(
      local.perform({ name: 'disturb', input, policy: plan.policy }),
      plan.signal,
    );
    if ('fault' in reply) return [{ kind: 'fault', message: faultError(subject.label, reply.fault).message }];
    if (reply.disturbance === 'create' || reply.disturbance === 'play')
      return [
        {
          kind: 'state',
          message: `Its players share state, as in its module: it ${SHARED_STATE[reply.disturbance]}`,
        },
      ];
  }
  return [];
}

function habitProblems(habits: Habits[]): Problem[] {
  const advice = {
    random: 'It calls Math.random, so its games cannot be repeated. Use the rng that create receives.',
    clock: 'It reads the clock, so its games may depend on the machine. Make its budget a count.',
  };
  return (['random', 'clock'] as const).flatMap((kind) => {
    const place = habits.find((seen) => seen[kind] !== undefined)?.[kind];
    return place === undefined ? [] : { kind, message: `${advice[kind]}\n  ${place}`.trim() };
  });
}

/** Plays a strategy under many rule sets, several times over, and reports what would make its results wrong. */
export async function checkStrategy(options: CheckOptions): Promise<CheckResult> {
  checkKeys(options, [
    'strategy',
    'preset',
    'rules',
    'games',
    'seed',
    'moveTimeout',
    'kernel',
    'signal',
    'onProgress',
  ]);
  const games = readNumber('games', { min: 1, max: 10_000, integer: true }, options.games ?? 100);
  const isChosen = options.preset !== undefined || Object.keys(options.rules ?? {}).length > 0;
  const ruleSets = isChosen ? [rulesFor(1, options)] : checkedRuleSets().filter((rules) => !isWider(rules));
  let played = 0;
  const onGames = (more: number): void => {
    played += more;
    options.onProgress?.({ games: played, resumed: 0 });
  };
  return runExperiment(
    { ...options, threads: 1 },
    [options.strategy, ...OPPONENTS],
    async (run, entrants) => {
      // Each try gets a thread of its own, where the plugin is loaded afresh and under watch.
      const play = (halves: number[]): Promise<Played> =>
        withLocal(run.plan, (local) => playAll(run, local, { entrants, ruleSets, games, onGames }, halves));
      const first = await play([0, 1]);
      const differs = async (halves: number[]): Promise<boolean> =>
        (await play(halves)).logs.some((log, at) => log !== first.logs[at]);
      const problems = [
        ...first.faults.map((message): Problem => ({ kind: 'fault', message })),
        ...habitProblems(first.habits),
      ];
      if (problems.length === 0 && (await differs([0, 1]))) {
        const message =
          'The same games went differently the second time. It depends on the clock, or on randomness that is not from the seed.';
        problems.push({ kind: 'unrepeatable', message });
      } else if (problems.length === 0 && (await differs([1, 0]))) {
        const message =
          'It carries state between games: the same games went differently in another order. Reset what it remembers in newGame.';
        problems.push({ kind: 'state', message });
      }
      if (problems.length === 0 && isPlugin(entrants[0]))
        problems.push(
          ...(await withLocal(run.plan, (local) =>
            sharedState(run, local, { entrants, ruleSets, games, onGames }),
          )),
        );
      if (problems.length === 0 && !isChosen)
        await tryWiderRules(run, { entrants, ruleSets: checkedRuleSets().filter(isWider), games, onGames });
      const { file } = entrants[0];
      const typeErrors = file === undefined ? undefined : typeErrorsOf(file);
      for (const { message, isSure } of typeErrors ?? []) {
        if (isSure) problems.push({ kind: 'types', message });
        else run.witness.warn(message.replace(/\.$/, ''));
      }
      const total = (field: 'moves' | 'milliseconds'): number =>
        first.habits.reduce((sum, habits) => sum + habits[field], 0);
      return {
        kind: 'check' as const,
        player: storedEntrant(entrants[0]),
        ruleSets: Math.ceil(first.logs.length / 2),
        ...(file !== undefined && { areTypesChecked: typeErrors !== undefined }),
        games: first.games,
        problems,
        moveTime: {
          moves: total('moves'),
          meanMicroseconds: (1000 * total('milliseconds')) / Math.max(1, total('moves')),
          slowestMicroseconds:
            1000 * Math.max(0, ...first.habits.map((habits) => habits.slowestMilliseconds)),
        },
      };
    },
  );
}
