import type { SprtResult } from '../../formats/results.js';
import { signed } from '../figures.js';

export const unitOf = ({ model }: SprtResult): string => (model === 'normalized' ? 'normalized Elo' : 'Elo');

export function sprtNotes(sprt: SprtResult): string[] {
  const { elo0, elo1, llr, thresholds } = sprt;
  const [lower, upper] = thresholds.map((threshold) => signed(threshold, 2));
  return [
    `Sequential test of ${elo0} against ${elo1} ${unitOf(sprt)}: LLR ${signed(llr, 2)} (stops at ${lower} or ${upper})`,
    'A test stops when its games look decisive, so the figures above lean towards its verdict.',
  ];
}

export function sprtVerdict(sprt: SprtResult, first: string, second: string): string {
  const { verdict, elo0, elo1 } = sprt;
  if (verdict === 'undecided')
    return `Undecided: more games are needed to tell whether ${first} is better than ${second}.`;
  if (verdict === 'not-better') {
    return elo1 > 0
      ? `${first} is not better than ${second} by ${elo1} ${unitOf(sprt)} or more.`
      : `${first} is worse than ${second}.`;
  }
  return elo0 >= 0
    ? `${first} is better than ${second}.`
    : `${first} is not worse than ${second} by ${-elo0} ${unitOf(sprt)} or more.`;
}

export function sprtFlags({ elo0, elo1, alpha, beta, model, maxGames }: SprtResult): string[] {
  const values = { elo0, elo1, alpha, beta, 'elo-model': model, ...(maxGames && { games: maxGames }) };
  return ['--sprt', ...Object.entries(values).flatMap(([flag, value]) => [`--${flag}`, String(value)])];
}
