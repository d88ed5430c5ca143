import type { MatchResult, SprtResult } from '../../formats/results.js';
import { pairSums } from '../../stats/elo.js';
import { sideOf, widthAmong } from '../../stats/findings.js';
import { shareInterval } from '../../stats/intervals.js';
import { UNGROUPED } from '../../stats/jackknife.js';
import { type Chart, guide, type Layer, quantity, WIDTH } from '../charts/chart.js';
import { LABEL_SIZE, LINE_HEIGHT, wrapped } from '../charts/text.js';
import { count, signed } from '../figures.js';

const UNITS = { logistic: 'Elo', normalized: 'normalized Elo', points: 'points of win rate' };
const unitOf = ({ model }: SprtResult): string => UNITS[model];

export function errorRates(sprt: SprtResult): string {
  const [alpha, beta] = [sprt.alpha, sprt.beta].map((share) => `${Number((100 * share).toPrecision(6))}%`);
  const { elo0, elo1 } = sprt;
  return `If A's true lead is ${elo0} ${unitOf(sprt)} or less, the test wrongly stops at the upper limit about ${alpha} of the time at most. If it is ${elo1} or more, it wrongly stops at the lower one about ${beta} of the time at most.`;
}

export function sprtFacts(sprt: SprtResult): string[] {
  const { elo0, elo1, llr, thresholds } = sprt;
  const [lower, upper] = thresholds.map((threshold) => signed(threshold, 2));
  return [
    `Sequential test of ${elo0} against ${elo1} ${unitOf(sprt)}: evidence (LLR) ${signed(llr, 2)} (stops at ${lower} or ${upper})`,
    'A test stops when its games look decisive, so the figures above lean towards its verdict.',
  ];
}

/** 1 or −1 if the first player is clearly ahead or behind. Each doubling of the games was a new chance to stop at a lucky streak. */
export function leadIn({ path }: SprtResult, elo: MatchResult['elo']): number {
  if (!elo || path.length === 0) return 0;
  const sums = pairSums(elo.pairs);
  const score = { value: sums.sum / (sums.deals * sums.max), interval: shareInterval(sums) };
  return sideOf(score, widthAmong(2 + Math.log2(path[path.length - 1][0] / path[0][0]), UNGROUPED), 0.5);
}

/** The test only chooses between its bounds, and a clear `lead` may say more. */
export function sprtVerdict(sprt: SprtResult, first: string, second: string, lead = 0): string {
  const { verdict, elo0, elo1, gamesLeft } = sprt;
  if (verdict === 'undecided')
    return `Undecided: ${gamesLeft ? `about ${count(gamesLeft)} ` : ''}more games are needed to tell whether ${first} is better than ${second}.`;
  if (verdict === 'not-better') {
    return elo1 > 0 && lead >= 0
      ? `${first} is not better than ${second} by ${elo1} ${unitOf(sprt)} or more.`
      : `${first} is worse than ${second}.`;
  }
  return elo0 >= 0 || lead > 0
    ? `${first} is better than ${second}.`
    : `${first} is not worse than ${second} by ${-elo0} ${unitOf(sprt)} or more.`;
}

export function sprtFlags({ elo0, elo1, alpha, beta, model, maxGames }: SprtResult): string[] {
  const bounds =
    model === 'points'
      ? { points: `${elo0}..${elo1}`, alpha, beta }
      : { elo0, elo1, alpha, beta, 'elo-model': model };
  const values = { ...bounds, ...(maxGames && { games: maxGames }) };
  return ['--sprt', ...Object.entries(values).flatMap(([flag, value]) => [`--${flag}`, String(value)])];
}

export function pathChart(sprt: SprtResult): Chart {
  const [lower, upper] = sprt.thresholds;
  const points = [[0, 0], ...sprt.path].map(([games, llr]) => ({ games, llr }));
  // The padding leaves room for two lines of text beyond each limit.
  const y = {
    ...quantity('llr', 'Evidence (log-likelihood ratio)'),
    scale: { zero: false, nice: false, padding: 40 },
  };
  const encoding = { x: { ...quantity('games', 'Games'), axis: { tickCount: 4 } }, y };
  const limit = (llr: number, verdict: SprtResult['verdict']): Layer[] => {
    const lines = wrapped(`Stop: ${sprtVerdict({ ...sprt, verdict }, 'A', 'B')}`, WIDTH - 8);
    const dy = verdict === 'better' ? 10 - LINE_HEIGHT * lines.length : LINE_HEIGHT;
    const font = { fontSize: LABEL_SIZE, lineHeight: LINE_HEIGHT, lineBreak: '\n' };
    return [
      guide('y', llr),
      {
        name: `outlined_${verdict}`,
        data: { values: [{ llr, text: lines.join('\n') }] },
        mark: { type: 'text', align: 'left', baseline: 'alphabetic', dy, ...font },
        encoding: { x: { value: 4 }, y, text: { field: 'text' } },
      },
    ];
  };
  return {
    title: 'The sequential test',
    caption: `The evidence as the games came in. A is the first player. ${errorRates(sprt)}`,
    spec: {
      width: WIDTH,
      height: 240,
      layer: [
        { data: { values: points }, mark: 'line', encoding },
        { data: { values: points.slice(-1) }, mark: { type: 'circle', size: 70, opacity: 1 }, encoding },
        ...limit(upper, 'better'),
        ...limit(lower, 'not-better'),
      ],
    },
  };
}
