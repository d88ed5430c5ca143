export const ODDS_GRADES = 8;
const ODDS_STEPS = [0, 0.2, 0.4, 0.6, 0.8, 0.93, 0.999_999_999_9];
const ODDS = new Uint8Array(32 ** 3);
for (let unseen = 0; unseen < 32; unseen++) {
  for (let held = 0; held <= unseen; held++) {
    for (let wanted = 0, miss = 1, grade = 0; wanted <= unseen; wanted++) {
      while (1 - miss > ODDS_STEPS[grade]) grade++;
      ODDS[(unseen << 10) | (held << 5) | wanted] = grade;
      miss *= Math.max(0, unseen - held - wanted) / (unseen - wanted);
    }
  }
}

/** From 0 for never to 7 for surely: whether `held` of `unseen` cards include any of `wanted` given ones. */
export const oddsGrade = (unseen: number, held: number, wanted: number): number =>
  ODDS[(unseen << 10) | (held << 5) | wanted];
