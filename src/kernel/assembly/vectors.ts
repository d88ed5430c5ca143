// Four card sets at once. A mask has all the bits of a lane, or none.
export function all(value: i32): v128 {
  return i32x4.splat(value);
}

export function isNone(sets: v128): v128 {
  return i32x4.eq(sets, all(0));
}

/** The mask of lanes that have that one bit. */
export function hasFlag(words: v128, flag: i32): v128 {
  return i32x4.shr_s(i32x4.shl(words, clz(flag)), 31);
}

/** The earliest card, as a set. */
export function firstOf(sets: v128): v128 {
  return v128.and(sets, i32x4.neg(sets));
}

/** The mask of lanes with one card at most. */
export function isSingle(sets: v128): v128 {
  return i32x4.eq(firstOf(sets), sets);
}

export function pick(mask: v128, then: v128, otherwise: v128): v128 {
  return v128.bitselect(then, otherwise, mask);
}

/** `wanted`, in the lanes where it has a card. */
export function orElse(wanted: v128, fallback: v128): v128 {
  return v128.or(wanted, v128.and(fallback, isNone(wanted)));
}

/** The whole suit of each card. */
export function suitsOf(cards: v128): v128 {
  return i8x16.ne(cards, all(0));
}

export function sizesOf(sets: v128): v128 {
  return i32x4.shr_u(i32x4.mul(i8x16.popcnt(sets), all(0x01010101)), 24);
}

/** Each suit's byte, moved on by one suit or by two. */
export function nextSuit(sets: v128): v128 {
  return i8x16.swizzle(sets, i8x16(1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12));
}

export function oppositeSuit(sets: v128): v128 {
  return i8x16.swizzle(sets, i8x16(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13));
}

/** The word at each lane's address. */
export function gather(addresses: v128, offset: i32): v128 {
  let words = v128.load32_zero(i32x4.extract_lane(addresses, 0) + offset);
  words = v128.load32_lane(i32x4.extract_lane(addresses, 1) + offset, words, 1);
  words = v128.load32_lane(i32x4.extract_lane(addresses, 2) + offset, words, 2);
  return v128.load32_lane(i32x4.extract_lane(addresses, 3) + offset, words, 3);
}

/** `Stream.below`, for random words and counts up to 32. */
export function below(words: v128, counts: v128): v128 {
  const low = i32x4.shr_u(i16x8.mul(v128.and(words, all(31)), counts), 5);
  return i32x4.shr_u(i32x4.add(i32x4.mul(i32x4.shr_u(words, 5), counts), low), 27);
}

export function counting(from: i32, step: i32): v128 {
  return i32x4.add(all(from), i32x4(0, step, 2 * step, 3 * step));
}
