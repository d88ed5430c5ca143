// Whole loops over the weights.
import * as at from '../layout';
import { rounded } from './backward';

const BYTES = 4 * at.WEIGHTS;

/** Makes the weights that are played from the exact ones. */
export function roundWeights(): void {
  const unit = f32x4.splat(<f32>at.FIRST_UNIT);
  memory.copy(at.PLAYED, at.EXACT, 4 * at.FIRST);
  for (let to = 0; to < 2 * at.FEATURES * at.WIDE; to += 16) {
    const from = at.EXACT + 4 * at.FIRST + 2 * to;
    const low = rounded(f32x4.mul(v128.load(from), unit));
    const high = rounded(f32x4.mul(v128.load(from, 16), unit));
    v128.store(to, i16x8.narrow_i32x4_s(low, high), at.PLAYED_FIRST);
  }
}

/** Adds the inbox to the gradient. */
export function gather(): void {
  for (let part = 0; part < BYTES; part += 16)
    v128.store(part, i32x4.add(v128.load(part, at.GRADIENT), v128.load(part, at.INBOX)), at.GRADIENT);
}

function blend(mean: i32, decay: f32, value: v128): v128 {
  const blended = f32x4.add(
    f32x4.mul(v128.load(mean), f32x4.splat(decay)),
    f32x4.mul(value, f32x4.splat(1 - decay)),
  );
  v128.store(mean, blended);
  return blended;
}

/** Adam (Kingma and Ba), with a decay of the weights. The tiny term keeps the moments from going subnormal. */
export function adam(rate: f32, decay: f32): void {
  const kept = f32x4.splat(1 - rate * decay);
  for (let part = 0; part < BYTES; part += 16) {
    const sum = f32x4.convert_i32x4_s(v128.load(part, at.GRADIENT));
    const slope = f32x4.add(f32x4.mul(sum, f32x4.splat(1 / <f32>at.GRADIENT_UNIT)), f32x4.splat(1e-12));
    const mean = blend(at.MOMENTS + part, 0.8, slope);
    const square = blend(at.MOMENTS + BYTES + part, 0.995, f32x4.mul(slope, slope));
    const step = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), f32x4.splat(0.01)));
    const weights = f32x4.mul(v128.load(part, at.EXACT), kept);
    v128.store(part, f32x4.add(weights, f32x4.mul(step, f32x4.splat(rate))), at.EXACT);
  }
}
