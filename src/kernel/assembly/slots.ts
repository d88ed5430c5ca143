// Games side by side, step for step as in learn/environment/plain-slots.ts. Each is copied to `GAME` for its turn.
import { ASKED, GAME, GAME_BYTES, HISTORY, KEY, RANDOM } from '../layout';
import {
  BITS,
  BLOCK_TURNS,
  DEAL,
  ENDED,
  GOING,
  ILLEGAL,
  KEEP,
  MASK,
  NUMBER,
  PLAYER,
  SHOW,
  SLOT_BYTES,
  STATUS,
} from '../slot-layout';
import { baselineMove } from './baselines';
import { dealGame, lineupAt, startBatch } from './batch';
import { DRAW, NO_CARD, overNaming, turnOf } from './cards';
import { Clues } from './clues';
import { entrantAt } from './entrants';
import { makeMove } from './game';
import { askInSlot } from './host';
import { legalActions, writeBits } from './observation';
import { copyGame, game, handOf, placeOf, rules } from './state';
import { Stream } from './stream';

const PASS_ACTION = 48;
const BLOCK_BYTES = 2 * BLOCK_TURNS;

// What follows a slot's fields.
const OWN_KEY = 32;
const CLUES = OWN_KEY + 16;
const OWN_STREAMS = CLUES + 16 + 6 * 48;
/** With its packs. */
const OWN_GAME = OWN_STREAMS + 6 * 16;

@unmanaged
class Slot {
  number: u64;
  /** The address of its seating. */
  lineup: i32;
  /** The learner's seat, or −1. */
  learner: i32;
  outcome: i32;
  hasLearnerActed: i32;
}

let count = 0;
let seatOrders = 0;
/** A bit for each index into the lineup that is played from outside. */
let outsiders = 0;
let hasLearner = false;
let records = 0;
let histories = 0;

/** The slot in play. */
let index = 0;

export function prepareSlots(
  slots: i32,
  orders: i32,
  outside: i32,
  withLearner: bool,
  recordsAt: i32,
  historiesAt: i32,
): void {
  count = slots;
  seatOrders = orders;
  outsiders = outside;
  hasLearner = withLearner;
  records = recordsAt;
  histories = historiesAt;
  startBatch();
}

function slotAt(at: i32): Slot {
  index = at;
  return changetype<Slot>(records + SLOT_BYTES * at);
}

function partOf<T>(slot: Slot, offset: i32): T {
  return changetype<T>(changetype<i32>(slot) + offset);
}

/** One of the two is `GAME`. */
function copyWithPacks(from: i32, to: i32): void {
  copyGame(from, to);
  for (let at = GAME_BYTES; at < GAME_BYTES + 4 * game.talonPackCount; at += 4)
    store<i32>(to + at, load<i32>(from + at));
}

function turnAt(turn: i32): i32 {
  return histories + BLOCK_BYTES * ((turn / BLOCK_TURNS) * count + index) + 2 * (turn % BLOCK_TURNS);
}

function loadHistory(): void {
  for (let turn = 0; turn < game.turns; turn += 8) v128.store(2 * turn, v128.load(turnAt(turn)), HISTORY);
}

function playerAt(slot: Slot, seat: i32): i32 {
  return load<u8>(slot.lineup + seat);
}

/** Makes the slot ready for the game with that number, and gives its deal. */
function seatPlayers(slot: Slot, number: u64): u64 {
  const deal = number / rules.players;
  slot.number = number;
  slot.lineup = lineupAt(i32(deal % seatOrders), i32(number % rules.players));
  slot.learner = -1;
  slot.outcome = GOING;
  slot.hasLearnerActed = 0;
  partOf<Clues>(slot, CLUES).clear();
  v128.store(KEY, v128.load(partOf<i32>(slot, OWN_KEY)));
  for (let seat = 0; seat < rules.players; seat++) {
    const player = playerAt(slot, seat);
    if (hasLearner && player === 0) slot.learner = seat;
    if (entrantAt(player).kind >= RANDOM) partOf<Stream>(slot, OWN_STREAMS + 16 * seat).start(deal, seat, 0);
  }
  return deal;
}

function isDecided(slot: Slot): bool {
  return game.over !== 0 || (slot.learner >= 0 && placeOf(slot.learner) > 0);
}

