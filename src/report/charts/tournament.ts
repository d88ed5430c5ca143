import type { TournamentResult } from '../../formats/results.js';
import { signed } from '../figures.js';
import { light } from '../theme.js';
import { asGiven, type Chart, FULL_WIDTH, type Layer, pixels, spanOf, stacked, textLayer } from './chart.js';
import { intervalSpec } from './intervals.js';
import { LINE_HEIGHT, wrapped } from './text.js';

/** With more, a cell has no room for its figure, and rows and columns go by rank alone. */
const MOST_NAMED = 12;
const CELL_HEIGHT = 22;
const HEAD_HEIGHT = 20;

const namesIn = ({ standings }: TournamentResult): string[] =>
  standings.map(({ label }, at) => `${at + 1}. ${label}`);

function ratingChart(result: TournamentResult): Chart {
  const names = namesIn(result);
  const rows = result.standings.map(({ elo, interval }, at) => ({
    label: names[at],
    figure: signed(elo, 0),
    spans: [spanOf({ value: elo, interval })],
  }));
  return {
    title: 'Ratings',
    caption:
      'A lead of 70 Elo is winning about 60% of the games. The ratings average zero, and bars are 95% intervals.',
    spec: intervalSpec(rows, 'Elo', { guides: [0] }),
  };
}

const centred = (values: { x: number; y: number; text: string }[]): Layer => ({
  data: { values },
  mark: 'text',
  encoding: { x: pixels('x'), y: pixels('y'), text: { field: 'text' } },
});

function crossChart(result: TournamentResult): Chart {
  const { cross } = result;
  const isNamed = cross.length <= MOST_NAMED;
  const left = isNamed ? 0 : 22;
  const step = (FULL_WIDTH - left) / cross.length;
  const height = isNamed ? CELL_HEIGHT : step;
  const [placed, total] = stacked(
    namesIn(result).map((name) => ({ lines: isNamed ? wrapped(name, FULL_WIDTH) : [] })),
    ({ lines }) => LINE_HEIGHT * lines.length + height + (isNamed ? 8 : 0),
  );
  const rows = placed.map((row) => ({ ...row, top: row.top + HEAD_HEIGHT }));
  const reach = Math.max(0.05, ...cross.flat().map((score) => Math.abs((score?.value ?? 0.5) - 0.5)));
  const cells = cross.flatMap((scores, row) =>
    scores.flatMap((score, column) => {
      if (!score) return [];
      const [x, y] = [
        left + column * step,
        rows[row].top + LINE_HEIGHT * rows[row].lines.length + (isNamed ? 2 : 0),
      ];
      return {
        x,
        y,
        right: x + step - 1,
        bottom: y + height - 1,
        colour: light(score.value < 0.5 ? 'loss' : 'accent'),
        // Pale enough for a figure to be read on it, in either theme.
        strength: 0.08 + ((isNamed ? 0.34 : 0.9) * Math.abs(score.value - 0.5)) / reach,
        text: (100 * score.value).toFixed(step < 40 ? 0 : 1),
      };
    }),
  );
  const ranks = cross.map((_, at) => at + 1).filter((rank) => isNamed || rank === 1 || rank % 5 === 0);
  const texts = [
    ...ranks.map((rank) => ({ x: left + (rank - 0.5) * step, y: 8, text: String(rank) })),
    ...(isNamed
      ? cells.map(({ x, y, text }) => ({ x: x + step / 2, y: y + height / 2, text }))
      : ranks.map((rank) => ({ x: 9, y: rows[rank - 1].top + step / 2, text: String(rank) }))),
  ];
  return {
    title: 'Head to head',
    caption: `Each row's score against the opponent of that rank${isNamed ? ', in percent' : ''}: green above 50%, orange below.${isNamed ? '' : ' The table has the names and figures.'}`,
    spec: {
      width: FULL_WIDTH,
      height: HEAD_HEIGHT + total,
      layer: [
        {
          data: { values: cells },
          mark: 'rect',
          encoding: {
            x: pixels('x'),
            x2: { field: 'right' },
            y: pixels('y'),
            y2: { field: 'bottom' },
            color: asGiven('colour'),
            opacity: { field: 'strength', type: 'quantitative', scale: null, legend: null },
          },
        },
        centred(texts),
        textLayer('names', isNamed ? rows : [], 0),
      ],
    },
  };
}

export const tournamentCharts = (result: TournamentResult): Chart[] =>
  result.standings.length > 0 ? [ratingChart(result), crossChart(result)] : [];
