import { rankText } from '../../engine/notation.js';
import type { SeriesResult } from '../../formats/results.js';
import { lineupFlags, ruleFlags, seriesFlags } from '../../sim/flags.js';
import { gamesToRepeat, type Presenter, rulesText } from '../document.js';
import { count, speed } from '../figures.js';
import { playerRows, playerTable, verdictOf } from './match.js';

export const series: Presenter<SeriesResult> = {
  document(result) {
    const { length, series: format } = result;
    const isShared = format.mode === 'loser-more' && result.players.length > 2;
    return {
      title: `Series, ${format.mode}${format.limit ? ` to ${count(format.limit)}` : ''}: ${result.players.map((player) => player.label).join(' against ')}`,
      subtitle: `${count(result.count)} series; rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [
        { ...playerTable(result), title: isShared ? 'Series won, which here means not lost' : 'Series won' },
      ],
      notes: [
        `Games a series: mean ${length.mean.toFixed(1)}, median ${length.median}, longest ${length.max}`,
        ...(format.values
          ? [`Card values: ${format.values.map((value, rank) => `${rankText(rank)}=${value}`).join(' ')}`]
          : []),
        `Undecided after ${count(format.maxGames)} games: ${count(result.unfinished)}`,
        `Speed: ${speed(result.count * length.mean, result.timing)}`,
      ],
      verdict: verdictOf(result),
    };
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
