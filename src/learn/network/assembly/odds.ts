// How likely a hand is to hold some card, in a few steps.
import { ODDS } from '../layout';

export const ODDS_GRADES = 8;

function gradeOf(chance: f64): i32 {
  if (chance === 0) return 0;
  return 1 + min(i32(5 * chance), 4) + i32(chance > 0.93) + i32(chance === 1);
}

export function tabulateOdds(): void {
  for (let unseen = 0; unseen < 32; unseen++) {
    for (let held = 0; held <= unseen; held++) {
      let miss = 1.0;
      for (let wanted = 0; wanted <= unseen; wanted++) {
        store<u8>(oddsRow(unseen, held) | wanted, gradeOf(1 - miss), ODDS);
        miss *= f64(max(0, unseen - held - wanted)) / f64(max(1, unseen - wanted));
      }
    }
  }
}

export function oddsRow(unseen: i32, held: i32): i32 {
  return (unseen << 10) | (held << 5);
}

/** From 0 for never to 7 for surely: whether a row's `held` of `unseen` cards include any of `wanted` given ones. */
export function oddsGrade(row: i32, wanted: i32): i32 {
  return load<u8>(row | wanted, ODDS);
}
