// Plays deals one game at a time, as the referee does.
import { ASKED, COLUMN_BYTES, DRAWS, HAND_SIZES, HISTORY, MC, RANDOM, SEATINGS } from '../layout';
import { baselineMove } from './baselines';
import { DRAW, OVERS, turnOf, withoutFirst } from './cards';
import { TALON_STREAMS } from './columns';
import { Entrant, entrantAt, isSearch } from './entrants';
import { dealCards, forgetRows, makeMove, makePass, playCard } from './game';
import { askPlayer, startGame } from './host';
import { shuffleDeals } from './lane-dealing';
import { copyStream } from './lane-streams';
import { searchMove } from './search';
import { game, handOf, rules, talonStream } from './state';
import { streamOf, TALON_LANE } from './stream';
import { endDeal, forgetDeal, noteLength, noteMeasures, notePlaces, winOf } from './tally';

export const COMEBACK_CARDS = 3;

// The measures of the latest game.
let choices = 0;
let comebacks = 0;

/** The address of a rotation's bytes: seat by seat, the index of its entrant. */
export function lineupAt(order: i32, rotation: i32): i32 {
  return SEATINGS + 8 * (order * rules.players + rotation);
}

/** A bit for each seat that is far behind another just after the mover's turn. */
export function trailingAfter(mover: i32): i32 {
  const size = popcnt(handOf(mover));
  let trailing = 0;
  for (let seat = 0; seat < rules.players; seat++) {
    const gap = size - popcnt(handOf(seat));
    trailing |= (i32(gap >= COMEBACK_CARDS) << mover) | (i32(-gap >= COMEBACK_CARDS) << seat);
  }
  return trailing;
}

/** A baseline's or a search's move, where it has a card to play. */
function moveOf(entrant: Entrant): i32 {
  const stream = streamOf(game.seat);
  return entrant.kind >= MC
    ? searchMove(entrant, stream)
    : baselineMove(entrant.kind, entrant.passes, stream);
}

/** Makes the mover's move, and gives it. */
function takeTurn(index: i32): i32 {
  const entrant = entrantAt(index);
  // A processor often guesses this branch wrongly, which costs least before a call.
  if (game.playable === 0) {
    const pass = game.pass;
    if (entrant.kind === ASKED) askPlayer(index);
    makePass();
    return pass;
  }
  const move = entrant.kind === ASKED ? askPlayer(index) : moveOf(entrant);
  if (move < DRAW) playCard(move);
  else makeMove(move);
  return move;
}

export function dealGame(deal: u64, round: i32): void {
  talonStream.start(deal, TALON_LANE, round);
  dealCards(0);
}

/** Plays the game in play to its end. `trailedSoFar` is as `trailingAfter` gives it. */
export function playOn(lineup: i32, measures: bool, trailedSoFar: i32): void {
  let chosen = 0;
  let trailed = trailedSoFar;
  while (!game.over) {
    const seat = game.seat;
    const turn = game.turns;
    const hand = game.hand;
    if (measures)
      chosen += i32(
        (withoutFirst(game.playable) | select(game.playable & OVERS, 0, withoutFirst(hand))) !== 0,
      );
    const move = takeTurn(load<u8>(lineup + seat));
    store<u16>(2 * turn, turnOf(move, seat, popcnt(handOf(seat) & ~hand)), HISTORY);
    if (measures) trailed |= trailingAfter(seat);
  }
  choices = chosen;
  comebacks = measures && game.winner >= 0 ? (trailed >> game.winner) & 1 : 0;
  noteMeasures(choices, comebacks);
}

/** Plays a game that has just been dealt. */
export function playGame(deal: u64, rotation: i32, round: i32, lineup: i32, measures: bool): void {
  let asks = false;
  for (let seat = 0; seat < rules.players; seat++) {
    const kind = entrantAt(load<u8>(lineup + seat)).kind;
    if (kind === ASKED) asks = true;
    else if (kind >= RANDOM) streamOf(seat).start(deal, seat, round);
  }
  if (asks) startGame(i32(deal), i32(deal >> 32), rotation, round);
  playOn(lineup, measures, 0);
}

export function startBatch(): void {
  for (let seat = 0; seat < rules.players; seat++) store<i32>(4 * seat, rules.handSize, HAND_SIZES);
  forgetDeal();
}

/** Deals the game with that index among those that lanes have shuffled, or else by itself. */
function dealRotation(deal: u64, shuffled: i32): void {
  if (shuffled >= 0) {
    copyStream(TALON_STREAMS + 4 * shuffled, COLUMN_BYTES, talonStream);
    dealCards(DRAWS + 4 * shuffled);
  } else dealGame(deal, 0);
}

/** If the players `areAlike`, every rotation is the very same game. */
function playDeal(deal: u64, shuffled: i32, order: i32, measures: bool, areAlike: bool): void {
  let wins = 0;
  let seatWins = 0;
  for (let rotation = 0; rotation < rules.players; rotation++) {
    const lineup = lineupAt(order, rotation);
    if (rotation > 0 && areAlike) noteMeasures(choices, comebacks);
    else {
      dealRotation(deal, shuffled);
      playGame(deal, rotation, 0, lineup, measures);
    }
    noteLength(game.turns);
    if (rules.playsForPlaces) notePlaces(lineup);
    if (game.winner < 0) continue;
    wins += winOf(load<u8>(lineup + game.winner));
    seatWins += winOf(game.winner);
  }
  endDeal(wins, seatWins);
}

/** At most `MAX_WORLDS` deals, whose numbers have the same high word. */
export function playOneByOne(first: u64, deals: i32, orders: i32, measures: bool, areAlike: bool): void {
  // A search needs the lanes' rows for itself.
  let hasSearch = false;
  for (let index = 0; index < rules.players; index++) hasSearch = hasSearch || isSearch(entrantAt(index));
  if (!hasSearch) shuffleDeals(first, 1, deals, 32);
  for (let index = 0, order = i32(first % orders); index < deals; index++) {
    playDeal(first + index, hasSearch ? -1 : index, order, measures, areAlike);
    order = select(0, order + 1, order + 1 === orders);
  }
  forgetRows();
}
