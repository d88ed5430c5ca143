import type { Game, View } from 'prsi-sim/core';
import { greedyMove } from './greedy.js';
import { isForced, listCandidates, MAX_MOVES } from './moves.js';
import { isPlayingOn, playOut } from './root.js';

const MAX_NODES = 2 ** 16;
const MAX_DEPTH = 64;
/** A node follows the policy until it has this many visits: with fewer, exploring only adds noise. */
const VISITS_BEFORE_EXPLORING = 24;

/** Positions that look the same to the player to move share a key. */
function keyOf(view: View): number {
  let key =
    view.top | (view.suit << 5) | (view.owed << 7) | (view.stopped ? 1 << 12 : 0) | ((view.drawn + 1) << 13);
  for (let seat = 0; seat < view.players; seat++)
    key = (Math.imul(key, 0x2c1b3c6d) + view.cardsHeld(seat)) | 0;
  return (Math.imul(key, 0x297a2d39) + view.direction) | 0;
}

/**
 * The searcher's own later decisions, one node for each information set: its hand and what is public.
 * Opponents follow the policy, because a tree that chose their moves would let them see its cards.
 */
export class Tree {
  // Nodes live in an open-addressed table that is never more than half full.
  private readonly hands: Int32Array;
  private readonly playables: Int32Array;
  private readonly keys: Int32Array;
  private readonly visits: Int32Array;
  private readonly firstEdge: Int32Array;
  private readonly edgeCount: Int32Array;
  private readonly usedSlots: Int32Array;
  private nodes = 0;
  private readonly moves: Int32Array;
  private readonly edgeVisits: Int32Array;
  private readonly edgeWins: Int32Array;
  private edges = 0;
  private readonly path = new Int32Array(MAX_DEPTH);
  private readonly exploration: number;

  constructor(iterations: number, exploration: number) {
    const nodes = Math.min(MAX_NODES, 2 ** (32 - Math.clz32(iterations)));
    this.exploration = exploration;
    this.usedSlots = new Int32Array(nodes);
    this.hands = new Int32Array(2 * nodes);
    this.playables = new Int32Array(2 * nodes);
    this.keys = new Int32Array(2 * nodes);
    this.visits = new Int32Array(2 * nodes);
    this.firstEdge = new Int32Array(2 * nodes);
    this.edgeCount = new Int32Array(2 * nodes);
    this.moves = new Int32Array(4 * nodes + MAX_MOVES);
    this.edgeVisits = new Int32Array(this.moves.length);
    this.edgeWins = new Int32Array(this.moves.length);
  }

  clear(): void {
    for (let node = 0; node < this.nodes; node++) this.visits[this.usedSlots[node]] = 0;
    this.nodes = this.edges = 0;
  }

  /** One iteration: down the tree, one new node, a playout, and its score back up the path. */
  descend(game: Game, seat: number, place: number): number {
    const { view, turns } = game;
    let depth = 0;
    while (depth < MAX_DEPTH && isPlayingOn(game, seat, turns)) {
      if (game.seat !== seat || isForced(view)) {
        game.playUnchecked(greedyMove(view));
        continue;
      }
      const slot = this.slotOf(view);
      if (this.visits[slot] === 0) {
        this.expand(slot, view);
        break;
      }
      const edge = this.select(slot);
      this.visits[slot]++;
      this.path[depth++] = edge;
      game.playUnchecked(this.moves[edge]);
    }
    const won = playOut(game, seat, place);
    while (depth > 0) {
      const edge = this.path[--depth];
      this.edgeVisits[edge]++;
      this.edgeWins[edge] += won;
    }
    return won;
  }

  /** The node's slot, or the free one where it would go. */
  private slotOf(view: View): number {
    const hand = view.hand;
    const playable = view.playable;
    const key = keyOf(view);
    const mask = this.visits.length - 1;
    let slot = (Math.imul(key ^ hand, 0x7feb352d) >>> 15) & mask;
    for (; this.visits[slot] !== 0; slot = (slot + 1) & mask) {
      // The playable cards are compared whole, so that even a collision of keys offers no illegal move.
      if (this.keys[slot] === key && this.hands[slot] === hand && this.playables[slot] === playable)
        return slot;
    }
    this.playables[slot] = playable;
    this.keys[slot] = key;
    this.hands[slot] = hand;
    return slot;
  }

  private expand(slot: number, view: View): void {
    if (this.nodes === this.usedSlots.length || this.edges + MAX_MOVES > this.moves.length) return;
    const count = listCandidates(view, false, this.moves, this.edges);
    this.usedSlots[this.nodes++] = slot;
    this.visits[slot] = 1;
    this.firstEdge[slot] = this.edges;
    this.edgeCount[slot] = count;
    for (let edge = this.edges; edge < this.edges + count; edge++)
      this.edgeVisits[edge] = this.edgeWins[edge] = 0;
    this.edges += count;
  }

  /** Each move's mean, drawn towards that of the policy's move, plus a bonus for the little-tried. */
  private select(slot: number): number {
    const first = this.firstEdge[slot];
    if (this.visits[slot] < VISITS_BEFORE_EXPLORING) return first;
    const prior = this.edgeWins[first] / (this.edgeVisits[first] + 1);
    const reach = this.exploration * Math.sqrt(this.visits[slot]);
    let best = first;
    let bestMerit = -1;
    for (let edge = first; edge < first + this.edgeCount[slot]; edge++) {
      const merit = (this.edgeWins[edge] + 2 * prior + reach) / (this.edgeVisits[edge] + 2);
      if (merit > bestMerit) {
        best = edge;
        bestMerit = merit;
      }
    }
    return best;
  }
}
