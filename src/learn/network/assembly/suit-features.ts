// The features of each suit. A set of cards has a byte for each suit, so all four are counted at once.
import { OVERS } from '../../../kernel/assembly/cards';
import { after } from './afterstate';
import { startInputs } from './inputs';
import { byteOf, cardsOf, drawers, EVERY_SUIT, ranksIn, some, stoppers, suitsIn, tempo } from './kinds';
import { ODDS_GRADES } from './odds';
import { known, parts, unseen } from './rival';

/** Orders the suits. The two low bits are the suit. */
function strengthOf(suit: i32): i32 {
  const cards = cardsOf(suit);
  const mine = after.hand & cards;
  const own = (popcnt(mine) << 2) | (some(mine & drawers) << 1) | some(mine & stoppers);
  return (own << 9) | (popcnt(known & cards) << 6) | (popcnt(unseen & cards) << 2) | suit;
}

/** Two bits for each role: its suit. */
export function orderSuits(): i32 {
  const suit = after.suit;
  const a = strengthOf((suit + 1) & 3);
  const b = strengthOf((suit + 2) & 3);
  const c = strengthOf((suit + 3) & 3);
  const best = max(a, max(b, c));
  const worst = min(a, min(b, c));
  return suit | ((best & 3) << 2) | (((a ^ b ^ c ^ best ^ worst) & 3) << 4) | ((worst & 3) << 6);
}

export function roleOf(order: i32, card: i32): i32 {
  const suit = card >> 3;
  return (
    i32(((order >> 2) & 3) === suit) + 2 * i32(((order >> 4) & 3) === suit) + 3 * i32(order >> 6 === suit)
  );
}

/** The cards of each of four sets in each suit, up to the most for that set. */
function countsUpTo(most: v128, sets: v128): v128 {
  return i8x16.min_u(i8x16.popcnt(sets), i32x4.mul(most, i32x4.splat(EVERY_SUIT)));
}

// Where each of a role's groups starts.
const THREAT = 120;
const CHANCE = THREAT + 135;
const UNSEEN = CHANCE + 128;
const LINKS = UNSEEN + 18;
const ROLE_FEATURES = LINKS + 72;

/** Writes a role's features from `address` on, and gives their end. `put` would be slower, since it keeps both in memory. */
function putRole(address: i32, role: i32, order: i32, holding: i32, chance: i32, links: i32): i32 {
  const suit = (order >> (2 * role)) & 3;
  const first = role * ROLE_FEATURES;
  store<u16>(address, first + byteOf(holding, suit));
  store<u16>(address, first + THREAT + byteOf(parts.threatInSuit, suit), 2);
  store<u16>(address, first + CHANCE + byteOf(chance, suit), 4);
  store<u16>(address, first + UNSEEN + byteOf(parts.unseenInSuit, suit), 6);
  const next = address + 6 + 2 * some(unseen & cardsOf(suit));
  store<u16>(next, first + LINKS + byteOf(links, suit));
  return next + 2 * some(after.hand & cardsOf(suit) & ~tempo);
}

/** They come first among a rating's features. */
export function putSuits(address: i32, order: i32): void {
  const hand = after.hand & ~OVERS;
  const mine = hand & ~tempo;
  const bridged = mine & (rotl(hand, 8) | rotl(hand, 16) | rotl(hand, 24));
  const followed = known & ~(tempo | OVERS) & (ranksIn(hand) * EVERY_SUIT);
  const own = countsUpTo(i32x4(5, 3, 2, 3), i32x4(mine, hand, bridged, mine & parts.knownRanks));
  const theirs = countsUpTo(i32x4.splat(2), i32x4.splat(followed));
  const myTempo = suitsIn(hand & drawers) * 2 + suitsIn(hand & stoppers);
  const matches = i32x4.extract_lane(own, 3) * 3 + i32x4.extract_lane(theirs, 0);
  const holding = (i32x4.extract_lane(own, 0) * 4 + myTempo) * 5 + parts.knownInSuit;
  const chance = i32x4.extract_lane(own, 1) * ODDS_GRADES * 4 + parts.chanceInSuit;
  const links = (i32x4.extract_lane(own, 2) * 12 + matches) * 2 + suitsIn(mine & parts.safeRanks);
  let end = putRole(address, 0, order, holding, chance, links);
  end = putRole(end, 1, order, holding, chance, links);
  end = putRole(end, 2, order, holding, chance, links);
  startInputs(putRole(end, 3, order, holding, chance, links), 4 * ROLE_FEATURES);
}
