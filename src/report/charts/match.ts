import type { Lengths, MatchResult, SeriesResult, SprtResult, WinCount } from '../../formats/results.js';
import { LETTERS } from '../../sim/flags.js';
import { count, plural, rate } from '../figures.js';
import { unitOf } from '../kinds/sprt.js';
import { type Chart, GREY, guide, type IntervalRow, intervalSpec, quantity, spanOf, WIDTH } from './chart.js';

const MOST_BARS = 60;

export const rateRow = (label: string, value: number, interval: WinCount['interval']): IntervalRow => ({
  label,
  figure: rate(value, interval)[0],
  ...spanOf({ value, interval }, 100),
});

function winChart(title: string, noun: string, counts: WinCount[], labels: string[]): Chart {
  const rows = counts.map(({ winRate, interval }, at) => rateRow(labels[at], winRate, interval));
  const even = counts.reduce((sum, { winRate }) => sum + 100 * winRate, 0) / counts.length;
  return {
    title,
    caption: 'Bars are 95% intervals. The dashed line is an even share of the wins.',
    spec: intervalSpec(rows, `${noun} won (%)`, [even]),
  };
}

const labelsOf = ({ players }: Pick<MatchResult, 'players'>): string[] =>
  players.map(({ label }, at) => `${LETTERS[at].toUpperCase()}: ${label}`);

function lengthChart({ counts, median, p95, max }: Lengths, noun: string, unit: string): Chart {
  const sum = (some: number[]): number => some.reduce((a, b) => a + b, 0);
  // A few endless games would otherwise squeeze the rest into one bar.
  const last = Math.min(max, 2 * p95);
  const step = Math.ceil((last + 1) / MOST_BARS);
  const total = Math.max(1, sum(counts));
  const bars = Array.from({ length: Math.ceil((last + 1) / step) }, (_, at) => ({
    from: at * step - 0.5,
    to: (at + 1) * step - 0.5,
    share: (100 * sum(counts.slice(at * step, (at + 1) * step))) / total,
  })).filter(({ share }) => share > 0);
  const end = step * Math.ceil((last + 1) / step);
  const beyond = sum(counts.slice(end));
  const leftOut = beyond > 0 ? ` Not shown: ${count(beyond)} that took ${count(end)} to ${count(max)}.` : '';
  return {
    title: `Length of ${noun}`,
    caption: `Each bar spans ${plural(step, unit)}. The dashed line is the median, ${count(median)}.${leftOut}`,
    spec: {
      width: WIDTH,
      layer: [
        {
          data: { values: bars },
          mark: { type: 'rect', stroke: 'white', strokeWidth: 0.5 },
          encoding: {
            x: {
              ...quantity('from', `Length (${unit}s)`),
              scale: { zero: true, nice: false },
              axis: { grid: false, tickMinStep: 1 },
            },
            x2: { field: 'to' },
            y: { field: 'share', type: 'quantitative', title: `Share of ${noun} (%)` },
            y2: { datum: 0 },
          },
        },
        guide('x', median),
      ],
    },
  };
}

function pathChart(sprt: SprtResult): Chart {
  const { path, thresholds, elo0, elo1 } = sprt;
  const [lower, upper] = thresholds;
  const points = [[0, 0], ...path].map(([games, llr]) => ({ games, llr }));
  const encoding = { x: quantity('games', 'Games'), y: quantity('llr', 'Log-likelihood ratio') };
  const ends = [
    { llr: upper, text: `A leads by ${elo1} ${unitOf(sprt)}`, dy: -8 },
    { llr: lower, text: `A leads by ${elo0} ${unitOf(sprt)}`, dy: 9 },
  ];
  return {
    title: 'The sequential test',
    caption:
      'The evidence as the games came in. The test stops at a dashed line, in favour of the lead named there.',
    spec: {
      width: WIDTH,
      layer: [
        guide('y', upper),
        guide('y', lower),
        ...ends.map(({ dy, ...end }) => ({
          data: { values: [end] },
          mark: { type: 'text', align: 'left', dy, color: GREY } as const,
          encoding: {
            x: { value: 4 },
            y: { ...quantity('llr'), scale: { padding: 18 } },
            text: { field: 'text' },
          },
        })),
        { data: { values: points }, mark: 'line', encoding },
        { data: { values: points.slice(-1) }, mark: { type: 'circle', size: 70, opacity: 1 }, encoding },
      ],
    },
  };
}

export function matchCharts(result: MatchResult): Chart[] {
  if (result.games === 0) return [];
  const seats = result.seats.map((_, seat) => `Seat ${seat}${seat === 0 ? ', which starts' : ''}`);
  return [
    ...(result.sprt ? [pathChart(result.sprt)] : []),
    winChart('Win rates', 'Games', result.players, labelsOf(result)),
    winChart('Wins by seat', 'Games', result.seats, seats),
    lengthChart(result.turns, 'games', 'turn'),
  ];
}

export function seriesCharts(result: SeriesResult): Chart[] {
  if (result.count === 0) return [];
  return [
    winChart('Series won', 'Series', result.players, labelsOf(result)),
    lengthChart(result.length, 'series', 'game'),
  ];
}
