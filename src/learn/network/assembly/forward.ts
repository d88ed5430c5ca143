// From a rating's features to its chances. It uses only instructions whose results IEEE 754 fixes, so every machine
// plays alike. Eight vectors at a time stay in registers, as long as a store in mid-row keeps V8 from loading it whole.
import * as at from '../layout';

/** The address of the rating's stack of weights, from the start of all weights. */
export function stackOffset(rating: i32): i32 {
  return load<i32>(rating, at.RATED_STACK) * (4 * at.STACK);
}

export function featuresEnd(rating: i32): i32 {
  return rating + at.RATED_FEATURES + 2 * load<i32>(rating, at.RATED_COUNT);
}

/** A move that wins has no features. */
export function isWon(rating: i32): bool {
  return load<i32>(rating, at.RATED_COUNT) === 0;
}

/** A bit for each of 32 units that is above zero. The others add nothing to the next layer. */
export function firing(units: i32): i32 {
  const zero = i8x16.splat(0);
  return (
    i8x16.bitmask(i8x16.gt_s(narrowed(units), zero)) |
    (i8x16.bitmask(i8x16.gt_s(narrowed(units + 64), zero)) << 16)
  );
}

/** 16 floats as bytes of the same signs. */
function narrowed(units: i32): v128 {
  return i8x16.narrow_i16x8_s(
    i16x8.narrow_i32x4_s(v128.load(units), v128.load(units, 16)),
    i16x8.narrow_i32x4_s(v128.load(units, 32), v128.load(units, 48)),
  );
}

function storeUnits(to: i32, sums: v128): void {
  const unit = f32x4.splat(1 / <f32>at.FIRST_UNIT);
  v128.store(to, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(sums)), unit));
  v128.store(to, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(sums)), unit), 16);
}

/** 64 units of the first layer, starting with `unit`. */
function sumFeatures(rating: i32, unit: i32): void {
  let s0 = i16x8.splat(0);
  let s1 = i16x8.splat(0);
  let s2 = i16x8.splat(0);
  let s3 = i16x8.splat(0);
  let s4 = i16x8.splat(0);
  let s5 = i16x8.splat(0);
  let s6 = i16x8.splat(0);
  let s7 = i16x8.splat(0);
  const end = featuresEnd(rating);
  const first = at.PLAYED_FIRST + 2 * unit;
  const to = rating + at.RATED_WIDE + 4 * unit;
  for (let feature = rating + at.RATED_FEATURES; feature < end; feature += 2) {
    const row = first + i32(load<u16>(feature)) * (2 * at.WIDE);
    s0 = i16x8.add_sat_s(s0, v128.load(row));
    s1 = i16x8.add_sat_s(s1, v128.load(row, 16));
    v128.store(to, s0);
    s2 = i16x8.add_sat_s(s2, v128.load(row, 32));
    s3 = i16x8.add_sat_s(s3, v128.load(row, 48));
    s4 = i16x8.add_sat_s(s4, v128.load(row, 64));
    s5 = i16x8.add_sat_s(s5, v128.load(row, 80));
    s6 = i16x8.add_sat_s(s6, v128.load(row, 96));
    s7 = i16x8.add_sat_s(s7, v128.load(row, 112));
  }
  storeUnits(to, s0);
  storeUnits(to + 32, s1);
  storeUnits(to + 64, s2);
  storeUnits(to + 96, s3);
  storeUnits(to + 128, s4);
  storeUnits(to + 160, s5);
  storeUnits(to + 192, s6);
  storeUnits(to + 224, s7);
}

function addScaled(sum: v128, activation: v128, weights: v128): v128 {
  return f32x4.add(sum, f32x4.mul(activation, weights));
}

