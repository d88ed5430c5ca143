import { cyclesIn, pairingWidth } from '../../experiments/tournament/standings.js';
import type { TournamentResult } from '../../formats/results.js';
import { ruleFlags } from '../../sim/flags.js';
import { differenceOf, sideOf, widthAmong } from '../../stats/findings.js';
import { decimalsFor } from '../../stats/intervals.js';
import { type Measured, marginOf } from '../../stats/jackknife.js';
import { spanOf } from '../charts/chart.js';
import { intervalSpec } from '../charts/intervals.js';
import { type Cell, type DataTable, type Presenter, rulesText } from '../document.js';
import { count, listed, percent, plural, rate, rateText, signed, speedNote, sum } from '../figures.js';
import { groupsIn } from '../groups.js';
import { intervalColumns, type Row } from '../rows.js';

const MOST_LISTED = 5;
const OUTCOMES = ['worse', 'too close to call', 'better'] as const;

const someOf = (labels: string[]): string =>
  listed(labels.length > MOST_LISTED ? [...labels.slice(0, 3), plural(labels.length - 3, 'other')] : labels);

interface Pairing {
  label: string;
  score: Measured;
  outcome: (typeof OUTCOMES)[number];
}

const widthIn = ({ cross, rules, matches, gamesPerMatch }: TournamentResult): number =>
  pairingWidth(cross, rules.players, groupsIn(matches, gamesPerMatch));

/** Those that the player at that place of the standings has met. */
function pairingsOf(result: TournamentResult, place: number): Pairing[] {
  const met = result.cross[place].flatMap((score, at) =>
    score ? { label: result.standings[at].label, score } : [],
  );
  // To win every pairing is one finding, which luck gives no more often than it does a match.
  const width = met.every(({ score }) => score.interval[0] > 0.5) ? 1 : widthIn(result);
  return met.map((one) => ({ ...one, outcome: OUTCOMES[1 + sideOf(one.score, width, 0.5)] }));
}

function headToHead(result: TournamentResult, place: number): string {
  const pairings = pairingsOf(result, place);
  const clauses = (['better', 'worse', 'too close to call'] as const).flatMap((outcome) => {
    const labels = pairings.filter((one) => one.outcome === outcome).map(({ label }) => label);
    return labels.length > 0
      ? `${outcome} ${outcome.startsWith('too') ? 'against' : 'than'} ${someOf(labels)}`
      : [];
  });
  return `is ${clauses.join('; ')}`;
}

/** The place of the player whom the verdict is about: the challenger, or the best rated. */
const subjectIn = ({ standings, gauntlet }: TournamentResult): number =>
  gauntlet ? standings.findIndex(({ player }) => player === 0) : 0;

function verdictOf(result: TournamentResult): string {
  const { standings, players, gauntlet } = result;
  if (standings.length < players.length || result.matches.some(({ games }) => games === 0))
    return 'Cut short before every table had played, so there is no ranking yet.';
  const place = subjectIn(result);
  const { label } = standings[place];
  const beaten = pairingsOf(result, place).filter((one) => one.outcome === 'better');
  if (beaten.length === players.length - 1) return `${label} is the strongest: it beats each of the others.`;
  if (gauntlet) return `${label} ${headToHead(result, place)}.`;
  const [first, second] = standings;
  const [high, low] = [first, second].map(({ elo, interval }) => ({ value: elo, interval }));
  const width = widthAmong(players.length, groupsIn(result.matches, result.gamesPerMatch));
  const isClose =
    sideOf(differenceOf(high, low), width) === 0 && pairingsOf(result, 0)[0].outcome === 'too close to call';
  if (isClose) return `Too close to call between ${first.label} and ${second.label}.`;
  return `${label} has the highest rating. Head to head, it ${headToHead(result, 0)}.`;
}

/** How that player does against the best of the others. */
function scoreAgainstRival(result: TournamentResult): string | undefined {
  const place = subjectIn(result);
  const [rival] = place < 0 || result.partial ? [] : pairingsOf(result, place);
  if (!rival) return undefined;
  const score = rateText(rival.score.value, rival.score.interval);
  return `${result.standings[place].label} scores ${score} against ${rival.label}, the best rated of the others.`;
}

