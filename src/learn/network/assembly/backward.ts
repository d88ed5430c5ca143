// Adds what one rating got wrong to the gradient.
import * as at from '../layout';
import { featuresEnd, firing, stackOffset } from './forward';

/** Adding 1.5 × 2²³ leaves the nearest integer in the low bits, far faster than a conversion. */
export function rounded(values: v128): v128 {
  const magic = f32x4.splat(12_582_912);
  return i32x4.sub(f32x4.add(values, magic), magic);
}

export function accumulate(to: i32, integers: v128): void {
  v128.store(to, i32x4.add(v128.load(to), integers));
}

function total(values: v128): f32 {
  const halves = f32x4.add(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** Four outgoing weights of a unit at `activation`: adds to their gradient, and gives what they did to the errors. */
function blame(weights: i32, activation: v128, errors: v128): v128 {
  accumulate(at.GRADIENT + weights, rounded(f32x4.mul(activation, errors)));
  return f32x4.mul(errors, v128.load(weights, at.PLAYED));
}

/** The reverse of `feedLayer`: from the errors of `NARROW` units to those of the `count` that feed them. */
function feedBack(units: i32, count: i32, weights: i32, from: i32, to: i32): void {
  const e0 = v128.load(from);
  const e1 = v128.load(from, 16);
  const e2 = v128.load(from, 32);
  const e3 = v128.load(from, 48);
  const e4 = v128.load(from, 64);
  const e5 = v128.load(from, 80);
  const e6 = v128.load(from, 96);
  const e7 = v128.load(from, 112);
  const biases = at.GRADIENT + weights + count * (4 * at.NARROW);
  for (let part = 0; part < 4 * at.NARROW; part += 16)
    accumulate(biases + part, rounded(v128.load(from + part)));
  for (let first = 0; first < count; first += 32) {
    for (let rest = firing(units + 4 * first); rest !== 0; rest &= rest - 1) {
      const unit = first + ctz(rest);
      const activation = v128.load32_splat(units + 4 * unit);
      const row = weights + unit * (4 * at.NARROW);
      let sum = blame(row, activation, e0);
      sum = f32x4.add(sum, blame(row + 16, activation, e1));
      sum = f32x4.add(sum, blame(row + 32, activation, e2));
      sum = f32x4.add(sum, blame(row + 48, activation, e3));
      sum = f32x4.add(sum, blame(row + 64, activation, e4));
      sum = f32x4.add(sum, blame(row + 80, activation, e5));
      sum = f32x4.add(sum, blame(row + 96, activation, e6));
      sum = f32x4.add(sum, blame(row + 112, activation, e7));
      store<f32>(to + 4 * unit, total(sum));
    }
  }
}

/** 32 units of the first layer, starting with `unit`. */
function addToFeatures(rating: i32, unit: i32): void {
  const errors = at.WIDE_ERRORS + 4 * unit;
  const e0 = rounded(v128.load(errors));
  const e1 = rounded(v128.load(errors, 16));
  const e2 = rounded(v128.load(errors, 32));
  const e3 = rounded(v128.load(errors, 48));
  const e4 = rounded(v128.load(errors, 64));
  const e5 = rounded(v128.load(errors, 80));
  const e6 = rounded(v128.load(errors, 96));
  const e7 = rounded(v128.load(errors, 112));
  const end = featuresEnd(rating);
  const first = at.GRADIENT + 4 * (at.FIRST + unit);
  for (let feature = rating + at.RATED_FEATURES; feature < end; feature += 2) {
    const row = first + i32(load<u16>(feature)) * (4 * at.WIDE);
    v128.store(row, i32x4.add(v128.load(row), e0));
    v128.store(row, i32x4.add(v128.load(row, 16), e1), 16);
    v128.store(row, i32x4.add(v128.load(row, 32), e2), 32);
    v128.store(row, i32x4.add(v128.load(row, 48), e3), 48);
    v128.store(row, i32x4.add(v128.load(row, 64), e4), 64);
    v128.store(row, i32x4.add(v128.load(row, 80), e5), 80);
    v128.store(row, i32x4.add(v128.load(row, 96), e6), 96);
    v128.store(row, i32x4.add(v128.load(row, 112), e7), 112);
  }
}

/** `misses` has, for each head, how far its chance should rise. That is the slope of the cross-entropy. */
export function backward(rating: i32, misses: v128): void {
  const stack = stackOffset(rating);
  const output = stack + 4 * at.OUTPUT;
  const errors = f32x4.mul(misses, f32x4.splat(<f32>at.GRADIENT_UNIT));
  for (let part = at.THIRD_ERRORS; part < at.RATINGS; part += 16) v128.store(part, f32x4.splat(0));
  accumulate(at.GRADIENT + output + 16 * at.NARROW, rounded(errors));
  for (let rest = firing(rating + at.RATED_THIRD); rest !== 0; rest &= rest - 1) {
    const activation = v128.load32_splat(rating + 4 * ctz(rest), at.RATED_THIRD);
    store<f32>(4 * ctz(rest), total(blame(output + 16 * ctz(rest), activation, errors)), at.THIRD_ERRORS);
  }
  feedBack(rating + at.RATED_SECOND, at.NARROW, stack + 4 * at.THIRD, at.THIRD_ERRORS, at.SECOND_ERRORS);
  feedBack(rating + at.RATED_WIDE, at.WIDE, stack + 4 * at.SECOND, at.SECOND_ERRORS, at.WIDE_ERRORS);
  for (let unit = 0; unit < at.WIDE; unit += 32) addToFeatures(rating, unit);
}
