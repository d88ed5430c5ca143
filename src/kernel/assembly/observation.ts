// What the player to move knows of the game in play, as the engine's observation-bits.ts and actions.ts write it.
import { PACKS, PILE, TALON } from '../layout';
import { MAX_UPCOMING, OTHER_WORDS, OTHERS, other, position } from './bits';
import { namedSuit, OVERS, STAND } from './cards';
import { Clues, DECLINED_LEVELS, SeatClues } from './clues';
import { mayPass, seatAfter } from './game';
import { game, handOf, placeOf, rules } from './state';

function addressOf(start: i32, field: i32): i32 {
  return start + 4 * (field >> 21);
}

/** Writes the word that the field is in. */
function put(start: i32, field: i32, word: i32): void {
  store<i32>(addressOf(start, field), word);
}

function placed(field: i32, value: i32): i32 {
  return value << (field >> 16);
}

function ones(field: i32, count: i32): i32 {
  return placed(field, ~(-1 << min(count, min(field & 0xffff, 31))));
}

function oneOf(field: i32, index: i32): i32 {
  return select(0, placed(field, 1 << index), index < 0);
}

function canPass(): bool {
  return game.playable === 0 || mayPass();
}

/** Of a seat that is not to move. */
function knownCards(seat: i32): i32 {
  const hand = handOf(seat);
  let known = hand;
  for (let pack = 0; pack < game.talonPackCount; pack++) {
    const hidden = load<i32>(4 * pack, PACKS) & ~(game.hand | game.pileSet);
    known &= ~select(hidden, 0, (hidden & ~hand) !== 0);
  }
  return known;
}

function writeUpcoming(start: i32): void {
  const suits = addressOf(start, position.upcoming_suits);
  const ranks = addressOf(start, position.upcoming_ranks);
  store<i64>(suits, 0);
  v128.store(ranks, i32x4.splat(0));
  if (!rules.flips) return;
  const size = game.talonSize;
  for (let at = game.talonFlipped ? 0 : size; at < min(MAX_UPCOMING, size + game.pileSize); at++) {
    const card = i32(at < size ? load<u8>(size - 1 - at, TALON) : load<u8>(at - size, PILE));
    store<i64>(suits, load<i64>(suits) | (i64(1) << (4 * at + (card >> 3))));
    store<u8>(ranks + at, i32(1) << (card & 7));
  }
}

function writeOther(start: i32, seat: i32, known: i32, clues: SeatClues): void {
  put(start, other.size, ones(other.size, popcnt(handOf(seat))));
  put(start, other.known, known);
  for (let level = 0; level < DECLINED_LEVELS; level++)
    put(start + 4 * level, other.declined, clues.declined(level));
  put(
    start,
    other.chosen_suit,
    oneOf(other.chosen_suit, clues.chosenSuit) |
      placed(other.was_named, clues.wasNamed) |
      placed(other.recent_draws, clues.recentDraws) |
      ones(other.bluffs, clues.bluffs) |
      ones(other.overs_played, clues.oversPlayed) |
      ones(other.attacks_played, clues.attacksPlayed),
  );
}

/** Writes the words that change from `start` on, and gives their end. */
export function writeBits(start: i32, clues: Clues): i32 {
  const end = start + 4 * (OTHERS + (rules.players - 1) * OTHER_WORDS);
  let unseen = 0;
  for (let pack = 0; pack < game.talonPackCount; pack++) unseen |= load<i32>(4 * pack, PACKS);
  let others = 0;
  let at = start + 4 * OTHERS;
  for (let seat = seatAfter(game.seat); seat !== game.seat; seat = seatAfter(seat)) {
    const known = knownCards(seat);
    unseen &= ~known;
    if (placeOf(seat) !== 0) continue;
    writeOther(at, seat, known, clues.of(seat));
    at += 4 * OTHER_WORDS;
    others++;
  }
  for (; at < end; at += 4) store<i32>(at, 0);
  put(start, position.hand, game.hand);
  put(start, position.playable, game.playable);
  put(start, position.pile, game.pileSet);
  put(start, position.unseen, unseen & ~(game.hand | game.pileSet));
  put(start, position.top, 1 << game.lastPlay);
  put(start, position.talon_size, ones(position.talon_size, game.talonSize));
  put(start, position.owed, ones(position.owed, game.owed) | ones(position.run_debt, game.runDebt));
  put(
    start,
    position.suit,
    oneOf(position.suit, namedSuit(game.lastPlay)) |
      placed(position.stands, i32(game.pass === STAND)) |
      placed(position.can_pass, i32(canPass())) |
      ones(position.run, game.run) |
      ones(position.other_count, others) |
      ones(position.turns_left, rules.maxTurns - game.turns),
  );
  writeUpcoming(start);
  return end;
}

/** A bit for each legal action. */
export function legalActions(): u64 {
  const playable = game.playable;
  let rest = i32(canPass()) << 16;
  for (let suit = 0; suit < 4; suit++) rest |= ((playable >> (8 * suit + 5)) & 1) * (15 << (4 * suit));
  return u64(u32(playable & ~OVERS)) | (u64(rest) << 32);
}
