// The network's arithmetic. It uses only instructions whose results IEEE 754 fixes, so every machine plays and trains
// alike. The order of each sum decides the champion's games.
import { accumulate, rounded } from '../../../../src/learn/network/assembly/backward';
import { feedLayer, firing } from '../../../../src/learn/network/assembly/forward';
import * as shape from '../shape';

const ROW = 4 * shape.WIDE;
// Working space.
const WIDE_UNITS = 0;
const WIDE_ERRORS = ROW;
const NARROW_UNITS = 2 * ROW;
const NARROW_ERRORS = NARROW_UNITS + 4 * shape.NARROW;
// The blocks, with a number for each weight.
const BLOCK = 4 * shape.WEIGHTS;
const WEIGHTS = shape.WEIGHTS_AT;
const SECOND = WEIGHTS + 4 * shape.SECOND;
const GRADIENT = WEIGHTS + BLOCK;
const MEANS = GRADIENT + BLOCK;
const SQUARES = MEANS + BLOCK;
const INBOX = SQUARES + BLOCK;

function total(values: v128): f32 {
  const pairs = f32x4.add(values, f32x4.shuffle(values, values, 1, 0, 3, 2));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 2);
}

function addProduct(sum: v128, factor: v128, address: i32): v128 {
  return f32x4.add(sum, f32x4.mul(factor, v128.load(address)));
}

function narrowAt(at: i32): v128 {
  return f32x4.pmax(f32x4.splat(0), v128.load(at, NARROW_UNITS));
}

/** Half of the first layer, which is as much as stays in registers. */
function sumFeatures(list: i32, end: i32, half: i32): void {
  let s0 = f32x4.splat(0);
  let s1 = f32x4.splat(0);
  let s2 = f32x4.splat(0);
  let s3 = f32x4.splat(0);
  let s4 = f32x4.splat(0);
  let s5 = f32x4.splat(0);
  let s6 = f32x4.splat(0);
  let s7 = f32x4.splat(0);
  let s8 = f32x4.splat(0);
  let s9 = f32x4.splat(0);
  let s10 = f32x4.splat(0);
  let s11 = f32x4.splat(0);
  for (let feature = list; feature < end; feature += 4) {
    const row = WEIGHTS + 4 * shape.FIRST + half + load<i32>(feature) * ROW;
    s0 = f32x4.add(s0, v128.load(row));
    s1 = f32x4.add(s1, v128.load(row, 16));
    s2 = f32x4.add(s2, v128.load(row, 32));
    s3 = f32x4.add(s3, v128.load(row, 48));
    s4 = f32x4.add(s4, v128.load(row, 64));
    s5 = f32x4.add(s5, v128.load(row, 80));
    s6 = f32x4.add(s6, v128.load(row, 96));
    s7 = f32x4.add(s7, v128.load(row, 112));
    s8 = f32x4.add(s8, v128.load(row, 128));
    s9 = f32x4.add(s9, v128.load(row, 144));
    s10 = f32x4.add(s10, v128.load(row, 160));
    s11 = f32x4.add(s11, v128.load(row, 176));
  }
  v128.store(WIDE_UNITS + half, s0);
  v128.store(WIDE_UNITS + half, s1, 16);
  v128.store(WIDE_UNITS + half, s2, 32);
  v128.store(WIDE_UNITS + half, s3, 48);
  v128.store(WIDE_UNITS + half, s4, 64);
  v128.store(WIDE_UNITS + half, s5, 80);
  v128.store(WIDE_UNITS + half, s6, 96);
  v128.store(WIDE_UNITS + half, s7, 112);
  v128.store(WIDE_UNITS + half, s8, 128);
  v128.store(WIDE_UNITS + half, s9, 144);
  v128.store(WIDE_UNITS + half, s10, 160);
  v128.store(WIDE_UNITS + half, s11, 176);
}

/** The log-odds of winning, for the features from `list` up to `end`. */
export function forward(list: i32, end: i32): f32 {
  sumFeatures(list, end, 0);
  sumFeatures(list, end, ROW / 2);
  feedLayer(WIDE_UNITS, shape.WIDE, SECOND, NARROW_UNITS);
  let sum = f32x4.splat(0);
  for (let at = 0; at < 4 * shape.NARROW; at += 16)
    sum = addProduct(sum, narrowAt(at), WEIGHTS + 4 * shape.OUTPUT + at);
  return total(sum) + load<f32>(WEIGHTS + 4 * shape.OUTPUT_BIAS);
}

