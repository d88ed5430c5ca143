import type { Lengths, MatchResult, SeriesResult, SprtResult, WinCount } from '../../formats/results.js';
import { LETTERS } from '../../sim/flags.js';
import { count, plural, rate } from '../figures.js';
import { lossesIn } from '../kinds/series.js';
import { errorRates, sprtVerdict } from '../kinds/sprt.js';
import { light } from '../theme.js';
import { type Chart, guide, type Layer, quantity, spanOf, WIDTH } from './chart.js';
import { type IntervalRow, intervalSpec } from './intervals.js';
import { LABEL_SIZE, LINE_HEIGHT, wrapped } from './text.js';

const MOST_BARS = 60;

export const rateRow = (label: string, value: number, interval: WinCount['interval']): IntervalRow => ({
  label,
  figure: rate(value, interval)[0],
  spans: [spanOf({ value, interval }, 100)],
});

function winChart(title: string, axis: string, counts: WinCount[], labels: string[]): Chart {
  const rows = counts.map(({ winRate, interval }, at) => rateRow(labels[at], winRate, interval));
  const even = counts.reduce((sum, { winRate }) => sum + 100 * winRate, 0) / counts.length;
  return {
    title,
    caption: 'Bars are 95% intervals. The dashed line is an even share.',
    spec: intervalSpec(rows, `${axis} (%)`, { guides: [even] }),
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
          mark: { type: 'rect', stroke: light('raised'), strokeWidth: 0.5 },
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

export function matchCharts(result: MatchResult): Chart[] {
  if (result.games === 0) return [];
  const seats = result.seats.map((_, seat) => `Seat ${seat}${seat === 0 ? ', which starts' : ''}`);
  return [
    ...(result.sprt ? [pathChart(result.sprt)] : []),
    winChart('Win rates', 'Games won', result.players, labelsOf(result)),
    winChart('Wins by seat', 'Games won', result.seats, seats),
    lengthChart(result.turns, 'games', 'turn'),
  ];
}

export function seriesCharts(result: SeriesResult): Chart[] {
  if (result.count === 0) return [];
  const losses = lossesIn(result);
  const title = losses ? 'Series lost' : 'Series won';
  return [
    winChart(title, title, losses ?? result.players, labelsOf(result)),
    lengthChart(result.length, 'series', 'game'),
  ];
}
