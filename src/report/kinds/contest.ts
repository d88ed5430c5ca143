// What a match and a series have in common.
import type { Lengths, MatchResult, Outcomes, PlayerResult, WinCount } from '../../formats/results.js';
import { type Chart, guide, quantity, WIDTH } from '../charts/chart.js';
import { intervalSpec, rateRow } from '../charts/intervals.js';
import { type DataTable, rulesText } from '../document.js';
import { count, estimate, plural, rate, rateText, sum } from '../figures.js';
import { letterOf, nameOf } from '../labels.js';
import { columnsNamed, intervalColumns, type Row } from '../rows.js';
import { light } from '../theme.js';

const MOST_BARS = 60;

type Lineup = Pick<MatchResult, 'players'>;

/** With two players it would only repeat the wins. */
export const hasLasts = (all: Outcomes[]): boolean => all.length > 2 && all[0].last !== undefined;

export const lastText = ({ last }: Outcomes): string => (last ? rateText(last.value, last.interval) : '');

export function playerTable({ players }: Lineup, counted = ['Wins', 'Win rate']): DataTable {
  const hasPlaces = players[0].meanPlace !== undefined;
  const place = ({ meanPlace, placeInterval }: PlayerResult): string[] =>
    meanPlace && placeInterval ? [estimate(meanPlace, placeInterval, 2)] : [];
  return {
    head: [
      '',
      'Strategy',
      ...counted,
      '95% interval',
      ...(hasPlaces ? ['Mean place'] : []),
      ...(hasLasts(players) ? ['Last'] : []),
    ],
    rows: players.map((player, at) => [
      letterOf(at),
      player.label,
      count(player.wins),
      ...rate(player.winRate, player.interval),
      ...place(player),
      ...(hasLasts(players) ? [lastText(player)] : []),
    ]),
    textColumns: 2,
  };
}

const rankedIn = ({ players }: Lineup): number[] =>
  players.map((_, at) => at).sort((a, b) => players[b].wins - players[a].wins);

/** What the best two have, as in `greedy wins 60% (…) of the games, and random 40% (…).` */
export function sharesText(result: Lineup, verb: string, noun: string, counts = result.players): string {
  const [[first, most], [second, next]] = rankedIn(result).map((at) => [
    nameOf(result, at),
    rateText(counts[at].winRate, counts[at].interval),
  ]);
  return `${first} ${verb} ${most} of the ${noun}, and ${second} ${next}.`;
}

export function verdictOf(result: Lineup & Pick<MatchResult, 'best'>): string {
  const { best, players } = result;
  const [first, second] = rankedIn(result).map((at) => nameOf(result, at));
  if (best === null) return `Too close to call between ${first} and ${second}.`;
  return `${first} is better than ${players.length === 2 ? second : 'each of the others'}.`;
}

export function playerRows(
  result: Pick<MatchResult, 'players' | 'unfinished' | 'rules' | 'preset'>,
  size: Row,
  more: Row,
): Row[] {
  return result.players.map((player, at) => ({
    player: letterOf(at),
    strategy: player.label,
    ...size,
    wins: player.wins,
    winRate: player.winRate,
    ...intervalColumns(player.interval),
    meanPlace: player.meanPlace,
    ...columnsNamed('lastRate', player.last),
    unfinished: result.unfinished,
    ...more,
    rules: rulesText(result),
  }));
}

export const seatName = (seat: number): string => `Seat ${seat}${seat === 0 ? ', which starts' : ''}`;

/** Of the players, or else of the seats. */
export function winChart(title: string, axis: string, counts: (WinCount & { label?: string })[]): Chart {
  const rows = counts.map(({ label, winRate, interval }, at) =>
    rateRow(label === undefined ? seatName(at) : `${letterOf(at)}: ${label}`, winRate, interval),
  );
  const even = sum(counts.map(({ winRate }) => 100 * winRate)) / counts.length;
  return {
    title,
    caption: 'Bars are 95% intervals. The dashed line is an even share.',
    spec: intervalSpec(rows, `${axis} (%)`, { guides: [even] }),
  };
}

/** None unless last places tell more than the wins do. */
export function lastCharts(title: string, all: (Outcomes & { label?: string })[]): Chart[] {
  const counts = all.flatMap(({ label, last }) =>
    last ? { label, wins: last.games, winRate: last.value, interval: last.interval } : [],
  );
  return hasLasts(all) ? [winChart(title, 'Games lost as the last', counts)] : [];
}

export function lengthChart({ counts, median, p95, max }: Lengths, noun: string, unit: string): Chart {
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