/** Four outgoing weights of a wide unit: adds to their gradient, and to `sum` what they did to the errors. */
function blame(sum: v128, row: i32, activation: v128, at: i32): v128 {
  const errors = v128.load(NARROW_ERRORS + at);
  accumulate(row + BLOCK + at, rounded(f32x4.mul(activation, errors)));
  return addProduct(sum, errors, row + at);
}

function blameFour(sum: v128, row: i32, activation: v128, at: i32): v128 {
  const half = blame(blame(sum, row, activation, at), row, activation, at + 16);
  return blame(blame(half, row, activation, at + 32), row, activation, at + 48);
}

/** Adds `error` × the slope of the latest `forward` to the gradient. */
export function backward(list: i32, end: i32, error: f32): void {
  const scaled = f32x4.splat(error * <f32>shape.GRADIENT_SCALE);
  accumulate(GRADIENT + 4 * shape.OUTPUT_BIAS, rounded(scaled));
  for (let at = 0; at < 4 * shape.NARROW; at += 16) {
    const activations = narrowAt(at);
    const slopes = f32x4.mul(scaled, v128.load(WEIGHTS + 4 * shape.OUTPUT + at));
    const errors = v128.and(slopes, f32x4.gt(activations, f32x4.splat(0)));
    v128.store(at, errors, NARROW_ERRORS);
    accumulate(GRADIENT + 4 * shape.OUTPUT + at, rounded(f32x4.mul(scaled, activations)));
    accumulate(GRADIENT + 4 * shape.SECOND_BIAS + at, rounded(errors));
  }
  for (let at = 0; at < ROW; at += 16) v128.store(at, f32x4.splat(0), WIDE_ERRORS);
  for (let group = 0; group < ROW; group += 128) {
    for (let rest = firing(WIDE_UNITS + group); rest !== 0; rest &= rest - 1) {
      const unit = group + 4 * ctz(rest);
      const activation = v128.load32_splat(unit, WIDE_UNITS);
      const row = SECOND + unit * shape.NARROW;
      const sum = blameFour(blameFour(f32x4.splat(0), row, activation, 0), row, activation, 64);
      store<f32>(unit, total(sum), WIDE_ERRORS);
    }
  }
  for (let at = 0; at < ROW; at += 64) {
    const e0 = rounded(v128.load(at, WIDE_ERRORS));
    const e1 = rounded(v128.load(at, WIDE_ERRORS + 16));
    const e2 = rounded(v128.load(at, WIDE_ERRORS + 32));
    const e3 = rounded(v128.load(at, WIDE_ERRORS + 48));
    for (let feature = list; feature < end; feature += 4) {
      const row = GRADIENT + 4 * shape.FIRST + at + load<i32>(feature) * ROW;
      accumulate(row, e0);
      accumulate(row + 16, e1);
      accumulate(row + 32, e2);
      accumulate(row + 48, e3);
    }
  }
}

/** Adds the inbox to the gradient. */
export function gather(): void {
  for (let at = 0; at < BLOCK; at += 16) accumulate(GRADIENT + at, v128.load(at, INBOX));
}

/** Adam (Kingma and Ba). The tiny term keeps the moments from going subnormal. */
export function adam(rate: f32): void {
  for (let at = 0; at < BLOCK; at += 16) {
    const sum = f32x4.convert_i32x4_s(v128.load(at, GRADIENT));
    const slope = f32x4.add(f32x4.mul(sum, f32x4.splat(1 / <f32>shape.GRADIENT_SCALE)), f32x4.splat(1e-12));
    const squared = f32x4.mul(slope, slope);
    const mean = addProduct(f32x4.mul(slope, f32x4.splat(0.1)), f32x4.splat(0.9), MEANS + at);
    const square = addProduct(f32x4.mul(squared, f32x4.splat(0.002)), f32x4.splat(0.998), SQUARES + at);
    const step = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), f32x4.splat(0.003)));
    v128.store(at, mean, MEANS);
    v128.store(at, square, SQUARES);
    v128.store(at, f32x4.add(v128.load(at, WEIGHTS), f32x4.mul(step, f32x4.splat(rate))), WEIGHTS);
  }
}
