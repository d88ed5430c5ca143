import type { TournamentResult } from '../../formats/results.js';
import { signed } from '../figures.js';
import { type Chart, INK, intervalSpec, shorten, spanOf } from './chart.js';

const MOST_RATED = 40;
const MOST_CROSSED = 10;

const cutNote = (all: number, most: number): string =>
  all > most ? ` Only the best ${most} of ${all} are drawn; the table has all.` : '';

function ratingChart({ standings }: TournamentResult): Chart {
  const rows = standings.slice(0, MOST_RATED).map(({ label, elo, interval }, at) => ({
    label: `${at + 1}. ${label}`,
    figure: signed(elo, 0),
    ...spanOf({ value: elo, interval }),
  }));
  return {
    title: 'Ratings',
    caption: `Bars are 95% intervals. The ratings average zero.${cutNote(standings.length, MOST_RATED)}`,
    spec: intervalSpec(rows, 'Elo', [0]),
  };
}

function crossChart({ standings, cross }: TournamentResult): Chart {
  const labels = standings.slice(0, MOST_CROSSED).map(({ label }, at) => `${at + 1}. ${shorten(label, 14)}`);
  const met = labels.flatMap((row, i) =>
    labels.flatMap((_, j) => {
      const score = cross[i][j];
      return score ? { row, column: j + 1, ...spanOf(score, 100) } : [];
    }),
  );
  const reach = Math.max(5, ...met.map(({ value }) => Math.abs(value - 50)));
  const step = Math.min(52, Math.floor(Math.max(210, 24 * labels.length) / labels.length));
  const cells = met.map((cell) => ({
    ...cell,
    figure: cell.value.toFixed(step < 36 ? 0 : 1),
    ink: Math.abs(cell.value - 50) > 0.7 * reach ? 'white' : INK,
  }));
  const axis = { ticks: false, domain: false, labelPadding: 6, labelAngle: 0 };
  return {
    title: 'Cross table',
    caption: `The row's score against the column, in percent: blue above 50, orange below.${cutNote(standings.length, MOST_CROSSED)}`,
    spec: {
      width: step * labels.length,
      height: step * labels.length,
      data: { values: cells },
      encoding: {
        x: {
          field: 'column',
          type: 'ordinal',
          title: 'Opponent, by rank',
          scale: { domain: labels.map((_, at) => at + 1) },
          axis: { ...axis, orient: 'top' },
        },
        y: { field: 'row', type: 'ordinal', title: 'Strategy', scale: { domain: labels }, axis },
      },
      layer: [
        {
          mark: { type: 'rect', stroke: 'white' },
          encoding: {
            color: {
              field: 'value',
              type: 'quantitative',
              scale: {
                domain: [50 - reach, 50, 50 + reach],
                range: ['#a84600', '#f4f4f4', '#005b8f'],
                interpolate: 'lab',
              },
              legend: null,
            },
          },
        },
        {
          mark: 'text',
          encoding: { text: { field: 'figure' }, color: { field: 'ink', type: 'nominal', scale: null } },
        },
      ],
      resolve: { scale: { color: 'independent' } },
    },
  };
}

export const tournamentCharts = (result: TournamentResult): Chart[] =>
  result.standings.length > 0 ? [ratingChart(result), crossChart(result)] : [];
