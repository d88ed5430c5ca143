import type { Game } from '../engine/game.js';
import type { Move } from '../engine/moves.js';
import { highWord, type Key, lowWord, Stream, streamHigh } from '../engine/rng.js';
import { MAX_PLAYERS, type Rules } from '../engine/rules.js';
import { Inferences } from '../network/inferences.js';
import { Network } from '../network/network.js';
import { Rater } from '../network/rater.js';
import { illegalMove } from '../sim/fault.js';
import { type Contender, Table } from '../sim/table.js';
import type { Trace } from '../sim/trace.js';
import type { Player } from '../strategy/contract.js';
import { Episode, MAX_ROUNDS } from './episode.js';
import { Learner } from './learner.js';

/** The share of choices that are made at random, to find out what other moves are worth. */
const CURIOSITY = 0.03;
/** The lane of random numbers that neither the seats nor the talon use. */
const TRAINER_LANE = 6;

export type Sparring = 'self' | 'past' | Contender;

interface Court {
  table: Table;
  rater: Rater;
  pastRater: Rater;
  players: Map<Contender, Player[]>;
}

/** Plays the learner's games on one thread. A game depends only on the weights, the key and its number. */
export class Gym {
  readonly learner = new Learner();
  readonly past = new Network();
  /** The game in play. */
  game: Game | undefined;
  private readonly ruleSets: Rules[];
  private readonly courts: (Court | undefined)[];
  private readonly episodes = Array.from({ length: MAX_PLAYERS }, () => new Episode(this.learner));
  private readonly inferences = new Inferences();
  private readonly rng = new Stream();

  constructor(ruleSets: Rules[]) {
    this.ruleSets = ruleSets;
    this.courts = ruleSets.map(() => undefined);
  }

  /** The opponent takes every other seat. Returns whether the learner won. */
  play(key: Key, number: number, opponent: Sparring, isLearning: boolean, trace: Trace): boolean {
    const { rng, inferences } = this;
    rng.start(key, lowWord(number), streamHigh(highWord(number), TRAINER_LANE, 0));
    const court = this.court(rng.below(this.ruleSets.length));
    const { game } = court.table;
    const { view, rules } = game;
    const own = rng.below(rules.players);
    const players = typeof opponent === 'string' ? undefined : this.seat(court, opponent);
    this.game = game;
    court.table.deal(key, lowWord(number), highWord(number), 0);
    inferences.clear();
    const lastTurn = isLearning ? MAX_ROUNDS * rules.players : rules.maxTurns;
    while (game.over === false && game.winner < 0 && game.turns < lastTurn) {
      const { seat } = game;
      let move: Move;
      if (seat === own || opponent === 'self') {
        move = isLearning ? this.practise(court.rater, game) : court.rater.choose(view, inferences, rng);
      } else if (players === undefined) {
        move = court.pastRater.choose(view, inferences, rng);
      } else {
        move = players[seat].choose(view);
        if (!game.isLegal(move)) throw illegalMove(move);
      }
      trace.record(game.turns, move);
      game.playUnchecked(move);
    }
    for (let seat = 0; seat < rules.players; seat++) this.episodes[seat].finish(game.winner === seat ? 1 : 0);
    return game.winner === own;
  }

  private practise(rater: Rater, { view, seat }: Game): Move {
    const { rng } = this;
    rater.list(view);
    if (rater.count === 1) return rater.moves[0];
    const best = rater.score(view, this.inferences);
    const chosen = rng.fraction() < CURIOSITY ? rng.below(rater.count) : rater.settle(view, best, rng);
    this.episodes[seat].record(rater, chosen, best);
    return rater.moves[chosen];
  }

  private court(index: number): Court {
    const rules = this.ruleSets[index];
    this.courts[index] ??= {
      table: new Table(rules),
      rater: new Rater(this.learner, rules),
      pastRater: new Rater(this.past, rules),
      players: new Map(),
    };
    return this.courts[index];
  }

  private seat({ table, players }: Court, contender: Contender): Player[] {
    let seated = players.get(contender);
    if (!seated) {
      this.game = undefined;
      seated = Array.from({ length: table.game.rules.players }, (_, seat) => table.player(contender, seat));
      players.set(contender, seated);
    }
    return seated;
  }
}
