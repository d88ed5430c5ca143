import { type Move, Observer, type Rng, type View } from 'prsi-sim/core';
import { PLAYING_HEAD } from '../../src/learn/network/layout.js';
import type { Network } from '../../src/learn/network/network.js';
import { bestRated, forcedMove, NO_MOVE } from '../../src/learn/network/rater.js';
import { type Guide, UNRATED } from '../lib/look-ahead.js';

/** Plays in the sampled worlds of a look-ahead. `known` follows the real game. */
export class NetworkGuide implements Guide {
  chance = UNRATED;
  /** Whose chances it gives. */
  head = PLAYING_HEAD;
  private readonly observer = new Observer();

  constructor(
    private readonly network: Network,
    private readonly known: Observer,
    private readonly rng: Rng,
  ) {}

  enter(world: View): void {
    this.observer.branchFrom(this.known, world);
  }

  choose(view: View): Move {
    const { network } = this;
    const forced = forcedMove(view);
    this.chance = UNRATED;
    if (forced !== NO_MOVE) return forced;
    const best = bestRated(network, network.rate(this.observer.observe(view)), this.rng);
    this.chance = network.chanceAt(best, this.head);
    return network.moveAt(best);
  }
}
