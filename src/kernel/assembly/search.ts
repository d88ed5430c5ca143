// `mc` and `mcts`, as in strategies/, deciding for the player to move.
import {
  DECISIONS,
  GAME,
  GREEDY,
  MAX_WORLDS,
  MC,
  POSITION,
  ROOT_MOVES,
  ROOT_WINS,
  SEEDS,
  WORLD,
} from '../layout';
import { greedyPlay } from './baselines';
import { STAND } from './cards';
import { Entrant } from './entrants';
import { makeMove, mayPass } from './game';
import { drawSeeds } from './host';
import { playInLanes, resumeWorld, searcherWon } from './lane-playouts';
import { mayGoOn, suitsLanes } from './lane-rules';
import { endingOf, headOf, MAX_GAMES } from './lanes';
import { countCandidates, isForced, listCandidates, playOut } from './playout';
import { copyGame, game, placeOf, rules } from './state';
import { Stream } from './stream';
import { clearTree, descend, followed, followLine, isListDone } from './tree';
import { keepPosition, sampleWorld } from './worlds';

/** In place of a baseline for the playouts: the tree, and greedy below it. */
const TREE = -1;

// The round being played: greedy's move and its head start, and whether only the best move goes on.
let favourite = 0;
let bonus: f64 = 0;
let isLastRound = false;

function addWins(index: i32, wins: i32): void {
  store<i32>(4 * index, load<i32>(4 * index, ROOT_WINS) + wins, ROOT_WINS);
}

function bestOpenPlace(): i32 {
  let taken = 1;
  for (let seat = 0; seat < rules.players; seat++) taken |= 1 << placeOf(seat);
  return ctz(~taken);
}

/** Makes a root move in the world that is in play, and scores the rest of that game. */
function tryMove(index: i32, policy: i32, place: i32): i32 {
  const seat = game.seat;
  makeMove(load<i32>(4 * index, ROOT_MOVES));
  return policy === TREE
    ? descend(seat, place, game.turns, followed)
    : i32(playOut(seat, policy, game.turns) === place);
}

function tryOneByOne(moves: i32, worlds: i32, policy: i32): void {
  const place = bestOpenPlace();
  for (let world = 0; world < worlds; world++) {
    sampleWorld(world);
    copyGame(GAME, WORLD);
    for (let index = 0; index < moves; index++) {
      if (index > 0) copyGame(WORLD, GAME);
      addWins(index, tryMove(index, policy, place));
    }
  }
}

/** Finishes a game that lanes gave up. Gives −1 if it lasts so long that a limit on playouts might apply. */
function playOnFrom(world: i32, number: i32, seat: i32, since: i32): i32 {
  resumeWorld(world, number);
  const place = playOut(seat, GREEDY, since);
  return game.over || place > 0 ? i32(place === 1) : -1;
}

/** Scores a game that lanes have played. Only one in which the tree leaves greedy's line is played again. */
function scoreLine(world: i32, index: i32, number: i32, policy: i32, seat: i32, since: i32): i32 {
  const ending = endingOf(number);
  const isFinished = ending.winner >= 0;
  const won = isFinished ? searcherWon(ending) : playOnFrom(world, number, seat, since);
  if (won >= 0) {
    // Under `finish=places` a searcher who was not first goes on deciding.
    const isWhole = isFinished && (won | i32(!rules.playsForPlaces)) !== 0;
    if (policy !== TREE || followLine(load<i32>(headOf(number), DECISIONS), won, isWhole)) return won;
    if (!isFinished && isListDone) {
      resumeWorld(world, number);
      return descend(seat, 1, since + 1, 0);
    }
  }
  sampleWorld(world);
  return tryMove(index, policy, 1);
}

/** Whether more worlds could still change which move is the best. */
function isOpen(moves: i32, worlds: i32): bool {
  if (!isLastRound) return true;
  let best = -1.0;
  let second = best;
  for (let index = 0; index < moves; index++) {
    second = max(second, min(best, meritAt(index)));
    best = max(best, meritAt(index));
  }
  return best - second <= worlds + 1;
}

