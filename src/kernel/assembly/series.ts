// Plays whole series, as sim/series.ts scores them.
import {
  BY_POINTS,
  DOUBLERS,
  HAND_SIZES,
  HISTORY,
  LOSER_MORE,
  POINTS,
  SCORES,
  WINNER_FEWER,
  WINNER_SCORES,
} from '../layout';
import { dealGame, lineupAt, playGame } from './batch';
import { withoutFirst } from './cards';
import { game, handOf, placeOf, rules } from './state';
import { endDeal, noteLength, winOf } from './tally';

const MAX_HAND_SIZE = 8;
const MAX_DEALT = 31;

function changeScore(player: i32, change: i32): i32 {
  const score = load<i32>(4 * player, SCORES) + change;
  store<i32>(4 * player, score, SCORES);
  return score;
}

/** As a set. Nobody forfeits here, so the winner's latest turn played it. */
function winnersLastCard(): i32 {
  let at = 2 * (game.turns - 1);
  while ((load<u8>(at, HISTORY + 1) & 7) !== game.winner) at -= 2;
  return 1 << i32(load<u8>(at, HISTORY));
}

function worthOf(seat: i32): i32 {
  let points = 0;
  for (let rest = handOf(seat); rest !== 0; rest = withoutFirst(rest))
    points += load<i32>(4 * ctz(rest), POINTS);
  return points;
}

function scorePoints(lineup: i32, limit: i32): i32 {
  if (game.winner < 0) return -1;
  const times = (winnersLastCard() & load<i32>(DOUBLERS)) !== 0 ? 2 : 1;
  if (load<i32>(WINNER_SCORES) !== 0) {
    const winner = i32(load<u8>(lineup + game.winner));
    let points = 0;
    for (let seat = 0; seat < rules.players; seat++) points += worthOf(seat);
    return changeScore(winner, times * points) >= limit ? winner : -1;
  }
  let leader = -1;
  let least = i32.MAX_VALUE;
  let most = 0;
  for (let seat = 0; seat < rules.players; seat++) {
    const player = i32(load<u8>(lineup + seat));
    const score = changeScore(player, times * worthOf(seat));
    if (score <= least) leader = score < least ? player : -1;
    least = min(least, score);
    most = max(most, score);
  }
  return most >= limit ? leader : -1;
}

/** Takes in a game of a series. Gives its loser under `loser-more`, or else its winner, once there is one. */
function scoreRound(series: i32, lineup: i32, limit: i32): i32 {
  if (series === BY_POINTS) return scorePoints(lineup, limit);
  if (series === WINNER_FEWER) {
    if (game.winner < 0) return -1;
    const winner = i32(load<u8>(lineup + game.winner));
    return changeScore(winner, -1) === 0 ? winner : -1;
  }
  let dealt = 0;
  let loser = -1;
  for (let seat = 0; seat < rules.players; seat++) {
    dealt += load<i32>(4 * seat, HAND_SIZES);
    if (placeOf(seat) === rules.players) loser = load<u8>(lineup + seat);
  }
  return loser >= 0 && (changeScore(loser, 1) > MAX_HAND_SIZE || dealt + 1 > MAX_DEALT) ? loser : -1;
}

function playSeries(deal: u64, order: i32, rotation: i32, series: i32, maxGames: i32, limit: i32): i32 {
  let decided = -1;
  let round = 0;
  for (let player = 0; player < rules.players; player++)
    store<i32>(4 * player, series === BY_POINTS ? 0 : rules.handSize, SCORES);
  for (; decided < 0 && round < maxGames; round++) {
    const lineup = lineupAt(order, (rotation + round) % rules.players);
    for (let seat = 0; seat < rules.players && series !== BY_POINTS; seat++)
      store<i32>(4 * seat, changeScore(load<u8>(lineup + seat), 0), HAND_SIZES);
    dealGame(deal, round);
    playGame(deal, rotation, round, lineup, false);
    decided = scoreRound(series, lineup, limit);
  }
  noteLength(round);
  return decided;
}

export function playSeriesDeal(deal: u64, order: i32, series: i32, maxGames: i32, limit: i32): void {
  const everyone = 0x111111 & (winOf(rules.players) - 1);
  let wins = 0;
  let seatWins = 0;
  for (let rotation = 0; rotation < rules.players; rotation++) {
    const decided = playSeries(deal, order, rotation, series, maxGames, limit);
    if (decided < 0) continue;
    wins += series === LOSER_MORE ? everyone - winOf(decided) : winOf(decided);
    for (let seat = 0; seat < rules.players; seat++)
      if (load<u8>(lineupAt(order, rotation) + seat) === decided) seatWins += winOf(seat);
  }
  endDeal(wins, seatWins);
}