function play(slot: Slot, move: i32): void {
  const seat = game.seat;
  const hand = game.hand;
  const at = turnAt(game.turns);
  makeMove(move);
  const drawn = popcnt(handOf(seat) & ~hand);
  store<u16>(at, turnOf(move, seat, drawn));
  partOf<Clues>(slot, CLUES).note(seat, move, drawn);
}

function opponentMove(slot: Slot, player: i32): i32 {
  const entrant = entrantAt(player);
  const stream = partOf<Stream>(slot, OWN_STREAMS + 16 * game.seat);
  if (entrant.kind !== ASKED)
    return game.playable === 0 ? game.pass : baselineMove(entrant.kind, entrant.passes, stream);
  loadHistory();
  return askInSlot(index, f64(slot.number), player, changetype<i32>(stream));
}

function turnToLearner(seat: i32): void {
  if (game.seat === seat && game.winner < 0) return;
  game.seat = seat;
  game.hand = handOf(seat);
  game.playable = game.owed = game.run = game.runDebt = 0;
  game.pass = DRAW;
  game.drawn = NO_CARD;
}

function playOpponents(slot: Slot): void {
  while (!isDecided(slot)) {
    const player = playerAt(slot, game.seat);
    if ((outsiders >> player) & 1) return;
    play(slot, opponentMove(slot, player));
  }
  if (hasLearner) turnToLearner(slot.learner);
  if (!hasLearner || slot.hasLearnerActed) slot.outcome = ENDED;
}

function deal(slot: Slot, number: f64): void {
  dealGame(seatPlayers(slot, u64(number)), 0);
  playOpponents(slot);
}

function act(slot: Slot, action: i32): void {
  slot.hasLearnerActed |= i32(game.seat === slot.learner);
  if (!isDecided(slot)) {
    if (action > PASS_ACTION || ((legalActions() >> action) & 1) === 0) {
      slot.outcome = ILLEGAL;
      return;
    }
    const card = select(action, overNaming(8 * ((action >> 2) & 3) + 5, action & 3), action < 32);
    play(slot, select(game.pass, card, action === PASS_ACTION));
  }
  playOpponents(slot);
}

/** Gives the slot the key at `KEY`. */
export function seedSlot(at: i32): void {
  v128.store(partOf<i32>(slotAt(at), OWN_KEY), v128.load(KEY));
}

/** Gives the slot the game at `GAME`. */
export function setUpSlot(at: i32, number: f64): void {
  const slot = slotAt(at);
  seatPlayers(slot, u64(number));
  copyWithPacks(GAME, partOf<i32>(slot, OWN_GAME));
}

/** Puts the slot's game at `GAME`, with its history, and gives its number. */
export function openSlot(at: i32): f64 {
  const slot = slotAt(at);
  copyWithPacks(partOf<i32>(slot, OWN_GAME), GAME);
  loadHistory();
  return f64(slot.number);
}

/** The lists at these addresses are bytes, doubles and reports. Gives the end of the reports. */
export function stepSlots(orders: i32, numbers: i32, reports: i32, dealsAgain: bool): i32 {
  let report = reports;
  for (let at = 0; at < count; at++) {
    const order = i32(load<u8>(orders + at));
    if (order === KEEP) continue;
    const slot = slotAt(at);
    if (order !== DEAL) {
      copyWithPacks(partOf<i32>(slot, OWN_GAME), GAME);
      if (order !== SHOW && slot.outcome === GOING) act(slot, order);
    }
    let end = slot.outcome | ((game.winner & 0xff) << 8);
    if (order === DEAL || (dealsAgain && slot.outcome !== GOING)) deal(slot, load<f64>(numbers + 8 * at));
    if (order === DEAL) end = slot.outcome | ((game.winner & 0xff) << 8);
    copyWithPacks(GAME, partOf<i32>(slot, OWN_GAME));
    store<u64>(report, slot.number, 4 * NUMBER);
    store<i32>(report, end | (game.seat << 16) | (placeOf(game.seat) << 24), 4 * STATUS);
    store<i32>(report, playerAt(slot, game.seat), 4 * PLAYER);
    store<u64>(report, legalActions(), 4 * MASK);
    report = writeBits(report + 4 * BITS, partOf<Clues>(slot, CLUES));
  }
  return report;
}
