import { describeCards } from '../../engine/notation.js';
import type { PlayerResult, SeriesResult } from '../../formats/results.js';
import { lineupFlags, ruleFlags, seriesFlags } from '../../sim/flags.js';
import { doublersOf, namedValues } from '../../sim/series.js';
import { shareInterval } from '../../stats/intervals.js';
import { gamesToRepeat, type Presenter, rulesText } from '../document.js';
import { count, speedNote } from '../figures.js';
import { lengthChart, playerRows, playerTable, sharesText, verdictOf, winChart } from './contest.js';

/** In `loser-more` all but one win, so with more than two players it is the losses that add up to the whole. */
function lossesIn(result: SeriesResult): PlayerResult[] | undefined {
  const { series: format, players, count: played, unfinished } = result;
  if (format.mode !== 'loser-more' || players.length === 2) return undefined;
  const seats = players.length;
  return players.map((player) => {
    const [low, high] = player.interval;
    const lost = played - unfinished - player.wins;
    // Beside undecided series, a loss is not simply no win. The deals are then taken to vary as much as they can.
    const widest = shareInterval({ deals: played / seats, sum: lost, squares: lost * seats, max: seats });
    return {
      ...player,
      wins: lost,
      winRate: lost / Math.max(1, played),
      interval: unfinished === 0 ? [1 - high, 1 - low] : widest,
    };
  });
}

export const series: Presenter<SeriesResult> = {
  document(result) {
    const { length, series: format } = result;
    const losses = lossesIn(result);
    return {
      title: `Series, ${format.scoring === 'winner' ? "winner's " : ''}${format.mode}${format.limit ? ` to ${count(format.limit)}` : ''}: ${result.players.map((player) => player.label).join(' against ')}`,
      subtitle: `${count(result.count)} series; rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [
        losses
          ? {
              ...playerTable({ players: losses }, ['Lost', 'Share']),
              title: 'Series lost, each by one player',
            }
          : { ...playerTable(result), title: 'Series won' },
      ],
      facts: [
        `Games a series: mean ${length.mean.toFixed(1)}, median ${length.median}, longest ${length.max}`,
      ],
      notes: [
        ...(format.values
          ? [
              `Card values: ${namedValues(format)
                .map((pair) => pair.join('='))
                .join(' ')}`,
            ]
          : []),
        ...(format.double
          ? [`A game counts twice if its winner's last card is ${describeCards(doublersOf(format))}`]
          : []),
        `Undecided after ${count(format.maxGames)} games: ${count(result.unfinished)}`,
        speedNote(result.count * length.mean, result.timing),
      ],
      verdict: verdictOf(result),
      margin: result.count > 0 ? sharesText(result, losses ? 'loses' : 'wins', 'series', losses) : undefined,
    };
  },
  charts(result) {
    if (result.count === 0) return [];
    const losses = lossesIn(result);
    const title = losses ? 'Series lost' : 'Series won';
    return [winChart(title, title, losses ?? result.players), lengthChart(result.length, 'series', 'game')];
  },
  rows: (result) =>
    playerRows(result, { series: result.count }, { mode: result.series.mode, meanGames: result.length.mean }),
  flags: (result) => [
    'series',
    ...seriesFlags(result.series),
    ...lineupFlags(result.players),
    ...ruleFlags(result),
    '--count',
    gamesToRepeat(result.count, result),
  ],
};
