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
class Node {
  key: i32;
  hand: i32;
  playable: i32;
  visits: i32;
  /** The address of its first edge, which is greedy's move. */
  edges: i32;
  edgeCount: i32;
}

@unmanaged
class Edge {
  move: i32;
  visits: i32;
  wins: i32;
}

let capacity = 0;
let nodes = 0;
let edges = 0;
let exploration: f64 = 0;

export function clearTree(iterations: i32, weight: f64): void {
  capacity = min(MAX_NODES, 1 << (32 - clz(iterations)));
  exploration = weight;
  nodes = edges = 0;
  memory.fill(NODE_INDEX, 0, INDEX_BYTES * capacity);
}

/** The part of a key that tells what is on top and what is pending. Lanes keep a game's in this very form. */
export function topKey(move: i32, owed: i32, isStopped: bool): i32 {
  return (move & 31) | (namedSuit(move) << 5) | (owed << 7) | (i32(isStopped) << 12);
}

function keyOfGame(): i32 {
  const isStopped = game.pass === STAND && game.drawn === NO_CARD && game.run === 0;
  let key = topKey(game.lastPlay, game.owed, isStopped) | ((game.drawn + 1) << 13);
  for (let seat = 0; seat < rules.players; seat++) key = key * BY_SIZE + popcnt(handOf(seat));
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

/** The node's address. If there is none it gives 0, and makes one as long as there is room. */
function findOrAdd(key: i32, hand: i32, playable: i32, firstSlot: i32): i32 {
  let slot = firstSlot;
  for (let at = load<i32>(slot, NODE_INDEX); at !== 0; at = load<i32>(slot, NODE_INDEX)) {
    const node = changetype<Node>(at);
    if (((node.key ^ key) | (node.hand ^ hand) | (node.playable ^ playable)) === 0) return at;
    slot = (slot + 4) & slotMask();
  }
  if (nodes === capacity || edges > 4 * capacity) return 0;
  const node = changetype<Node>(NODES + NODE_BYTES * nodes++);
  store<i32>(slot, changetype<i32>(node), NODE_INDEX);
  node.key = key;
  node.hand = hand;
  node.playable = playable;
  node.visits = 1;
  node.edges = EDGES + EDGE_BYTES * edges;
  node.edgeCount = countCandidates(playable);
  v128.store(node.edges, i32x4.splat(0));
  edges += node.edgeCount;
  return 0;
}

/** The address of the edge to follow from a node that is old enough to explore. */
function explore(node: Node): i32 {
  const end = node.edges + EDGE_BYTES * node.edgeCount;
  if (node.visits === VISITS_BEFORE_EXPLORING) {
    for (let at = node.edges + EDGE_BYTES; at < end; at += EDGE_BYTES) v128.store(at, i32x4.splat(0));
    listCandidates(node.hand, node.playable, node.edges, EDGE_BYTES);
  }
  const first = changetype<Edge>(node.edges);
  const prior = f64(first.wins) / f64(first.visits + 1);
  const reach = exploration * sqrt(f64(node.visits));
  let best = node.edges;
  // Merits are never negative, so their bits order them, and whole numbers are compared without a branch.
  let bestMerit: i64 = -1;
  for (let at = node.edges; at < end; at += EDGE_BYTES) {
    const edge = changetype<Edge>(at);
    const merit = reinterpret<i64>((f64(edge.wins) + 2 * prior + reach) / f64(edge.visits + 2));
    best = select(at, best, merit > bestMerit);
    bestMerit = max(merit, bestMerit);
  }
  return best;
}

function selectEdge(node: Node): i32 {
  return select(node.visits, 0, node.edgeCount > 1) < VISITS_BEFORE_EXPLORING ? node.edges : explore(node);
}

function credit(edge: i32, won: i32): void {
  changetype<Edge>(edge).visits++;
  changetype<Edge>(edge).wins += won;
}

/** One iteration: down the tree, one new node, a playout, and its score back up the path. */
export function descend(seat: i32, place: i32): i32 {
  const since = game.turns;
  let depth = 0;
  while (depth < MAX_DEPTH && isPlayingOn(seat, since)) {
    if (game.seat !== seat || isForced(game.hand, game.playable)) {
      playGreedily();
      continue;
    }
    const key = keyOfGame();
    const at = findOrAdd(key, game.hand, game.playable, slotOf(key, game.hand));
    if (at === 0) break;
    const node = changetype<Node>(at);
    const edge = selectEdge(node);
    node.visits++;
    store<i32>(4 * depth++, edge, PATH);
    playCard(edge === node.edges ? greedyPlay(node.hand, node.playable) : changetype<Edge>(edge).move);
  }
  const won = i32(playOut(seat, GREEDY, game.turns) === place);
  while (depth > 0) credit(load<i32>(4 * --depth, PATH), won);
  return won;
}

/**
 * The same iteration for a game that lanes have played greedily, from the list of its decisions. If the
 * tree would have left that line, or gone past the end of a list that is not whole, it changes nothing and
 * gives false. Before its first recycling a game meets no node twice.
 */
export function followLine(first: i32, won: i32, isWhole: bool): bool {
  let depth = 0;
  let decision = first;
  for (; decision !== 0; decision = load<i32>(decision, DECISIONS)) {
    const record = DECISIONS + decision;
    const at = findOrAdd(
      load<i32>(record - 64),
      load<i32>(record - 48),
      load<i32>(record - 32),
      load<i32>(record - 16),
    );
    if (at === 0) break;
    if (selectEdge(changetype<Node>(at)) !== changetype<Node>(at).edges) return false;
    store<i32>(4 * depth++, at, PATH);
  }
  if (decision === 0 && !isWhole) return false;
  while (depth > 0) {
    const node = changetype<Node>(load<i32>(4 * --depth, PATH));
    node.visits++;
    credit(node.edges, won);
  }
  return true;
}
