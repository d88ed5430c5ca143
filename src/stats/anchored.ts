// Bradley–Terry ratings of very many players, of whom each has met a few, with one of them fixed at 0.

import { Z } from './intervals.js';
import { around, jackknifeMargin, type Measured } from './jackknife.js';
import { DOUBT_GAMES, ELO_PER_UNIT } from './ratings.js';
import { sum } from './sum.js';

/** What two players took from each other at one table. The lists are by group of deals. */
export interface Meeting {
  first: number;
  second: number;
  firstPoints: number[];
  secondPoints: number[];
  /** Each group's share of the table's deals. */
  shares: number[];
}

export interface Ratings {
  /** In Elo. Nothing for a player whom no games link to the anchor. */
  of(player: number): Measured | undefined;
  /** Of one rated player over another. The luck that they share cancels out. */
  lead(player: number, other: number): Measured;
}

/** The spread says too little of a table with fewer, or with under half as many as others have, so it gets the widest doubt. */
const FEWEST_GROUPS = 3;

function linkedTo(anchor: number, players: number, meetings: Meeting[]): Set<number> {
  const rivals = Array.from({ length: players }, (): number[] => []);
  for (const { first, second } of meetings) {
    rivals[first].push(second);
    rivals[second].push(first);
  }
  const linked = new Set([anchor]);
  for (const player of linked) for (const rival of rivals[player]) linked.add(rival);
  return linked;
}

/** The likelihood's curvature. It has an entry for each meeting only, so a step takes time in proportion to those. */
class Curvature {
  readonly diagonal: Float64Array;
  private readonly ends: Int32Array;

  constructor(
    players: number,
    private readonly anchor: number,
    meetings: Meeting[],
    private readonly weights: number[],
  ) {
    this.diagonal = new Float64Array(players);
    this.ends = new Int32Array(2 * meetings.length);
    for (let at = 0; at < meetings.length; at++) {
      const { first, second } = meetings[at];
      this.ends[2 * at] = first;
      this.ends[2 * at + 1] = second;
      this.diagonal[first] += weights[at];
      this.diagonal[second] += weights[at];
    }
  }

  /** The move of the ratings that answers a slope, by conjugate gradients. */
  solve(slope: Float64Array): Float64Array {
    const { anchor, diagonal } = this;
    const dot = (a: Float64Array, b: Float64Array): number =>
      a.reduce((total, value, at) => total + value * b[at], 0);
    const scaled = (of: Float64Array): Float64Array =>
      of.map((value, at) => (at === anchor ? 0 : value / (diagonal[at] || 1)));
    const move = new Float64Array(slope.length);
    const rest = slope.slice();
    let direction = scaled(rest);
    let size = dot(rest, direction);
    for (let step = 0, enough = size * 1e-12; size > enough && step < 10 * slope.length; step++) {
      const bent = this.times(direction);
      const length = size / dot(direction, bent);
      for (let at = 0; at < move.length; at++) {
        move[at] += length * direction[at];
        rest[at] -= length * bent[at];
      }
      const [next, before, earlier] = [scaled(rest), size, direction];
      size = dot(rest, next);
      direction = next.map((value, at) => value + (size / before) * earlier[at]);
    }
    return move;
  }

  private times(vector: Float64Array): Float64Array {
    const { ends, weights } = this;
    const product = new Float64Array(vector.length);
    for (let at = 0; at < weights.length; at++) {
      const pull = weights[at] * (vector[ends[2 * at]] - vector[ends[2 * at + 1]]);
      product[ends[2 * at]] += pull;
      product[ends[2 * at + 1]] -= pull;
    }
    return product;
  }
}

/** The intervals are a jackknife over the groups, with each refit taken to first order. */
export function rateAround(anchor: number, players: number, all: Meeting[], gamesAsOne: number): Ratings {
  const linked = linkedTo(anchor, players, all);
  const meetings = all.filter(({ first }) => linked.has(first));
  const taken = meetings.map(({ firstPoints }) => sum(firstPoints));
  const games = meetings.map(({ secondPoints }, at) => taken[at] + sum(secondPoints));
  const slopeOf = (excess: (at: number) => number): Float64Array => {
    const slope = new Float64Array(players);
    for (let at = 0; at < meetings.length; at++) {
      const own = excess(at);
      slope[meetings[at].first] += own;
      slope[meetings[at].second] -= own;
    }
    return slope;
  };
  let ratings: Float64Array = new Float64Array(players);
  let chances: number[];
  let curvature: Curvature;
  // Newton's method. One extra drawn game at each meeting keeps a clean sweep finite.
  for (let step = 0; ; step++) {
    const [now, expected] = [
      ratings,
      meetings.map(({ first, second }) => 1 / (1 + Math.exp(ratings[second] - ratings[first]))),
    ];
    chances = expected;
    curvature = new Curvature(
      players,
      anchor,
      meetings,
      expected.map((chance, at) => (games[at] + 1) * chance * (1 - chance)),
    );
    const move = curvature.solve(slopeOf((at) => taken[at] + 0.5 - (games[at] + 1) * expected[at]));
    const longest = move.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    ratings = move.map((value, at) => now[at] + value / Math.max(1, longest));
    if (longest < 1e-8 || step === 200) break;
  }
  const groups = meetings.reduce((most, { shares }) => Math.max(most, shares.length), 0);
  const luck = Array.from({ length: groups }, (_, group) =>
    curvature.solve(
      slopeOf((at) => {
        const { firstPoints, secondPoints, shares } = meetings[at];
        if (group >= shares.length) return 0;
        const own = firstPoints[group] - chances[at] * (firstPoints[group] + secondPoints[group]);
        return own - shares[group] * (taken[at] - chances[at] * games[at]);
      }),
    ),
  );
  // What has not happened yet may still be possible: a margin is at least the effect of a few more surprises.
  const enough = Math.max(FEWEST_GROUPS, groups / 2);
  const doubts = new Float64Array(players);
  for (const [at, { first, second, shares }] of meetings.entries()) {
    const surprises =
      shares.length < enough ? Math.max(DOUBT_GAMES, Z * Math.sqrt(gamesAsOne * games[at])) : DOUBT_GAMES;
    for (const player of [first, second])
      doubts[player] += (surprises * Math.max(chances[at], 1 - chances[at])) / curvature.diagonal[player];
  }
  doubts[anchor] = 0;
  const lead = (player: number, other: number): Measured => {
    const leftOut = luck.map((moved) => ((moved[other] - moved[player]) * groups) / (groups - 1));
    const margin = Math.max(jackknifeMargin(leftOut), doubts[player], doubts[other]);
    return around(ELO_PER_UNIT * (ratings[player] - ratings[other]), ELO_PER_UNIT * margin);
  };
  return { lead, of: (player) => (linked.has(player) ? lead(player, anchor) : undefined) };
}
