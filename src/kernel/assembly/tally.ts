// Adds up a batch, as the referee's `Scorer` does. What is only noted counts once its deal is whole.
import {
  CHOICES,
  COMEBACKS,
  DEAL_LENGTHS,
  DEAL_PLACES,
  DEALS,
  DOUBLED_PLACES,
  LAST_SQUARES,
  LASTS,
  LENGTHS,
  LONGEST,
  PAIRS,
  PLACE_SQUARES,
  SEAT_LAST_SQUARES,
  SEAT_LASTS,
  SEAT_SQUARES,
  SEAT_WINS,
  WIN_PRODUCTS,
  WINS,
} from '../layout';
import { placeOf, rules } from './state';

let games = 0;
let choices = 0;
let comebacks = 0;
// The deal's last places, packed as wins are.
let lasts = 0;
let seatLasts = 0;

export function add(field: i32, index: i32, amount: f64): void {
  store<f64>(field + 8 * index, load<f64>(field + 8 * index) + amount);
}

export function noteLength(length: i32): void {
  store<i32>(4 * games++, length, DEAL_LENGTHS);
}

export function noteMeasures(moreChoices: i32, moreComebacks: i32): void {
  choices += moreChoices;
  comebacks += moreComebacks;
}

export function addMeasures(): void {
  add(CHOICES, 0, choices);
  add(COMEBACKS, 0, comebacks);
  choices = comebacks = 0;
}

export function addLength(length: i32): void {
  store<i32>(4 * length, load<i32>(4 * length, LENGTHS) + 1, LENGTHS);
  store<i32>(LONGEST, max(length, load<i32>(LONGEST)));
}

/** One win of a player or a seat, in the form that `addDeals` takes: four bits for each. */
export function winOf(index: i32): i32 {
  return 1 << (4 * index);
}

function winsIn(wins: i32, index: i32): i32 {
  return (wins >> (4 * index)) & 15;
}

/** Counts `deals` deals that each had those wins. */
export function addDeals(wins: i32, seatWins: i32, deals: f64): void {
  const players = rules.players;
  add(DEALS, 0, deals);
  for (let at = 0; at < players; at++) {
    const won = deals * winsIn(wins, at);
    const seatWon = winsIn(seatWins, at);
    add(WINS, at, won);
    add(SEAT_WINS, at, deals * seatWon);
    add(SEAT_SQUARES, at, deals * seatWon * seatWon);
    for (let other = 0; other < players; other++)
      add(WIN_PRODUCTS, at * players + other, won * winsIn(wins, other));
  }
  if (players === 2) add(PAIRS, 2 + winsIn(wins, 0) - winsIn(wins, 1), deals);
}

/** Notes the places of the game in play, doubled. Players who are left in share the rest. */
export function notePlaces(lineup: i32): void {
  let free = rules.players * (rules.players + 1);
  let unplaced = 0;
  for (let seat = 0; seat < rules.players; seat++) {
    free -= 2 * placeOf(seat);
    unplaced += i32(placeOf(seat) === 0);
  }
  for (let seat = 0; seat < rules.players; seat++) {
    const at = DEAL_PLACES + 4 * load<u8>(lineup + seat);
    store<i32>(at, load<i32>(at) + (placeOf(seat) > 0 ? 2 * placeOf(seat) : free / unplaced));
    if (placeOf(seat) !== rules.players) continue;
    lasts += winOf(load<u8>(lineup + seat));
    seatLasts += winOf(seat);
  }
}

/** Counts `deals` deals in which a player's doubled places had that sum. */
export function addPlaces(player: i32, places: f64, deals: f64): void {
  add(DOUBLED_PLACES, player, deals * places);
  add(PLACE_SQUARES, player, deals * places * places);
}

/** Lanes need none of this: of two players, the last places follow from the wins. */
function addLasts(at: i32): void {
  const lost = winsIn(lasts, at);
  const seatLost = winsIn(seatLasts, at);
  add(LASTS, at, lost);
  add(LAST_SQUARES, at, lost * lost);
  add(SEAT_LASTS, at, seatLost);
  add(SEAT_LAST_SQUARES, at, seatLost * seatLost);
}

export function forgetDeal(): void {
  games = choices = comebacks = lasts = seatLasts = 0;
  for (let player = 0; player < rules.players; player++) store<i32>(4 * player, 0, DEAL_PLACES);
}

export function endDeal(wins: i32, seatWins: i32): void {
  addDeals(wins, seatWins, 1);
  addMeasures();
  for (let at = 0; at < games; at++) addLength(load<i32>(4 * at, DEAL_LENGTHS));
  for (let player = 0; player < rules.players && rules.playsForPlaces; player++) {
    addPlaces(player, load<i32>(4 * player, DEAL_PLACES), 1);
    addLasts(player);
  }
  forgetDeal();
}
