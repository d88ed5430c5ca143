import { Judge } from '../../strategies/champion/judge.js';
import { Network } from '../../strategies/champion/network.js';
import { Recall } from '../../strategies/champion/recall.js';
import type { Game } from '../engine/game.js';
import type { Move } from '../engine/moves.js';
import { highWord, type Key, lowWord, Stream, streamHigh } from '../engine/rng.js';
import { MAX_PLAYERS, type Rules } from '../engine/rules.js';
import { illegalMove } from '../sim/fault.js';
import { type Contender, Table } from '../sim/table.js';
import type { Trail } from '../sim/trail.js';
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
  judge: Judge;
  pastJudge: Judge;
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
  private readonly recall = new Recall();
  private readonly rng = new Stream();

  constructor(ruleSets: Rules[]) {
    this.ruleSets = ruleSets;
    this.courts = ruleSets.map(() => undefined);
  }

  /** The opponent takes every other seat. Returns whether the learner won. */
  play(key: Key, number: number, opponent: Sparring, isLearning: boolean, trail: Trail): boolean {
    const { rng, recall } = this;
    rng.start(key, lowWord(number), streamHigh(highWord(number), TRAINER_LANE, 0));
    const court = this.court(rng.below(this.ruleSets.length));
    const { game } = court.table;
    const { view, rules } = game;
    const own = rng.below(rules.players);
    const players = typeof opponent === 'string' ? undefined : this.seat(court, opponent);
    this.game = game;
    court.table.deal(key, lowWord(number), highWord(number), 0);
    recall.clear();
    const lastTurn = isLearning ? MAX_ROUNDS * rules.players : rules.maxTurns;
    while (game.over === false && game.winner < 0 && game.turns < lastTurn) {
      const { seat } = game;
      let move: Move;
      if (seat === own || opponent === 'self') {
        move = isLearning ? this.practise(court.judge, game) : court.judge.choose(view, recall, rng);
      } else if (players === undefined) {
        move = court.pastJudge.choose(view, recall, rng);
      } else {
        move = players[seat].choose(view);
        if (!game.isLegal(move)) throw illegalMove(move);
      }
      trail.record(game.turns, move);
      game.playUnchecked(move);
    }
    for (let seat = 0; seat < rules.players; seat++) this.episodes[seat].finish(game.winner === seat ? 1 : 0);
    return game.winner === own;
  }

  private practise(judge: Judge, { view, seat }: Game): Move {
    const { rng } = this;
    judge.list(view);
    if (judge.count === 1) return judge.moves[0];
    const best = judge.score(view, this.recall);
    const chosen = rng.fraction() < CURIOSITY ? rng.below(judge.count) : judge.settle(view, best, rng);
    this.episodes[seat].record(judge, chosen, best);
    return judge.moves[chosen];
  }

  private court(index: number): Court {
    const rules = this.ruleSets[index];
    this.courts[index] ??= {
      table: new Table(rules),
      judge: new Judge(this.learner, rules),
      pastJudge: new Judge(this.past, rules),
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
