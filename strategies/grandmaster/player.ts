import {
  countCards,
  type Estimate,
  hasCard,
  isPlay,
  type Move,
  namedSuit,
  Observer,
  type Player,
  playedCard,
  Rank,
  type Rng,
  type Rules,
  rankOf,
  type View,
} from 'prsi-sim/core';
import { ENDING_HEAD, JUDGING_HEAD, MAX_MOVES, PLAYING_HEAD } from '../../src/network/grandmaster/layout.js';
import type { Network } from '../../src/network/grandmaster/network.js';
import { forcedMove, NO_MOVE, restlessness } from '../../src/network/grandmaster/rater.js';
import { chanceOf } from '../../src/network/logistic.js';
import { LookAhead, type SearchPlan, searchPlan } from '../lib/look-ahead.js';
import { NetworkGuide } from './guide.js';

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

const isOver = (move: Move): boolean => isPlay(move) && rankOf(playedCard(move)) === Rank.Over;

/** Whether the network rates one move for both. */
function areAlike(view: View, a: Move, b: Move): boolean {
  if (!isOver(a) || !isOver(b)) return a === b;
  const agree = (cards: number): boolean => hasCard(cards, playedCard(a)) === hasCard(cards, playedCard(b));
  return namedSuit(a) === namedSuit(b) && agree(view.cardsWith('notLast')) && agree(view.cardsWith('single'));
}

/** With no card hidden there is only one world, and one look at each move says more than the network does. */
const endgamePlan = (rounds: number): SearchPlan => ({ budget: 1, rounds, trust: 0.5, hopeless: 0.04 });

export class Grandmaster implements Player {
  private readonly observer = new Observer();
  /** The moves of the turn, and the log-odds of winning after each. */
  private readonly moves = new Int32Array(MAX_MOVES);
  private readonly values = new Float64Array(MAX_MOVES);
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
    const { level, endgame, search } = style;
    if (endgame > 0 && level === TOP_LEVEL && rules.recycle === 'flip')
      this.endgame = new LookAhead(rules, rng, endgamePlan(endgame));
    if (search > 0) this.search = new LookAhead(rules, rng, searchPlan(search));
    this.guide = new NetworkGuide(network, this.observer, rng);
  }

  choose(view: View): Move {
    const forced = forcedMove(view);
    if (forced !== NO_MOVE) return forced;
    const { moves, values } = this;
    const count = this.rate(view, PLAYING_HEAD);
    this.addStyle(view, count);
    const lookAhead = this.lookAheadFor(view);
    if (lookAhead) return moves[this.improve(lookAhead, view, count, PLAYING_HEAD)];
    let best = 0;
    for (let index = 1; index < count; index++) if (values[index] > values[best]) best = index;
    return moves[best];
  }

  /** Its style changes its moves, but not its judgement. */
  analyse(view: View): Estimate[] {
    const count = this.rate(view, JUDGING_HEAD);
    const lookAhead = this.lookAheadFor(view);
    if (lookAhead) this.improve(lookAhead, view, count, JUDGING_HEAD);
    return view.legalMoves().map((move) => {
      const index = this.moves.findIndex((rated) => areAlike(view, rated, move));
      return { move, chance: lookAhead ? lookAhead.chances[index] : chanceOf(this.values[index]) };
    });
  }

  private rate(view: View, head: number): number {
    const { network } = this;
    const count = network.rate(this.observer.observe(view));
    for (let index = 0; index < count; index++) {
      this.moves[index] = network.moveAt(index);
      this.values[index] = network.logOddsAt(index, head);
    }
    return count;
  }

  private addStyle(view: View, count: number): void {
    const { values } = this;
    const { noise, reluctance } = LEVELS[this.style.level - 1];
    const spread = noise + restlessness(view);
    for (let index = 0; index < count; index++) {
      if (spread > 0) values[index] += spread * this.rng.fraction();
      if (this.style.brisk) values[index] += HASTE * this.network.chanceAt(index, ENDING_HEAD);
      if (!isPlay(this.moves[index])) values[index] -= reluctance;
    }
  }

  /** One unseen card has only one place to be. */
  private lookAheadFor(view: View): LookAhead | undefined {
    return this.endgame && countCards(view.unseen) <= 1 ? this.endgame : this.search;
  }

  /** Gives the index of the best move. */
  private improve(lookAhead: LookAhead, view: View, count: number, head: number): number {
    lookAhead.moves.set(this.moves);
    for (let index = 0; index < count; index++) lookAhead.chances[index] = chanceOf(this.values[index]);
    this.guide.head = head;
    return lookAhead.run(view, this.guide, count, head === JUDGING_HEAD);
  }
}
