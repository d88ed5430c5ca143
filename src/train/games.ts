import type { Move } from '../engine/moves.js';
import { highWord, type Key, keyOf, lowWord, Stream, streamHigh } from '../engine/rng.js';
import { MAX_PLAYERS, type Rules } from '../engine/rules.js';
import type { View } from '../engine/view.js';
import type { Mix } from '../formats/constants.js';
import { Inferences } from '../network/inferences.js';
import { Network } from '../network/network.js';
import { Rater } from '../network/rater.js';
import type { Entrant } from '../sim/batch.js';
import { type Fault, faultOf, questionIn, setUpFault } from '../sim/fault.js';
import { Table } from '../sim/table.js';
import type { Trace } from '../sim/trace.js';
import type { Player, Strategy } from '../strategy/contract.js';
import { Episode, MAX_TURNS_EACH } from './episode.js';
import { Learner } from './learner.js';
import { ruleSetsOf } from './mixes.js';

/** Who takes every seat but the learner's: itself, one of its earlier selves, or that index of the lineup. */
type Against = 'self' | 'past' | number;

/** The games of one step or test. Each thread gets the same batch, and claims games until none is left. */
export interface TrainingBatch {
  seed: string;
  rules: Rules | Mix;
  lineup: Entrant[];
  /** The number of the first game, and whom each game is against. */
  first: number;
  against: Against[];
  weights: Float32Array;
  past?: Float32Array;
  /** Shared: how many games have been claimed. */
  claimed: Int32Array;
  /** Shared: where this thread leaves what its games teach. A test has none. */
  gradient?: Int32Array;
}

/** The share of choices that are made at random, to find out what other moves are worth. */
const EXPLORATION = 0.03;
/** The lane of random numbers that neither the seats nor the talon use. */
const TRAINER_LANE = 6;

/** A table for one rule set, with the learner's ways to play there. */
type TrainingTable = { table: Table } & Record<'learning' | 'tested' | 'past', Player>;

/** Plays the learner's games on one thread. A game depends only on the weights, the seed and its number. */
export class TrainingGames {
  private readonly learner = new Learner();
  private readonly past = new Network();
  private readonly ruleSets: Rules[];
  private readonly tables: TrainingTable[] = [];
  private readonly episodes = Array.from({ length: MAX_PLAYERS }, () => new Episode(this.learner));
  private readonly inferences = new Inferences();
  private readonly rng = new Stream();
  /** Seat by seat, 0 for the learner and 1 for the other side. */
  private readonly sides = new Uint8Array(MAX_PLAYERS);

  constructor({ rules, seed }: TrainingBatch) {
    this.ruleSets = ruleSetsOf(rules, seed);
  }

  /** Which thread plays which game makes no difference to the sums. */
  play(batch: TrainingBatch, strategies: Strategy[], trace?: Trace): { wins: number } | { fault: Fault } {
    const { against, claimed, gradient } = batch;
    const key = keyOf(`${batch.seed}\n${gradient ? 'training' : 'test'}`);
    let wins = 0;
    this.learner.weights.set(batch.weights);
    this.learner.gradient.fill(0);
    if (batch.past) this.past.weights.set(batch.past);
    for (let at = Atomics.add(claimed, 0, 1); at < against.length; at = Atomics.add(claimed, 0, 1)) {
      const result = this.playGame(batch, at, key, strategies, trace);
      if (typeof result === 'object') return { fault: result };
      if (result) wins++;
    }
    gradient?.set(this.learner.gradient);
    return { wins };
  }

  /** Whether the learner won. */
  private playGame(
    batch: TrainingBatch,
    at: number,
    key: Key,
    strategies: Strategy[],
    trace?: Trace,
  ): boolean | Fault {
    const { rng, sides } = this;
    const [low, high] = [lowWord(batch.first + at), highWord(batch.first + at)];
    const against = batch.against[at];
    rng.start(key, low, streamHigh(high, TRAINER_LANE, 0));
    const { table, learning, tested, past } = this.tableFor(rng.below(this.ruleSets.length));
    const { game } = table;
    const { players, maxTurns } = game.rules;
    const own = rng.below(players);
    sides.fill(against === 'self' ? 0 : 1)[own] = 0;
    table.seat(0, () => (batch.gradient ? learning : tested));
    if (typeof against === 'number') {
      trace?.startLoading(against);
      try {
        table.seat(1, (seat) => table.player(strategies[against], batch.lineup[against].options, seat));
      } catch (thrown) {
        return setUpFault(thrown, against);
      }
      trace?.startGame(low, high, 0, 0);
    } else {
      trace?.stop();
      table.seat(1, () => past);
    }
    table.deal(key, low, high, 0);
    this.inferences.clear();
    const lastTurn = batch.gradient ? MAX_TURNS_EACH * players : maxTurns;
    try {
      // Turn by turn, because only the first place counts.
      while (!game.over && game.winner < 0 && game.turns < lastTurn)
        table.playTurns(sides, game.turns + 1, trace, undefined);
    } catch (thrown) {
      if (typeof against !== 'number' || game.seat === own) throw thrown;
      return { ...faultOf(thrown, against), question: questionIn(game) };
    }
    for (let seat = 0; seat < players; seat++) this.episodes[seat].finish(game.winner === seat ? 1 : 0);
    return game.winner === own;
  }

  private tableFor(index: number): TrainingTable {
    if (this.tables[index]) return this.tables[index];
    const rules = this.ruleSets[index];
    const rater = new Rater(this.learner, rules);
    const playing = (by: Rater): Player => ({ choose: (view) => by.choose(view, this.inferences, this.rng) });
    this.tables[index] = {
      table: new Table(rules),
      learning: { choose: (view) => this.explore(rater, view) },
      tested: playing(rater),
      past: playing(new Rater(this.past, rules)),
    };
    return this.tables[index];
  }

  private explore(rater: Rater, view: View): Move {
    const { rng } = this;
    rater.list(view);
    if (rater.count === 1) return rater.moves[0];
    const best = rater.score(view, this.inferences);
    const chosen = rng.fraction() < EXPLORATION ? rng.below(rater.count) : rater.settle(view, best, rng);
    this.episodes[view.seat].record(rater, chosen, best);
    return rater.moves[chosen];
  }
}
