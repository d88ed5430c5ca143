import type { MatchResult } from '../../formats/results.js';
import { lineupFlags, ruleFlags } from '../../sim/flags.js';
import { decimalsFor } from '../../stats/intervals.js';
import { gamesToRepeat, type Presenter, rulesText } from '../document.js';
import { count, percent, plural, rate, signed, speedNote } from '../figures.js';
import { nameOf } from '../labels.js';
import {
  hasLasts,
  lastCharts,
  lastText,
  lengthChart,
  playerRows,
  playerTable,
  sharesText,
  verdictOf,
  winChart,
} from './contest.js';
import { errorRates, leadIn, pathChart, sprtFacts, sprtFlags, sprtVerdict } from './sprt.js';

type Elo = Omit<NonNullable<MatchResult['elo']>, 'pairs'>;

function eloText({ difference, interval: [low, high] }: Elo): string {
  const decimals = low === null || high === null ? 0 : decimalsFor([low, high]);
  const end = (value: number | null, open: string): string =>
    value === null ? open : signed(value, decimals);
  return `${signed(difference, decimals)} (${end(low, '-∞')} to ${end(high, '+∞')})`;
}

/** For whichever of two is ahead. */
function leadText(elo: Elo): string {
  const [low, high] = elo.interval.map((end) => end && -end);
  const lead = eloText(elo.difference < 0 ? { difference: -elo.difference, interval: [high, low] } : elo);
  return ` That is a lead in Elo of ${lead}.`;
}

export const match: Presenter<MatchResult> = {
  document(result) {
    const { games, turns, elo, unfinished, sprt } = result;
    return {
      title: result.players.map((player) => player.label).join(' against '),
      subtitle: `${plural(games, 'game')}; rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [playerTable(result)],
      facts: [
        ...(elo ? [`Elo of A over B: ${eloText(elo)}`] : []),
        ...(sprt ? sprtFacts(sprt) : []),
        `Wins by seat: ${result.seats.map((seat) => rate(seat.winRate, seat.interval)[0]).join(', ')}`,
        ...(hasLasts(result.seats) ? [`Last by seat: ${result.seats.map(lastText).join(', ')}`] : []),
        `Turns a game: mean ${turns.mean.toFixed(1)}, median ${turns.median}, longest ${count(turns.max)}`,
        ...(unfinished > 0
          ? [`Unfinished games: ${count(unfinished)} (${percent(unfinished / games, 2)})`]
          : []),
        speedNote(games, result.timing),
      ],
      notes: sprt ? [errorRates(sprt)] : [],
      verdict: sprt
        ? sprtVerdict(sprt, nameOf(result, 0), nameOf(result, 1), leadIn(sprt, elo))
        : verdictOf(result),
      margin: games > 0 ? sharesText(result, 'wins', 'games') + (elo ? leadText(elo) : '') : undefined,
    };
  },
  charts(result) {
    if (result.games === 0) return [];
    return [
      ...(result.sprt ? [pathChart(result.sprt)] : []),
      winChart('Win rates', 'Games won', result.players),
      winChart('Wins by seat', 'Games won', result.seats),
      ...lastCharts('Last places', result.players),
      ...lastCharts('Last places by seat', result.seats),
      lengthChart(result.turns, 'games', 'turn'),
    ];
  },
  rows: (result) =>
    playerRows(
      result,
      { games: result.games },
      { meanTurns: result.turns.mean, verdict: result.sprt?.verdict },
    ),
  flags: (result) => [
    ...lineupFlags(result.players),
    ...ruleFlags(result),
    ...(result.sprt
      ? sprtFlags(result.outOfTime ? { ...result.sprt, maxGames: result.games } : result.sprt)
      : ['--games', gamesToRepeat(result.games, result)]),
  ],
};
