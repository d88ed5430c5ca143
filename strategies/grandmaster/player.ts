import {
  countCards,
  type Estimate,
  isPlay,
  type Move,
  Observer,
  type Player,
  type Rng,
  type Rules,
  type View,
} from 'prsi-sim/core';
import { chanceOf } from '../../src/learn/logistic.js';
import { ENDING_HEAD, JUDGING_HEAD, MAX_MOVES, PLAYING_HEAD } from '../../src/learn/network/layout.js';
import type { Network } from '../../src/learn/network/network.js';
import { forcedMove, NO_MOVE, nudge, restlessness } from '../../src/learn/network/rater.js';
import { LookAhead, type SearchPlan, searchPlan } from '../lib/look-ahead.js';
import { areAlike } from '../lib/moves.js';
import { NetworkGuide } from './guide.js';
import { Prover } from './proof.js';

export interface Style {
  level: number;
  brisk: boolean;
  endgame: number;
  search: number;
}

/**
 * A level's mistakes, in log-odds: near an even game 0.1 is 2.5 points of chance. `noise` is the most by which it
 * misjudges a move, and `reluctance` is how much better a pass must be than any card before it passes by choice.
 */
const LEVELS = [
  { noise: 2.2, reluctance: Number.POSITIVE_INFINITY },
  { noise: 0.7, reluctance: Number.POSITIVE_INFINITY },
  { noise: 0.3, reluctance: 0.2 },
  { noise: 0.25, reluctance: 0.03 },
  { noise: 0, reluctance: 0 },
];
export const TOP_LEVEL = LEVELS.length;

/** The most log-odds that a brisk player gives up for an earlier end. */
const HASTE = 1.25;

/** The log-odds taken from a move that is sure to lose. Not all, because an opponent may miss the win. */
const LOST = 10;

/** Past these log-odds, about 88% either way, the endgame's look-ahead seldom changes the result. */
const DECIDED = 2;

/** One unseen card has only one place to be. */
const isAllKnown = (view: View): boolean => countCards(view.unseen) <= 1;

/** With no card hidden there is only one world, and one look at each move says more than the network does. */
const endgamePlan = (rounds: number): SearchPlan => ({ budget: 1, rounds, trust: 0.5, hopeless: 0.04 });

/**
 * The network learnt its chances from games without the endgame's search, with which a lead is surer. So this moves
 * them away from a half, by at most 5 points. It keeps their order.
 */
const withEndgameSearch = (chance: number): number =>
  chance - 2.5 * chance * chance * (1 - chance) * (1 - chance) * (1 - 2 * chance);

export class Grandmaster implements Player {
  private readonly observer = new Observer();
  /** The moves of the turn, and the log-odds of winning after each. */
  private readonly moves = new Int32Array(MAX_MOVES);
  private readonly values = new Float64Array(MAX_MOVES);
  /** For `analyse`: the chances against itself. */
  private readonly chances = new Float64Array(MAX_MOVES);
  /** Whether the move is proved to lose. */
  private readonly isLost = new Uint8Array(MAX_MOVES);
  private isDecided = false;
  private readonly prover: Prover | undefined;
  private readonly endgame: LookAhead | undefined;
  private readonly search: LookAhead | undefined;
  private readonly guide: NetworkGuide;

  constructor(
    private readonly network: Network,
    rules: Rules,
    private readonly rng: Rng,
    private readonly style: Style,
    readonly caveat: string | undefined,
  ) {
    const { endgame, search } = style;
    if (endgame > 0 && rules.recycle === 'flip')
      this.endgame = new LookAhead(rules, rng, endgamePlan(endgame));
    if (this.endgame && rules.players === 2) this.prover = new Prover(rules, rng);
    if (search > 0) this.search = new LookAhead(rules, rng, searchPlan(search));
    this.guide = new NetworkGuide(network, this.observer, rng);
  }

  choose(view: View): Move {
    const forced = forcedMove(view);
    if (forced !== NO_MOVE) return forced;
    const { level, brisk } = this.style;
    const count = this.rate(view);
    const won = level === TOP_LEVEL ? this.prove(view, count) : NO_MOVE;
    return this.moves[won === NO_MOVE ? this.decide(view, count, level, brisk) : won];
  }