function pairingTable(result: TournamentResult): DataTable[] {
  const place = subjectIn(result);
  if (!result.gauntlet || place < 0) return [];
  const rows = pairingsOf(result, place).map(({ label, outcome, score }) => [
    label,
    outcome,
    ...rate(score.value, score.interval),
  ]);
  const title = `${result.standings[place].label} in each pairing`;
  return [{ title, head: ['Against', 'It is', 'Score', '95% interval'], rows, textColumns: 2 }];
}

export function crossTable({
  cross,
  standings,
  rules,
}: Pick<TournamentResult, 'cross' | 'rules'> & { standings: { label: string }[] }): DataTable {
  const reach = Math.max(0.05, ...cross.flat().map((score) => Math.abs((score?.value ?? 0.5) - 0.5)));
  const cellOf = (score: Measured | null): Cell => {
    if (!score) return '';
    const [low, high] = score.interval;
    const decimals = decimalsFor([100 * low, 100 * high]);
    const text = `${percent(score.value, decimals)} ±${(100 * marginOf(score)).toFixed(decimals)}`;
    return { text, heat: (score.value - 0.5) / reach };
  };
  return {
    title:
      rules.players === 2
        ? "The row's score against the column"
        : "The row's share of the games that the row or the column won",
    head: ['', 'Strategy', ...standings.map((_, at) => String(at + 1))],
    rows: cross.map((row, at) => [String(at + 1), standings[at].label, ...row.map(cellOf)]),
    textColumns: 2,
  };
}

function rowOf(strategy: string, opponent: string, metric: string, { value, interval }: Measured): Row {
  return { strategy, opponent, metric, value, ...intervalColumns(interval) };
}

export const tournament: Presenter<TournamentResult> = {
  document(result) {
    const { standings, matches } = result;
    const total = (field: 'games' | 'unfinished'): number => sum(matches.map((match) => match[field]));
    const decimals = Math.max(...standings.map(({ interval }) => decimalsFor(interval, 0)));
    const ratings = standings.map(({ label, elo, interval }, at) => [
      String(at + 1),
      label,
      signed(elo, decimals),
      interval.map((end) => signed(end, decimals)).join(' to '),
    ]);
    return {
      title: result.gauntlet ? `${result.players[0].label} against the rest` : 'Round robin',
      subtitle: `${result.partial ? `${plural(total('games'), 'game')} out of ` : ''}${plural(matches.length, 'table')} of ${plural(result.gamesPerMatch, 'game')}; rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [
        ...pairingTable(result),
        { head: ['', 'Strategy', 'Elo', '95% interval'], rows: ratings, textColumns: 2 },
        crossTable(result),
      ],
      facts: cyclesIn(result, widthIn(result)).map(
        (cycle) => `A cycle, which no ratings can show: ${[...cycle, cycle[0]].join(' beats ')}`,
      ),
      notes: [
        'Each interval is for one pairing or rating alone. The verdict and any cycle allow for how many there are, which is stricter.',
        `Unfinished games: ${count(total('unfinished'))}`,
        speedNote(total('games'), result.timing),
      ],
      verdict: verdictOf(result),
      margin: scoreAgainstRival(result),
    };
  },
  charts({ standings }) {
    const rows = standings.map(({ label, elo, interval }, at) => ({
      label: `${at + 1}. ${label}`,
      figure: signed(elo, 0),
      spans: [spanOf({ value: elo, interval })],
    }));
    const caption =
      'A lead of 70 Elo is winning about 60% of the games. The ratings average zero, and bars are 95% intervals.';
    return rows.length > 0
      ? [{ title: 'Ratings', caption, spec: intervalSpec(rows, 'Elo', { guides: [0] }) }]
      : [];
  },
  rows: ({ standings, cross }) => [
    ...standings.map(({ label, elo, interval }) => rowOf(label, '', 'elo', { value: elo, interval })),
    ...cross.flatMap((row, i) =>
      row.flatMap((score, j) =>
        score ? [rowOf(standings[i].label, standings[j].label, 'score', score)] : [],
      ),
    ),
  ],
  flags: ({ players, rules, preset, gauntlet, gamesPerMatch }) => [
    'tournament',
    ...players.map((player) => player.spec),
    ...(gauntlet ? ['--gauntlet'] : []),
    ...ruleFlags({ rules, preset }, 2),
    ...['--games', String(gamesPerMatch)],
  ],
};