/** From `count` units to `NARROW` ones. Units are stored as they are, and rectified by `firing`. */
export function feedLayer(from: i32, count: i32, weights: i32, to: i32): void {
  const biases = weights + count * (4 * at.NARROW);
  let s0 = v128.load(biases);
  let s1 = v128.load(biases, 16);
  let s2 = v128.load(biases, 32);
  let s3 = v128.load(biases, 48);
  let s4 = v128.load(biases, 64);
  let s5 = v128.load(biases, 80);
  let s6 = v128.load(biases, 96);
  let s7 = v128.load(biases, 112);
  for (let first = 0; first < count; first += 64) {
    const later = first + 32 < count ? u64(firing(from + 4 * first + 128)) << 32 : 0;
    for (let rest = u64(u32(firing(from + 4 * first))) | later; rest !== 0; rest &= rest - 1) {
      const unit = first + i32(ctz(rest));
      const activation = v128.load32_splat(from + 4 * unit);
      const row = weights + unit * (4 * at.NARROW);
      s0 = addScaled(s0, activation, v128.load(row));
      s1 = addScaled(s1, activation, v128.load(row, 16));
      s2 = addScaled(s2, activation, v128.load(row, 32));
      v128.store(to, s0);
      v128.store(to, s1, 16);
      s3 = addScaled(s3, activation, v128.load(row, 48));
      s4 = addScaled(s4, activation, v128.load(row, 64));
      s5 = addScaled(s5, activation, v128.load(row, 80));
      s6 = addScaled(s6, activation, v128.load(row, 96));
      s7 = addScaled(s7, activation, v128.load(row, 112));
    }
  }
  v128.store(to, s0);
  v128.store(to, s1, 16);
  v128.store(to, s2, 32);
  v128.store(to, s3, 48);
  v128.store(to, s4, 64);
  v128.store(to, s5, 80);
  v128.store(to, s6, 96);
  v128.store(to, s7, 112);
}

/** The logistic function from multiplications alone, because `exp` may differ between machines. */
function setOdds(rating: i32, logOdds: v128): void {
  const one = f32x4.splat(1);
  let odds = addScaled(one, f32x4.pmin(f32x4.abs(logOdds), f32x4.splat(40)), f32x4.splat(1 / <f32>256));
  for (let squarings = 0; squarings < 8; squarings++) odds = f32x4.mul(odds, odds);
  const share = v128.bitselect(one, odds, f32x4.lt(logOdds, f32x4.splat(0)));
  v128.store(rating, logOdds, at.RATED_ODDS);
  v128.store(rating, f32x4.div(share, f32x4.add(one, odds)), at.RATED_CHANCES);
}

function feedOutput(rating: i32, weights: i32): void {
  let logOdds = v128.load(weights + 16 * at.NARROW);
  for (let rest = firing(rating + at.RATED_THIRD); rest !== 0; rest &= rest - 1) {
    const activation = v128.load32_splat(rating + 4 * ctz(rest), at.RATED_THIRD);
    logOdds = addScaled(logOdds, activation, v128.load(weights + 16 * ctz(rest)));
  }
  setOdds(rating, isWon(rating) ? f32x4.splat(<f32>at.WON) : logOdds);
}

/** The ratings of one turn. A layer is done for all before the next, so that none waits for its own results. */
export function forward(first: i32, end: i32): void {
  const stack = at.PLAYED + stackOffset(first);
  for (let rating = first; rating < end; rating += at.RATING_BYTES)
    for (let unit = 0; unit < at.WIDE; unit += 64) sumFeatures(rating, unit);
  for (let rating = first; rating < end; rating += at.RATING_BYTES)
    feedLayer(rating + at.RATED_WIDE, at.WIDE, stack + 4 * at.SECOND, rating + at.RATED_SECOND);
  for (let rating = first; rating < end; rating += at.RATING_BYTES)
    feedLayer(rating + at.RATED_SECOND, at.NARROW, stack + 4 * at.THIRD, rating + at.RATED_THIRD);
  for (let rating = first; rating < end; rating += at.RATING_BYTES) feedOutput(rating, stack + 4 * at.OUTPUT);
}