  /** No move is rated above the one that it makes at its best, which comes first. So advice and play agree. */
  analyse(view: View): Estimate[] {
    const { moves, chances } = this;
    const count = this.rate(view);
    for (let index = 0; index < count; index++) chances[index] = this.network.chanceAt(index, JUDGING_HEAD);
    const won = this.prove(view, count);
    const own = won === NO_MOVE ? this.decide(view, count, TOP_LEVEL, false) : won;
    const lookAhead = this.lookAheadFor(view, TOP_LEVEL);
    if (lookAhead) {
      lookAhead.chances.set(chances);
      this.improve(lookAhead, view, count, JUDGING_HEAD);
      chances.set(lookAhead.chances);
    }
    const isEndgame = this.isEndgame(view);
    for (let index = 0; index < count; index++) {
      if (isEndgame) chances[index] = withEndgameSearch(chances[index]);
      if (this.isLost[index]) chances[index] = 0;
      if (won !== NO_MOVE && this.prover?.winsAfter(moves[index], view.seat)) chances[index] = 1;
    }
    const estimates: Estimate[] = [{ move: moves[own], chance: chances[own] }];
    for (const move of view.legalMoves()) {
      let index = 0;
      while (index < count - 1 && !areAlike(view, moves[index], move)) index++;
      if (move !== moves[own]) estimates.push({ move, chance: Math.min(chances[index], chances[own]) });
    }
    return estimates;
  }

  private rate(view: View): number {
    const { network } = this;
    const count = network.rate(this.observer.observe(view));
    let best = Number.NEGATIVE_INFINITY;
    for (let index = 0; index < count; index++) {
      this.moves[index] = network.moveAt(index);
      this.values[index] = network.logOddsAt(index, PLAYING_HEAD);
      this.isLost[index] = 0;
      best = Math.max(best, this.values[index]);
    }
    this.isDecided = Math.abs(best) > DECIDED;
    return count;
  }

  /** Gives the index of a move that is sure to win, or else `NO_MOVE`, and notes those that are sure to lose. */
  private prove(view: View, count: number): number {
    const { prover, moves } = this;
    if (!prover || !isAllKnown(view)) return NO_MOVE;
    prover.open(view);
    for (let index = 0; index < count; index++) if (prover.winsAfter(moves[index], view.seat)) return index;
    for (let index = 0; index < count; index++)
      this.isLost[index] = Number(prover.winsAfter(moves[index], 1 - view.seat));
    return NO_MOVE;
  }

  /** Gives the index of the move to make. */
  private decide(view: View, count: number, level: number, isBrisk: boolean): number {
    const { moves, values } = this;
    const { noise, reluctance } = LEVELS[level - 1];
    const isRestless = restlessness(view) > 0;
    let best = 0;
    for (let index = 0; index < count; index++) {
      if (isRestless) values[index] += nudge(view, moves[index]);
      if (noise > 0) values[index] += noise * this.rng.fraction();
      if (isBrisk) values[index] += HASTE * this.network.chanceAt(index, ENDING_HEAD);
      if (!isPlay(moves[index])) values[index] -= reluctance;
      if (this.isLost[index]) values[index] -= LOST;
      if (values[index] > values[best]) best = index;
    }
    const lookAhead = this.lookAheadFor(view, level);
    if (!lookAhead) return best;
    for (let index = 0; index < count; index++) lookAhead.chances[index] = chanceOf(values[index]);
    // The pass is last.
    const tried = values[count - 1] === Number.NEGATIVE_INFINITY && count > 1 ? count - 1 : count;
    return this.improve(lookAhead, view, tried, PLAYING_HEAD);
  }

  private lookAheadFor(view: View, level: number): LookAhead | undefined {
    return level === TOP_LEVEL && !this.isDecided && this.isEndgame(view) ? this.endgame : this.search;
  }

  private isEndgame(view: View): boolean {
    return this.endgame !== undefined && isAllKnown(view);
  }

  /** Improves the look-ahead's chances, and gives the index of the best. */
  private improve(lookAhead: LookAhead, view: View, count: number, head: number): number {
    lookAhead.moves.set(this.moves);
    this.guide.head = head;
    return lookAhead.improve(view, this.guide, count, head === JUDGING_HEAD);
  }
}
