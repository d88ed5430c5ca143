// The tree of strategies/lib/tree.ts. Here a node lists its moves only when it starts to explore.

import { DECISIONS, EDGES, GREEDY, MAX_NODES, NODE_INDEX, NODES, PATH } from '../layout';
import { greedyPlay } from './baselines';
import { NO_CARD, namedSuit, STAND } from './cards';
import { playCard } from './game';
import { countCandidates, isForced, isPlayingOn, listCandidates, playGreedily, playOut } from './playout';
import { game, handOf, rules } from './state';
import { all } from './vectors';

const MAX_DEPTH = 64;
const VISITS_BEFORE_EXPLORING = 24;
// The factors of a node's key, and of its place in the index.
export const BY_SIZE = 0x2c1b3c6d;
export const BY_DIRECTION = 0x297a2d39;
const BY_SLOT = 0x7feb352d;
/** The index has eight places for each node, so that most searches end at the first. */
const INDEX_BYTES = 32;
const NODE_BYTES = 32;
const EDGE_BYTES = 16;

@unmanaged
class Edge {
  move: i32;
  visits: i32;
  wins: i32;
}

/** It starts as the edge of greedy's move, which is all that most nodes ever use. */
@unmanaged
class Node {
  /** Where the edges of all its moves are listed, once it explores. The first there stands in for this one. */
  edges: i32;
  greedyVisits: i32;
  greedyWins: i32;
  edgeCount: i32;
  key: i32;
  hand: i32;
  playable: i32;
  visits: i32;
}

let capacity = 0;
let nodes = 0;
let edges = 0;
let exploration: f64 = 0;
/** The edges in `PATH` that `followLine` has left to `descend`, and whether they are the whole list. */
export let followed = 0;
export let isListDone = false;

export function clearTree(iterations: i32, weight: f64): void {
  capacity = min(MAX_NODES, 1 << (32 - clz(iterations)));
  exploration = weight;
  nodes = edges = 0;
  memory.fill(NODE_INDEX, 0, INDEX_BYTES * capacity + 4);
  store<i32>(DECISIONS - 16, INDEX_BYTES * capacity);
}

/** The part of a key that tells what is on top and what is pending. Lanes keep a game's in this very form. */
export function topKey(move: i32, owed: i32, isStopped: bool): i32 {
  return (move & 31) | (namedSuit(move) << 5) | (owed << 7) | (i32(isStopped) << 12);
}

function keyOfGame(): i32 {
  const isStopped = game.pass === STAND && game.drawn === NO_CARD && game.run === 0;
  let key = topKey(game.lastPlay, game.owed, isStopped) | ((game.drawn + 1) << 13);
  // A node has its whole hand, so without that size the same positions share one as in the TypeScript.
  for (let seat = 0; seat < rules.players; seat++)
    key = key * BY_SIZE + select(0, popcnt(handOf(seat)), seat === game.seat);
  return key * BY_DIRECTION + game.direction;
}

function slotMask(): i32 {
  return INDEX_BYTES * capacity - 4;
}

function slotOf(key: i32, hand: i32): i32 {
  return (((key ^ hand) * BY_SLOT) >>> 11) & slotMask();
}

export function slotsOf(keys: v128, hands: v128): v128 {
  return v128.and(i32x4.shr_u(i32x4.mul(v128.xor(keys, hands), all(BY_SLOT)), 11), all(slotMask()));
}

/** The address in the index of that node, or of the free place for it. */
function findSlot(key: i32, hand: i32, playable: i32, firstSlot: i32): i32 {
  let slot = firstSlot;
  for (let at = load<i32>(slot, NODE_INDEX); at !== 0; at = load<i32>(slot, NODE_INDEX)) {
    if (isNodeOf(changetype<Node>(at), key, hand, playable)) break;
    slot = (slot + 4) & slotMask();
  }
  return slot;
}

function isNodeOf(node: Node, key: i32, hand: i32, playable: i32): bool {
  return ((node.key ^ key) | (node.hand ^ hand) | (node.playable ^ playable)) === 0;
}

/** As long as there is room. Without playable cards it adds nothing, and takes no branch to find that out. */
function addNode(key: i32, hand: i32, playable: i32, slot: i32): void {
  if (nodes === capacity || edges > 4 * capacity) return;
  const node = changetype<Node>(NODES + NODE_BYTES * nodes);
  const count = countCandidates(playable);
  store<i32>(slot, select(changetype<i32>(node), 0, playable !== 0), NODE_INDEX);
  node.edges = EDGES + EDGE_BYTES * edges;
  node.greedyVisits = node.greedyWins = 0;
  node.edgeCount = count;
  node.key = key;
  node.hand = hand;
  node.playable = playable;
  node.visits = 1;
  nodes += i32(playable !== 0);
  edges += count;
}

