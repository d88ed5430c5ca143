import { highWord, type Key, keyOf, lowWord, Stream, streamHigh } from '../../engine/rng.js';
import { MAX_PLAYERS, type Rules } from '../../engine/rules.js';
import type { FaultKind, Mix, Trainee } from '../../formats/constants.js';
import type { Entrant } from '../../sim/batch.js';
import { type Fault, faultOf, questionIn, setUpFault } from '../../sim/fault.js';
import { refusalIn } from '../../sim/refusal.js';
import { Table } from '../../sim/table.js';
import type { Trace } from '../../sim/trace.js';
import type { Strategy } from '../../strategy/contract.js';
import { ruleSetsOf } from './mixes.js';
import { type Learner, type LearnerPlayers, MAX_TURNS_EACH } from './student.js';
import { STUDENTS } from './students.js';

/** Who takes every seat but the learner's: itself, one of its earlier selves, or that index of the lineup. */
type Against = 'self' | 'past' | number;

/** The games of one step or test. Each thread gets the same batch, and claims games until none is left. */
export interface TrainingBatch {
  trainee: Trainee;
  seed: string;
  rules: Rules | Mix;
  lineup: Entrant[];
  /** The number of the first game, and whom each game is against. */
  first: number;
  against: Against[];
  weights: Uint8Array;
  past?: Uint8Array;
  /** Shared: how many games have been claimed. */
  claimed: Int32Array;
  /** Shared: where this thread leaves what its games teach. A test has none. */
  gradient?: Int32Array;
  /** If an opponent's fault costs it only that game: the games in which one has hung or taken its thread down. */
  forfeits?: Forfeited[];
}

/** A game that ended in a fault of that index of the lineup. It counts as won, and teaches nothing. */
export interface Forfeited {
  game: number;
  player: number;
  kind: FaultKind;
}

export interface TrainingReply {
  wins: number;
  forfeits: Forfeited[];
}

/** The lane of random numbers that neither the seats nor the talon use. */
const TRAINER_LANE = 6;

/** Plays the learner's games on one thread. A game depends only on the weights, the seed and its number. */
export class TrainingGames {
  private readonly rng = new Stream();
  private readonly learner: Learner;
  private readonly ruleSets: Rules[];
  /** By index into the lineup: those that the entrant can play. */
  private readonly ruleSetsAgainst: Rules[][];
  private readonly tables = new Map<Rules, { table: Table } & LearnerPlayers>();
  /** Seat by seat, 0 for the learner and 1 for the other side. */
  private readonly sides = new Uint8Array(MAX_PLAYERS);

  constructor({ trainee, rules, seed, lineup }: TrainingBatch) {
    this.learner = STUDENTS[trainee].learner(this.rng);
    this.ruleSets = ruleSetsOf(rules, seed);
    this.ruleSetsAgainst = lineup.map((entrant) =>
      this.ruleSets.filter((one) => typeof rules !== 'string' || !refusalIn([entrant], one)),
    );
  }

  /** Which thread plays which game makes no difference to the sums. */
  play(batch: TrainingBatch, strategies: Strategy[], trace?: Trace): TrainingReply | { fault: Fault } {
    const { against, claimed, gradient } = batch;
    const key = keyOf(`${batch.seed}\n${gradient ? 'training' : 'test'}`);
    const forfeits: Forfeited[] = [];
    let wins = 0;
    this.learner.setWeights(batch.weights, batch.past);
    this.learner.gradient.fill(0);
    for (let at = Atomics.add(claimed, 0, 1); at < against.length; at = Atomics.add(claimed, 0, 1)) {
      const game = batch.first + at;
      const known = batch.forfeits?.find((forfeit) => forfeit.game === game);
      const ending = known ?? this.playGame(batch, at, key, strategies, trace);
      if (ending !== 'lost') wins++;
      if (ending === 'won' || ending === 'lost') continue;
      if ('what' in ending && (!batch.forfeits || ending.isInSetUp)) return { fault: ending };
      forfeits.push({ game, player: ending.player, kind: ending.kind });
    }
    gradient?.set(this.learner.gradient);
    return { wins, forfeits };
  }

  /** How it ends for the learner. The opponent's fault counts as a win. */
  private playGame(
    batch: TrainingBatch,
    at: number,
    key: Key,
    strategies: Strategy[],
    trace?: Trace,
  ): 'won' | 'lost' | Fault {
    const { rng, sides } = this;
    const [low, high] = [lowWord(batch.first + at), highWord(batch.first + at)];
    const against = batch.against[at];
    const ruleSets = typeof against === 'number' ? this.ruleSetsAgainst[against] : this.ruleSets;
    rng.start(key, low, streamHigh(high, TRAINER_LANE, 0));
    const { table, learning, tested, past } = this.tableFor(ruleSets[rng.below(ruleSets.length)]);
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
    this.learner.startGame(own, against === 'self');
    const lastTurn = batch.gradient ? MAX_TURNS_EACH * players : maxTurns;
    try {
      // Turn by turn, because only the first place counts.
      while (!game.over && game.winner < 0 && game.turns < lastTurn)
        table.playTurns(sides, game.turns + 1, trace, undefined);
    } catch (thrown) {
      if (typeof against !== 'number' || game.seat === own) throw thrown;
      table.dismiss(strategies[against], batch.lineup[against].options, game.seat);
      return { ...faultOf(thrown, against), question: questionIn(game) };
    }
    this.learner.learnFrom(game);
    return game.winner === own ? 'won' : 'lost';
  }

  private tableFor(rules: Rules): { table: Table } & LearnerPlayers {
    const known = this.tables.get(rules) ?? { table: new Table(rules), ...this.learner.playersFor(rules) };
    this.tables.set(rules, known);
    return known;
  }
}
