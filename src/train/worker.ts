import { workerData } from 'node:worker_threads';
import { positionText } from '../engine/position-text.js';
import { highWord, keyOf, lowWord } from '../engine/rng.js';
import { divertOutput } from '../plugins/output-cap.js';
import { Host, type Shared } from '../run/host.js';
import '../run/threads/inlining.js';
import { FaultError, type Misdeed, misdeedOf } from '../sim/fault.js';
import { Trace } from '../sim/trace.js';
import { Gym, type Sparring } from './gym.js';
import { type Plan, ruleSetsOf, STEP_GAMES } from './plan.js';

/** The arrays are shared between all threads. */
export interface Setup {
  plan: Plan;
  shared: Shared;
  weights: Float32Array;
  past: Float32Array;
  /** How many games of the round have been claimed. */
  claimed: Int32Array;
  /** One of each for every task of a round. */
  gradients: Int32Array[];
  traces: SharedArrayBuffer[];
}

/** The games of a training step, or a test against a yardstick. */
export type Round = { step: number } | { yardstick: number; games: number };

export interface Reply {
  wins: number;
  /** `opponent` counts through the plan's opponents, then its yardsticks. */
  fault?: Misdeed & { opponent: number; position?: string };
}

const { plan, shared, weights, past, claimed, gradients, traces }: Setup = workerData;
const host = new Host(shared);
const gym = new Gym(ruleSetsOf(plan));
const trainingKey = keyOf(`${plan.seed}\ntraining`);
const testKey = keyOf(`${plan.seed}\ntest`);
const everyone = [...plan.opponents, ...plan.yardsticks];
const loaded: Sparring[] = [];

divertOutput(shared.outputCounter);
process.exit = (code): never => {
  throw new FaultError('exit', `called process.exit(${code ?? ''})`);
};

/** An opponent's games of a step are neighbours, which keeps its weights in the processor's cache. */
function opponentIn(step: number, game: number): number {
  const count = plan.opponents.length;
  return Math.floor((game * count + (step % count)) / STEP_GAMES);
}

/** Plays games of a round until all are claimed. Who plays which makes no difference to the sum. */
export default async function work({ round, slot }: { round: Round; slot: number }): Promise<Reply> {
  const isLearning = 'step' in round;
  const games = isLearning ? STEP_GAMES : round.games;
  const trace = new Trace(traces[slot]);
  let wins = 0;
  let opponent = 0;
  gym.learner.weights.set(weights);
  gym.learner.gradient.fill(0);
  if (plan.opponents.includes('past')) gym.past.weights.set(past);
  try {
    for (let game = Atomics.add(claimed, 0, 1); game < games; game = Atomics.add(claimed, 0, 1)) {
      const number = isLearning ? round.step * STEP_GAMES + game : game;
      opponent = isLearning ? opponentIn(round.step, game) : plan.opponents.length + round.yardstick;
      if (loaded[opponent] === undefined) {
        const named = everyone[opponent];
        gym.game = undefined;
        trace.startLoading(opponent);
        loaded[opponent] = typeof named === 'string' ? named : await host.contender(named, plan.moveTimeout);
      }
      // Training has no series, so the trace's round can say who the opponent is.
      trace.startGame(lowWord(number), highWord(number), 0, opponent);
      if (gym.play(isLearning ? trainingKey : testKey, number, loaded[opponent], isLearning, trace)) wins++;
    }
  } catch (thrown) {
    if (typeof everyone[opponent] === 'string') throw thrown;
    return { wins, fault: { ...misdeedOf(thrown), opponent, position: gym.game && positionText(gym.game) } };
  } finally {
    trace.stop();
  }
  gradients[slot].set(gym.learner.gradient);
  return { wins };
}