function meritOf(edge: Edge, prior: f64, reach: f64): i64 {
  // Merits are never negative, so their bits order them, and whole numbers are compared without a branch.
  return reinterpret<i64>((f64(edge.wins) + 2 * prior + reach) / f64(edge.visits + 2));
}

/** The edge to follow from a node that is old enough to explore. */
function explore(node: Node): Edge {
  const end = node.edges + EDGE_BYTES * node.edgeCount;
  if (node.visits === VISITS_BEFORE_EXPLORING) {
    for (let at = node.edges; at < end; at += EDGE_BYTES) v128.store(at, i32x4.splat(0));
    listCandidates(node.hand, node.playable, node.edges, EDGE_BYTES);
  }
  const prior = f64(node.greedyWins) / f64(node.greedyVisits + 1);
  const reach = exploration * sqrt(f64(node.visits));
  let best = changetype<i32>(node);
  let bestMerit = meritOf(changetype<Edge>(node), prior, reach);
  for (let at = node.edges + EDGE_BYTES; at < end; at += EDGE_BYTES) {
    const merit = meritOf(changetype<Edge>(at), prior, reach);
    best = select(at, best, merit > bestMerit);
    bestMerit = max(merit, bestMerit);
  }
  return changetype<Edge>(best);
}

function selectEdge(node: Node): Edge {
  const isYoung = select(node.visits, 0, node.edgeCount > 1) < VISITS_BEFORE_EXPLORING;
  return isYoung ? changetype<Edge>(node) : explore(node);
}

function credit(edge: Edge, visits: i32, wins: i32): void {
  edge.visits += visits;
  edge.wins += wins;
}

/**
 * One iteration: down the tree, one new node, a playout, and its score back up the path. It goes on from where
 * `followLine` has got to, of whose decisions the game in play has yet to make `behind`.
 */
export function descend(seat: i32, place: i32, since: i32, behind: i32): i32 {
  let depth = followed;
  followed = 0;
  for (let left = behind; depth < MAX_DEPTH && isPlayingOn(seat, since); ) {
    if (game.seat !== seat || isForced(game.hand, game.playable) || left-- > 0) {
      playGreedily();
      continue;
    }
    const key = keyOfGame();
    const slot = findSlot(key, game.hand, game.playable, slotOf(key, game.hand));
    const node = load<Node>(slot, NODE_INDEX);
    if (changetype<i32>(node) === 0) {
      addNode(key, game.hand, game.playable, slot);
      break;
    }
    const edge = selectEdge(node);
    node.visits++;
    store<Edge>(4 * depth++, edge, PATH);
    playCard(edge === changetype<Edge>(node) ? greedyPlay(node.hand, node.playable) : edge.move);
  }
  const won = i32(playOut(seat, GREEDY, game.turns) === place);
  while (depth > 0) credit(load<Edge>(4 * --depth, PATH), 1, won);
  return won;
}

/**
 * The same iteration for a game that lanes have played greedily, from the list of its decisions. Gives false if the
 * tree leaves that line, or goes past the end of a list that is not whole. Before its first recycling a game meets no
 * node twice.
 */
export function followLine(first: i32, won: i32, isWhole: bool): bool {
  // A wrong guess at a branch costs more than all else here. So each node is credited at once, and a list ends in a
  // decision whose slot is always free.
  let depth = 0;
  let decision = first;
  while (true) {
    const key = load<i32>(decision, DECISIONS - 64);
    const hand = load<i32>(decision, DECISIONS - 48);
    const playable = load<i32>(decision, DECISIONS - 32);
    const slot = findSlot(key, hand, playable, load<i32>(decision, DECISIONS - 16));
    const node = load<Node>(slot, NODE_INDEX);
    if (changetype<i32>(node) === 0) {
      if ((playable | i32(isWhole)) === 0) break;
      addNode(key, hand, playable, slot);
      return true;
    }
    if (selectEdge(node) !== changetype<Edge>(node)) break;
    node.visits++;
    credit(changetype<Edge>(node), 1, won);
    store<Node>(4 * depth++, node, PATH);
    decision = load<i32>(decision, DECISIONS);
  }
  followed = depth;
  isListDone = decision === 0;
  while (depth > 0) credit(load<Edge>(4 * --depth, PATH), -1, -won);
  return false;
}
