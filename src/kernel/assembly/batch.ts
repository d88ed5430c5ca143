// Plays deals one game at a time, as the referee does.
import {
  CHOICES,
  COMEBACKS,
  DEAL_PLACES,
  HAND_SIZES,
  MC,
  RANDOM,
  SEATINGS,
  SERIES_CARDS,
  TRAILED,
  WINNER_FEWER,
} from '../layout';
import { baselineMove } from './baselines';
import { OVERS, withoutFirst } from './cards';
import { entrantAt } from './entrants';
import { dealCards, makeMove, makePass } from './game';
import { searchMove } from './search';
import { game, handOf, placeOf, rules, talonStream } from './state';
import { streamOf, TALON_LANE } from './stream';
import { add, addDeals, addLength, addPlaces, notePlaces, winOf } from './tally';

export const COMEBACK_CARDS = 3;
const MAX_HAND_SIZE = 8;
const MAX_DEALT = 31;

/** The address of a rotation's bytes: seat by seat, the index of its entrant. */
function lineupAt(order: i32, rotation: i32): i32 {
  return SEATINGS + 8 * (order * rules.players + rotation);
}

/** After a move, notes whom the mover now trails, or who trails them. */
function noteGaps(mover: i32): void {
  const size = popcnt(handOf(mover));
  for (let seat = 0; seat < rules.players; seat++) {
    const gap = size - popcnt(handOf(seat));
    store<i32>(
      TRAILED,
      load<i32>(TRAILED) | (i32(gap >= COMEBACK_CARDS) << mover) | (i32(-gap >= COMEBACK_CARDS) << seat),
    );
  }
}

/** Plays a game with `HAND_SIZES` to its end. */
export function playGame(deal: u64, round: i32, lineup: i32, measures: bool): void {
  for (let seat = 0; seat < rules.players; seat++) {
    if (entrantAt(load<u8>(lineup + seat)).kind >= RANDOM) streamOf(seat).start(deal, seat, round);
  }
  talonStream.start(deal, TALON_LANE, round);
  dealCards();
  store<i32>(TRAILED, 0);
  let choices = 0;
  while (!game.over) {
    const seat = game.seat;
    const playable = game.playable;
    if (playable === 0) {
      makePass();
    } else {
      const entrant = entrantAt(load<u8>(lineup + seat));
      if (measures)
        choices += i32((withoutFirst(playable) | select(playable & OVERS, 0, withoutFirst(game.hand))) !== 0);
      const move =
        entrant.kind >= MC
          ? searchMove(entrant, streamOf(seat))
          : baselineMove(entrant.kind, entrant.passes, streamOf(seat));
      makeMove(move);
    }
    if (measures) noteGaps(seat);
  }
  if (!measures) return;
  add(CHOICES, 0, choices);
  if (game.winner >= 0) add(COMEBACKS, 0, f64((load<i32>(TRAILED) >> game.winner) & 1));
}

export function dealEqualHands(): void {
  for (let seat = 0; seat < rules.players; seat++) store<i32>(4 * seat, rules.handSize, HAND_SIZES);
}

function changeCards(player: i32, change: i32): i32 {
  const cards = load<i32>(4 * player, SERIES_CARDS) + change;
  store<i32>(4 * player, cards, SERIES_CARDS);
  return cards;
}

/** Takes in a game of a series. Gives its winner under `winner-fewer`, or its loser, once there is one. */
function scoreRound(series: i32, lineup: i32): i32 {
  if (series === WINNER_FEWER) {
    if (game.winner < 0) return -1;
    const winner = i32(load<u8>(lineup + game.winner));
    return changeCards(winner, -1) === 0 ? winner : -1;
  }
  let dealt = 0;
  let loser = -1;
  for (let seat = 0; seat < rules.players; seat++) {
    dealt += load<i32>(4 * seat, HAND_SIZES);
    if (placeOf(seat) === rules.players) loser = load<u8>(lineup + seat);
  }
  return loser >= 0 && (changeCards(loser, 1) > MAX_HAND_SIZE || dealt + 1 > MAX_DEALT) ? loser : -1;
}

function playSeries(deal: u64, order: i32, rotation: i32, series: i32, maxGames: i32): i32 {
  let decided = -1;
  let round = 0;
  for (let player = 0; player < rules.players; player++) store<i32>(4 * player, rules.handSize, SERIES_CARDS);
  for (; decided < 0 && round < maxGames; round++) {
    const lineup = lineupAt(order, (rotation + round) % rules.players);
    for (let seat = 0; seat < rules.players; seat++)
      store<i32>(4 * seat, changeCards(load<u8>(lineup + seat), 0), HAND_SIZES);
    playGame(deal, round, lineup, false);
    decided = scoreRound(series, lineup);
  }
  addLength(round);
  return decided;
}

export function playSeriesDeal(deal: u64, order: i32, series: i32, maxGames: i32): void {
  const everyone = 0x111111 & (winOf(rules.players) - 1);
  let wins = 0;
  let seatWins = 0;
  for (let rotation = 0; rotation < rules.players; rotation++) {
    const decided = playSeries(deal, order, rotation, series, maxGames);
    if (decided < 0) continue;
    wins += series === WINNER_FEWER ? winOf(decided) : everyone - winOf(decided);
    for (let seat = 0; seat < rules.players; seat++)
      if (load<u8>(lineupAt(order, rotation) + seat) === decided) seatWins += winOf(seat);
  }
  addDeals(wins, seatWins, 1);
}

export function playDeal(deal: u64, order: i32, measures: bool): void {
  let wins = 0;
  let seatWins = 0;
  for (let rotation = 0; rotation < rules.players; rotation++) {
    const lineup = lineupAt(order, rotation);
    playGame(deal, 0, lineup, measures);
    addLength(game.turns);
    if (rules.playsForPlaces) notePlaces(lineup);
    if (game.winner < 0) continue;
    wins += winOf(load<u8>(lineup + game.winner));
    seatWins += winOf(game.winner);
  }
  addDeals(wins, seatWins, 1);
  for (let player = 0; player < rules.players && rules.playsForPlaces; player++) {
    addPlaces(player, load<i32>(4 * player, DEAL_PLACES), 1);
    store<i32>(4 * player, 0, DEAL_PLACES);
  }
}
