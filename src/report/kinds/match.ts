import type { MatchResult, PlayerResult, WinCount } from '../../formats/results.js';
import { LETTERS, lineupFlags, ruleFlags } from '../../sim/flags.js';
import { decimalsFor } from '../../stats/intervals.js';
import { type DataTable, gamesToRepeat, type Presenter, type Row, rulesText } from '../document.js';
import { count, estimate, percent, plural, rate, rateText, signed, speed } from '../figures.js';
import { leadIn, sprtFlags, sprtNotes, sprtVerdict } from './sprt.js';

type Lineup = Pick<MatchResult, 'players'>;
type Elo = Omit<NonNullable<MatchResult['elo']>, 'pairs'>;

const letter = (index: number): string => LETTERS[index].toUpperCase();

/** A player's label, with its letter if another has the same. */
export function nameOf({ players }: { players: { label: string }[] }, index: number): string {
  const { label } = players[index];
  return players.filter((player) => player.label === label).length > 1
    ? `${label} (${letter(index)})`
    : label;
}

function eloText({ difference, interval: [low, high] }: Elo): string {
  const decimals = low === null || high === null ? 0 : decimalsFor([low, high]);
  const end = (value: number | null, open: string): string =>
    value === null ? open : signed(value, decimals);
  return `${signed(difference, decimals)} (${end(low, '-∞')} to ${end(high, '+∞')})`;
}

export function playerTable({ players }: Lineup, counted = ['Wins', 'Win rate']): DataTable {
  const hasPlaces = players[0].meanPlace !== undefined;
  const place = ({ meanPlace, placeInterval }: PlayerResult): string[] =>
    meanPlace && placeInterval ? [estimate(meanPlace, placeInterval, 2)] : [];
  return {
    head: ['', 'Strategy', ...counted, '95% interval', ...(hasPlaces ? ['Mean place'] : [])],
    rows: players.map((player, at) => [
      letter(at),
      player.label,
      count(player.wins),
      ...rate(player.winRate, player.interval),
      ...place(player),
    ]),
    textColumns: 2,
  };
}

const rankedIn = ({ players }: Lineup): number[] =>
  players.map((_, at) => at).sort((a, b) => players[b].wins - players[a].wins);

/** What the best two have, as in `greedy wins 60% (…) of the games, and random 40% (…).` */
export function sharesText(
  result: Lineup,
  verb: string,
  noun: string,
  counts: WinCount[] = result.players,
): string {
  const [[first, most], [second, next]] = rankedIn(result).map((at) => [
    nameOf(result, at),
    rateText(counts[at].winRate, counts[at].interval),
  ]);
  return `${first} ${verb} ${most} of the ${noun}, and ${second} ${next}.`;
}

/** For whichever of two is ahead. */
function leadText({ difference, interval: [low, high] }: Elo): string {
  const negated = (end: number | null): number | null => end && -end;
  const lead =
    difference < 0
      ? eloText({ difference: -difference, interval: [negated(high), negated(low)] })
      : eloText({ difference, interval: [low, high] });
  return ` That is a lead in Elo of ${lead}.`;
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
    player: letter(at),
    strategy: player.label,
    ...size,
    wins: player.wins,
    winRate: player.winRate,
    low: player.interval[0],
    high: player.interval[1],
    meanPlace: player.meanPlace,
    unfinished: result.unfinished,
    ...more,
    rules: rulesText(result),
  }));
}

export const match: Presenter<MatchResult> = {
  document(result) {
    const { games, turns, elo, unfinished, sprt } = result;
    return {
      title: result.players.map((player) => player.label).join(' against '),
      subtitle: `${plural(games, 'game')}; rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [playerTable(result)],
      notes: [
        ...(elo ? [`Elo of A over B: ${eloText(elo)}`] : []),
        ...(sprt ? sprtNotes(sprt) : []),
        `Wins by seat: ${result.seats.map((seat) => rate(seat.winRate, seat.interval)[0]).join(', ')}`,
        `Turns a game: mean ${turns.mean.toFixed(1)}, median ${turns.median}, longest ${count(turns.max)}`,
        ...(unfinished > 0
          ? [`Unfinished games: ${count(unfinished)} (${percent(unfinished / games, 2)})`]
          : []),
        `Speed: ${speed(games, result.timing)}`,
      ],
      verdict: sprt
        ? sprtVerdict(sprt, nameOf(result, 0), nameOf(result, 1), leadIn(sprt, elo))
        : verdictOf(result),
      margin: games > 0 ? sharesText(result, 'wins', 'games') + (elo ? leadText(elo) : '') : undefined,
    };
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
    ...(result.sprt ? sprtFlags(result.sprt) : ['--games', gamesToRepeat(result.games, result)]),
  ],
};
