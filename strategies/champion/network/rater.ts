import { firstCard, OVERS, withoutFirst } from '../../../src/engine/cards.js';
import { isPlay, type Move, play } from '../../../src/engine/moves.js';
import type { Rng } from '../../../src/engine/rng.js';
import type { Rules } from '../../../src/engine/rules.js';
import type { View } from '../../../src/engine/view.js';
import { WON } from '../../../src/learn/network/layout.js';
import { restlessness } from '../../../src/learn/network/rater.js';
import { Afterstate } from './afterstate.js';
import { Encoder } from './features.js';
import type { Inferences } from './inferences.js';
import type { Network } from './network.js';
import { MAX_ACTIVE, MAX_MOVES } from './shape.js';

/** Lists the moves of a turn and scores each with the network. */
export class Rater {
  count = 0;
  readonly moves = new Int32Array(MAX_MOVES);
  /** The log-odds of winning after each move. */
  readonly scores = new Float64Array(MAX_MOVES);
  /** The features of move n are in the network's lists, from n × `MAX_ACTIVE` up to here. */
  readonly ends = new Int32Array(MAX_MOVES);
  private readonly network: Network;
  private readonly afterstate: Afterstate;
  private readonly encoder: Encoder;

  constructor(network: Network, rules: Rules) {
    this.network = network;
    this.afterstate = new Afterstate(rules);
    this.encoder = new Encoder(network.lists, this.afterstate);
  }

  /** Overs differ only in the suit that they name, so one stands for all. */
  list(view: View): void {
    const { moves } = this;
    const playable = view.playable;
    let count = 0;
    for (let rest = playable & ~OVERS; rest !== 0; rest = withoutFirst(rest))
      moves[count++] = firstCard(rest);
    if ((playable & OVERS) !== 0) {
      for (let suit = 0; suit < 4; suit++) moves[count++] = play(firstCard(playable & OVERS), suit);
    }
    if (view.canPass) moves[count++] = view.pass;
    this.count = count;
  }

  /** Scores the listed moves, and returns the index of the best. */
  score(view: View, inferences: Inferences): number {
    const { afterstate, moves, scores } = this;
    inferences.catchUp(view);
    afterstate.open(view);
    let best = 0;
    for (let at = 0; at < this.count; at++) {
      const start = at * MAX_ACTIVE;
      afterstate.after(view, moves[at]);
      const isWon = afterstate.hand === 0 && isPlay(moves[at]) && !afterstate.rules.redSevenReturns;
      const end = isWon ? start : this.encoder.encode(view, inferences, start);
      this.ends[at] = end;
      scores[at] = isWon ? WON : this.network.evaluate(start, end);
      if (scores[at] > scores[best]) best = at;
    }
    return best;
  }

  /** The index of the move to make: `best`, unless the game has dragged on. */
  settle(view: View, best: number, rng: Rng): number {
    const spread = restlessness(view);
    if (spread === 0) return best;
    let chosen = best;
    let highest = -Infinity;
    for (let at = 0; at < this.count; at++) {
      const score = this.scores[at] + spread * rng.fraction();
      if (score > highest) {
        highest = score;
        chosen = at;
      }
    }
    return chosen;
  }

  choose(view: View, inferences: Inferences, rng: Rng): Move {
    this.list(view);
    return this.moves[this.count === 1 ? 0 : this.settle(view, this.score(view, inferences), rng)];
  }
}
