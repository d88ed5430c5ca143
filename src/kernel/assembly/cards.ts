// Cards and moves, numbered as in the engine's cards.ts and moves.ts.
export const SEVENS = 0x01010101;
export const OVERS = 0x20202020;
export const ACES = SEVENS << 7;
export const DRAW = 160;
export const STAND = 161;
export const NO_CARD = -1;

export function isOver(card: i32): bool {
  return (card & 7) === 5;
}

export function overNaming(over: i32, suit: i32): i32 {
  return over + 32 * (suit + 1);
}

export function namedSuit(move: i32): i32 {
  return move < 32 ? move >> 3 : (move >> 5) - 1;
}

/** The cards of that card's suit. */
export function suitMates(card: i32): i32 {
  return 0xff << (card & 24);
}

export function rankMates(card: i32): i32 {
  return SEVENS << (card & 7);
}

export function withoutFirst(set: i32): i32 {
  return set & (set - 1);
}

export function nthCard(set: i32, index: i32): i32 {
  // Most indexes are 0, 1 or 2, and take no branch.
  let rest = set & (set - i32(index > 0));
  rest &= rest - i32(index > 1);
  for (let skip = index; skip > 2; skip--) rest = withoutFirst(rest);
  return ctz(rest);
}

/** The earliest on a tie. */
export function longestSuit(set: i32): i32 {
  const first = max((popcnt(set & 0xff) << 2) | 3, (popcnt(set & 0xff00) << 2) | 2);
  const second = max((popcnt(set & 0xff0000) << 2) | 1, popcnt(set >>> 24) << 2);
  return 3 - (max(first, second) & 3);
}

/** As the engine's `debtAfter`, for a card that does not cancel. */
export function raisedDebt(owed: i32, debt: i32, doubles: bool): i32 {
  return select(min(2 * owed, 32), owed + debt, doubles && owed > 0);
}

export function turnOf(move: i32, seat: i32, drawn: i32): i32 {
  return move | (seat << 8) | (drawn << 11);
}
