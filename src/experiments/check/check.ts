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
import { refusalIn } from '../../sim/refusal.js';
import { namesRules, type RuleOptions, rulesFor } from '../setup.js';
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

const RUN_KEYS = ['seed', 'moveTimeout', 'kernel', 'signal', 'onProgress'];
const MAX_FAULTS = 3;
/** The moves of each rule set's search for shared state, for each of its games, and the time for all of them. */
const TRIAL_MOVES = 20;
const TRIAL_MILLISECONDS = 2000;
const OPPONENTS = ['greedy', 'random:pass=true'];
const ADVICE = {
  random: 'It calls Math.random, so its games cannot be repeated. Use the rng that create receives.',
  clock: 'It reads the clock, so its games may depend on the machine. Make its budget a count.',
  unrepeatable:
    'The same games went differently the second time. It depends on the clock, or on randomness that is not from the seed.',
  state:
    'It carries state between games: the same games went differently in another order. Reset what it remembers in newGame.',
};

interface Played {
  /** The logs of each rule set's first and second half. */
  logs: string[];
  habits: Habits[];
  faults: string[];
  games: number;
}

interface Checks {
  run: Run;
  /** The strategy, then its opponents. */
  entrants: Entrant[];
  ruleSets: Rules[];
  games: number;
  onGames(games: number): void;
}

/** Plays every rule set. `halves` is the order in which the two halves of its deals are played. */
async function playAll(checks: Checks, halves: number[], local: LocalExecutor): Promise<Played> {
  const { run, entrants, ruleSets, games, onGames } = checks;
  const { seed, policy } = run.plan;
  const [subject, ...opponents] = entrants;
  const played: Played = { logs: [], habits: [], faults: [], games: 0 };
  for (const [at, rules] of ruleSets.entries()) {
    const lineup = Array.from({ length: rules.players }, (_, seat) =>
      seat === 0 ? subject : opponents[(at + seat) % 2],
    );
    const deals = Math.ceil(games / rules.players / 2);
    for (const half of halves) {
      const job = { rules, lineup, seed, from: half * deals, to: (half + 1) * deals };
      const batch: Batch = { ...policy, ...job, log: true, probe: true };
      const { log, fault, habits, tally } = await run.playHere(batch, local);
      played.logs[2 * at + half] = log;
      played.games += tally.deals * rules.players;
      onGames(tally.deals * rules.players);
      if (habits) played.habits.push(habits);
      if (!fault) continue;
      const error = await batchFaultError(batch, fault);
      if (error instanceof InputError) throw error;
      played.faults.push(error.message);
      if (fault.kind === 'timeout' || !fault.moment || played.faults.length === MAX_FAULTS) return played;
      break;
    }
  }
  return played;
}

/** Each try gets a thread of its own, where the plugin is loaded afresh and under watch. */
const playAfresh = (checks: Checks, halves = [0, 1]): Promise<Played> =>
  withLocal(checks.run.plan, (local) => playAll(checks, halves, local));

/** A strategy need not play card effects and runs, so a fault under them is only a warning. */
async function tryWiderRules(checks: Checks): Promise<void> {
  const ruleSets = checkedRuleSets().filter(isWider);
  if (refusalIn(checks.entrants, ruleSets[0])) return;
  const [fault] = await playAfresh({ ...checks, ruleSets }).then(
    ({ faults }) => faults,
    (error) => {
      if (!(error instanceof InputError)) throw error;
      return [error.message];
    },
  );
  if (fault)
    checks.run.witness.warn(
      `It cannot play card effects or runs, as in faraon and maumau, or the further rules:\n${fault}\nThat matters only under such rules`,
    );
}

/** A run gives each player a copy of a plugin's own files, but not of a package, an object or `globalThis`. */
async function sharedState(checks: Checks, local: LocalExecutor): Promise<Problem[]> {
  const { run, entrants, ruleSets, games } = checks;
  const [subject] = entrants;
  const limits = { moves: TRIAL_MOVES * games, milliseconds: TRIAL_MILLISECONDS / ruleSets.length };
  for (const rules of ruleSets) {
    const input = { lineup: [subject] as [Entrant], rules, options: subject.options, ...limits };
    const task = local.perform({ name: 'disturb', input, policy: run.plan.policy });
    const reply = await interruptibly(task, run.plan.signal);
    if ('fault' in reply) return [{ kind: 'fault', message: faultError(subject.label, reply.fault).message }];
    if (reply.disturbance !== 'create' && reply.disturbance !== 'play') continue;
    const message = `Its players share state, as in its module: it ${SHARED_STATE[reply.disturbance]}`;
    return [{ kind: 'state', message }];
  }
  return [];
}

/** Those of the first try. If it had none, further tries go on until one finds any. */
async function problemsIn(checks: Checks, first: Played): Promise<Problem[]> {
  const problems = first.faults.map((message): Problem => ({ kind: 'fault', message }));
  for (const kind of ['random', 'clock'] as const) {
    const place = first.habits.find((seen) => seen[kind] !== undefined)?.[kind];
    if (place !== undefined) problems.push({ kind, message: `${ADVICE[kind]}\n  ${place}`.trim() });
  }
  if (problems.length > 0) return problems;
  const differs = async (halves: number[]): Promise<boolean> =>
    (await playAfresh(checks, halves)).logs.some((log, at) => log !== first.logs[at]);
  if (await differs([0, 1])) return [{ kind: 'unrepeatable', message: ADVICE.unrepeatable }];
  if (await differs([1, 0])) return [{ kind: 'state', message: ADVICE.state }];
  return isPlugin(checks.entrants[0])
    ? withLocal(checks.run.plan, (local) => sharedState(checks, local))
    : [];
}

/** Plays a strategy under many rule sets, several times over, and reports what would make its results wrong. */
export async function checkStrategy(options: CheckOptions): Promise<CheckResult> {
  checkKeys(options, ['strategy', 'preset', 'rules', 'games', ...RUN_KEYS]);
  const games = readNumber('games', { min: 1, max: 10_000, integer: true }, options.games ?? 100);
  const isChosen = namesRules(options);
  const ruleSets = isChosen ? [rulesFor(1, options)] : checkedRuleSets().filter((rules) => !isWider(rules));
  let played = 0;
  const onGames = (more: number): void => {
    played += more;
    options.onProgress?.({ games: played, resumed: 0 });
  };
  const inputs = [options.strategy, ...OPPONENTS];
  return runExperiment({ ...options, threads: 1 }, inputs, async (run, entrants) => {
    const checks = { run, entrants, ruleSets, games, onGames };
    const first = await playAfresh(checks);
    const problems = await problemsIn(checks, first);
    if (problems.length === 0 && !isChosen) await tryWiderRules(checks);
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
        slowestMicroseconds: 1000 * Math.max(0, ...first.habits.map((habits) => habits.slowestMilliseconds)),
      },
    };
  });
}