function tryInLanes(moves: i32, worlds: i32, later: i32, policy: i32): void {
  const stride = (worlds + 3) & ~3;
  const seat = game.seat;
  const since = game.turns;
  playInLanes(moves, stride, policy === TREE);
  for (
    let world = 0;
    world < worlds && ((world & 3) !== 0 || isOpen(moves, worlds - world + later));
    world++
  ) {
    for (let index = 0; index < moves; index++)
      addWins(index, scoreLine(world, index, index * stride + world, policy, seat, since));
  }
}

function suitsSearchInLanes(moves: i32): bool {
  if (!suitsLanes(game.turns) || game.goneSeats !== 0) return false;
  // In lanes nobody ends a run by choice.
  for (let index = 0; index < moves && game.run > 0; index++)
    if (load<i32>(4 * index, ROOT_MOVES) === STAND) return false;
  return true;
}

/** Tries the first `moves` root moves on the same worlds of the kept position. Without a stream, the host seeds them. */
export function tryMoves(moves: i32, worlds: i32, policy: i32, stream: Stream | null, isLast: bool): void {
  isLastRound = isLast;
  const usesLanes = policy <= GREEDY && suitsSearchInLanes(moves);
  // More players, or empty turns, leave more turns to note, so the lists have room for half the games.
  const most = min(MAX_WORLDS, (MAX_GAMES / (rules.players > 2 || mayGoOn() ? 2 : 1) / moves) & ~3);
  for (let left = worlds; left > 0; left -= most) {
    const count = min(left, most);
    if (stream) for (let at = 0; at < 2 * count; at++) store<i32>(4 * at, stream.next(), SEEDS);
    else drawSeeds(count);
    if (usesLanes) tryInLanes(moves, count, left - count, policy);
    else tryOneByOne(moves, count, policy);
    copyGame(POSITION, GAME);
  }
}

function meritAt(index: i32): f64 {
  return f64(load<i32>(4 * index, ROOT_WINS)) + (load<i32>(4 * index, ROOT_MOVES) === favourite ? bonus : 0);
}

function swapDown(list: i32, index: i32): void {
  store<i64>(list + 4 * (index - 1), rotl(load<i64>(list + 4 * (index - 1)), 32));
}

/** Best first, and otherwise in the same order. */
function rankMoves(moves: i32): void {
  for (let sorted = 1; sorted < moves; sorted++) {
    for (let at = sorted; at > 0 && meritAt(at - 1) < meritAt(at); at--) {
      swapDown(ROOT_MOVES, at);
      swapDown(ROOT_WINS, at);
    }
  }
}

function divideUp(amount: i32, parts: i32): i32 {
  return (amount + parts - 1) / parts;
}

/** The player must have a card to play. */
export function searchMove(entrant: Entrant, stream: Stream | null): i32 {
  favourite = greedyPlay(game.hand, game.playable);
  let moves = countCandidates(game.playable);
  listCandidates(game.hand, game.playable, ROOT_MOVES, 4);
  if (entrant.passes && mayPass()) store<i32>(4 * moves++, game.pass, ROOT_MOVES);
  if (moves === 1 || isForced(game.hand, game.playable)) return favourite;
  memory.fill(ROOT_WINS, 0, 4 * moves);
  keepPosition();
  const isFlat = entrant.kind === MC;
  if (!isFlat) clearTree(entrant.budget, entrant.exploration);
  const share = divideUp(entrant.budget, isFlat ? 1 : 32 - clz(moves - 1));
  for (let seen = 0; moves > 1; moves = isFlat ? 1 : (moves + 1) >> 1) {
    const worlds = divideUp(share, moves);
    seen += worlds;
    bonus = entrant.trust * sqrt(f64(seen));
    tryMoves(moves, worlds, isFlat ? GREEDY : TREE, stream, isFlat || moves === 2);
    rankMoves(moves);
  }
  return load<i32>(ROOT_MOVES);
}
