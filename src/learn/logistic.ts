/** The logistic function from multiplications alone, because `Math.exp` may differ between machines. */
export function chanceOf(logOdds: number): number {
  let odds = 1 + Math.min(Math.abs(logOdds), 40) / 1024;
  for (let squarings = 0; squarings < 10; squarings++) odds *= odds;
  return (logOdds < 0 ? 1 : odds) / (1 + odds);
}
