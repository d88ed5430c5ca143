import { describeRules } from '../../engine/rules.js';
import type { MatchResult, PlayerResult } from '../../formats/results.js';
import { LETTERS, lineupFlags, ruleFlags } from '../../sim/flags.js';
import type { DataTable, Presenter, Row } from '../document.js';
import { count, decimalsFor, estimate, percent, plural, rate, signed, speed } from '../figures.js';
import { sprtFlags, sprtNotes, sprtVerdict } from './sprt.js';

type Lineup = Pick<MatchResult, 'players'>;

const letter = (index: number): string => LETTERS[index].toUpperCase();

/** A player's label, with its letter if another has the same. */
export function nameOf({ players }: Lineup, index: number): string {
  const { label } = players[index];
  return players.filter((player) => player.label === label).length > 1
    ? `${label} (${letter(index)})`
    : label;
}

export function eloText({ difference, interval: [low, high] }: NonNullable<MatchResult['elo']>): string {
  const decimals = low === null || high === null ? 0 : decimalsFor([low, high]);
  const end = (value: number | null, open: string): string =>
    value === null ? open : signed(value, decimals);
  return `${signed(difference, decimals)} (${end(low, '-∞')} to ${end(high, '+∞')})`;
}

export function playerTable({ players }: Lineup): DataTable {
  const hasPlaces = players[0].meanPlace !== undefined;
  const place = ({ meanPlace, placeInterval }: PlayerResult): string[] =>
    meanPlace && placeInterval ? [estimate(meanPlace, placeInterval, 2)] : [];
  return {
    head: ['', 'Strategy', 'Wins', 'Win rate', '95% interval', ...(hasPlaces ? ['Mean place'] : [])],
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

export function faultNotes(matches: (Lineup & Pick<MatchResult, 'forfeitedOnTime'>)[]): string[] {
  const totals = new Map<string, Map<string, number>>();
  for (const { label, faults = {} } of matches.flatMap((match) => match.players)) {
    for (const [kind, games] of Object.entries(faults)) {
      const kinds = totals.get(label) ?? new Map<string, number>();
      totals.set(label, kinds.set(kind, games + (kinds.get(kind) ?? 0)));
    }
  }
  const notes = Array.from(totals, ([label, kinds]) => {
    return `Games forfeited by ${label}: ${Array.from(kinds, ([kind, games]) => `${count(games)} (${kind})`).join(', ')}`;
  });
  const isTimed = matches.some((match) => match.forfeitedOnTime);
  return isTimed
    ? [...notes, 'Forfeits on time depend on the machine, so a repeat of this run may differ.']
    : notes;
}

export function verdictOf(result: Lineup & Pick<MatchResult, 'best'>): string {
  const { best, players } = result;
  const ranked = players.map((_, at) => at).sort((a, b) => players[b].wins - players[a].wins);
  const [first, second] = ranked.map((at) => nameOf(result, at));
  if (best === null) return `Too close to call between ${first} and ${second}.`;
  return `${first} is better than ${players.length === 2 ? second : 'each of the others'}.`;
}

export function playerRows(
  result: Pick<MatchResult, 'players' | 'unfinished' | 'rules'>,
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
    rules: describeRules(result.rules),
  }));
}

export const match: Presenter<MatchResult> = {
  document(result) {
    const { games, turns, elo, unfinished, sprt } = result;
    return {
      title: result.players.map((player) => player.label).join(' against '),
      subtitle: `${plural(games, 'game')}; rules: ${describeRules(result.rules)}; seed: ${result.seed}`,
      tables: [playerTable(result)],
      notes: [
        ...(elo ? [`Elo of A over B: ${eloText(elo)}`] : []),
        ...(sprt ? sprtNotes(sprt) : []),
        `Wins by seat: ${result.seats.map((seat) => rate(seat.winRate, seat.interval)[0]).join(', ')}`,
        `Turns a game: mean ${turns.mean.toFixed(1)}, median ${turns.median}, longest ${count(turns.max)}`,
        `Unfinished games: ${count(unfinished)}${unfinished > 0 ? ` (${percent(unfinished / games, 2)})` : ''}`,
        ...faultNotes([result]),
        `Speed: ${speed(games, result.timing)}`,
      ],
      verdict: sprt ? sprtVerdict(sprt, nameOf(result, 0), nameOf(result, 1)) : verdictOf(result),
    };
  },
  rows: (result) =>
    playerRows(
      result,
      { games: result.games },
      { meanTurns: result.turns.mean, verdict: result.sprt?.verdict },
    ),
  flags: ({ players, rules, games, sprt }) => [
    ...lineupFlags(players),
    ...ruleFlags(rules),
    ...(sprt ? sprtFlags(sprt) : ['--games', String(games)]),
  ],
};
