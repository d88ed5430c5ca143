import { type Estimate, Game, type Move, type Rng, type Rules, type View } from 'prsi-sim/core';
import { greedyMove } from './greedy.js';
import { candidateFor, listCandidates, MAX_MOVES, needsEveryOver } from './moves.js';

/** Greedy players can chase each other for ever after a flip. A playout that lasts this long is not won. */
const MAX_PLAYOUT_TURNS = 300;

export const isPlayingOn = (game: Game, seat: number, since: number): boolean =>
  !game.over && game.placeOf(seat) === 0 && game.turns - since < MAX_PLAYOUT_TURNS;

/** Plays `game` on by the policy. Scores 1 if `seat` takes `place`, and 0 if not. */
export function playOut(game: Game, seat: number, place: number): number {
  const { view, turns } = game;
  while (isPlayingOn(game, seat, turns)) game.playUnchecked(greedyMove(view));
  return game.placeOf(seat) === place ? 1 : 0;
}

/** The best place still to be had: 1, unless others have finished under `finish=places`. */
function bestOpenPlace(view: View): number {
  let taken = 0;
  for (let seat = 0; seat < view.players; seat++) taken |= 1 << view.placeOf(seat);
  let place = 1;
  while ((taken & (1 << place)) !== 0) place++;
  return place;
}

/**
 * The moves at the root of a search, and their scores. Every move is tried on the same sampled worlds,
 * future draws included, so that luck cancels out of the comparison.
 */
export class Root {
  /** The moves still in the running. After `rank`, best first. */
  readonly moves = new Int32Array(MAX_MOVES);
  count = 0;
  private readonly wins = new Float64Array(MAX_MOVES);
  private worlds = 0;
  private favourite: Move = 0;
  private readonly world: Game;
  private readonly game: Game;
  private readonly rng: Rng;
  private readonly score: typeof playOut;

  constructor(rules: Rules, rng: Rng, score: typeof playOut) {
    this.world = new Game(rules);
    this.game = new Game(rules);
    this.rng = rng;
    this.score = score;
  }

  open(view: View, withPass: boolean): void {
    this.count = listCandidates(view, withPass, this.moves, 0);
    this.favourite = this.moves[0];
    this.worlds = 0;
    for (let at = 0; at < this.count; at++) this.wins[at] = 0;
  }

  /** Spends about `playouts` on the moves in the running, evenly. */
  spend(view: View, playouts: number): void {
    const { world, game, moves, wins, count } = this;
    const seat = view.seat;
    const place = bestOpenPlace(view);
    for (let spent = 0; spent < playouts; spent += count) {
      view.sample(world, this.rng);
      for (let at = 0; at < count; at++) {
        game.copyFrom(world);
        game.playUnchecked(moves[at]);
        wins[at] += this.score(game, seat, place);
      }
      this.worlds++;
    }
  }

  /** Sorts the moves. The policy's own gets `trust` × √worlds extra wins, so that noise alone does not overrule it. */
  rank(trust: number): void {
    const { moves, wins, favourite } = this;
    const bonus = trust * Math.sqrt(this.worlds);
    for (let sorted = 1; sorted < this.count; sorted++) {
      const move = moves[sorted];
      const won = wins[sorted];
      const merit = won + (move === favourite ? bonus : 0);
      let at = sorted;
      for (; at > 0 && wins[at - 1] + (moves[at - 1] === favourite ? bonus : 0) < merit; at--) {
        moves[at] = moves[at - 1];
        wins[at] = wins[at - 1];
      }
      moves[at] = move;
      wins[at] = won;
    }
  }

  /** Rates every legal move with `playouts` each. */
  estimate(view: View, playouts: number): Estimate[] {
    this.open(view, true);
    const legal = view.legalMoves();
    const triesAll = needsEveryOver(view);
    if (triesAll) {
      this.moves.set(legal);
      this.wins.fill(0);
      this.count = legal.length;
    }
    this.spend(view, playouts * this.count);
    return legal.map((move) => ({
      move,
      chance: this.wins[this.moves.indexOf(triesAll ? move : candidateFor(view, move))] / this.worlds,
    }));
  }
}

export const SHARED_OPTIONS = {
  trust: {
    default: 0.3,
    min: 0,
    max: 3,
    description: "How much evidence it takes to overrule greedy's move.",
  },
  pass: { default: false, description: 'Also consider drawing or standing when a card could be played.' },
} as const;
