// A match of a strategy against itself. It says nothing about who is better, but much about seats and length.
import { FAIR_POINTS } from '../../experiments/tune/aims.js';
import { leastMargin } from '../../experiments/variants/metrics.js';
import type { MatchResult } from '../../formats/results.js';
import { builtInNames } from '../../host/plugins/load.js';
import { sideOf, widthAmong } from '../../stats/findings.js';
import { Z } from '../../stats/intervals.js';
import { around, type Measured, UNGROUPED } from '../../stats/jackknife.js';
import { type Presenter, rulesText } from '../document.js';
import { count, estimate, listed, percent, plural, points, rate, speedNote, sum } from '../figures.js';
import { columnsNamed, intervalColumns } from '../rows.js';
import { hasLasts, lastCharts, lastText, lengthChart, seatName, winChart } from './contest.js';
import { match } from './match.js';

/** Whether the counts are those of deals whose rotations were all one game. */
const showsRepeats = ({ players, seats, turns }: MatchResult): boolean =>
  players.every(({ wins }) => wins === players[0].wins) &&
  [...seats.map(({ wins }) => wins), ...turns.counts].every((games) => games % seats.length === 0);

/** Two strategy objects may have one name, so only their games can show that they are the same. */
export function isSelfPlay(result: MatchResult): boolean {
  const [{ spec, label, file, command }] = result.players;
  const isOne = result.players.every((player) => player.spec === spec && player.label === label);
  return isOne && !result.sprt && result.games > 0 && (Boolean(file ?? command) || showsRepeats(result));
}

/** A deal counts as one game. That is exact if its rotations are the same, and errs on the wide side if not. */
function meanLength({ turns: { mean, counts }, games, seats }: MatchResult): Measured {
  const deals = games / seats.length;
  const variance = sum(counts.map((times, turns) => times * (turns - mean) ** 2)) / games;
  return around(mean, Math.max(mean * leastMargin(deals), Z * Math.sqrt(variance / deals)), [0, Infinity]);
}

/** Compares each seat's rate with an even share. `tests` is how many such comparisons the report makes. */
function evenness(rates: Measured[], tests: number, what: string, verb: (many: boolean) => string): string {
  const values = rates.map(({ value }) => value);
  const sides = rates.map((one) => sideOf(one, widthAmong(tests, UNGROUPED), sum(values) / rates.length));
  const findings = [1, -1].flatMap((side) => {
    const seats = [...sides.keys()].filter((seat) => sides[seat] === side).map(String);
    const many = seats.length > 1;
    const often = `${side > 0 ? 'more' : 'less'} often`;
    return seats.length > 0 ? `seat${many ? 's' : ''} ${listed(seats)} ${verb(many)} ${often}` : [];
  });
  const spread = Math.max(...values) - Math.min(...values);
  const gap = `the best and the worst seat are ${points(spread)} points apart`;
  // Enough games show any difference, however small.
  const how = 100 * spread < FAIR_POINTS ? 'nearly, but not quite,' : 'not';
  if (findings.length > 0)
    return `The seats are ${how} fair in ${what}: ${gap}. Beyond chance, ${findings.join(', and ')} than an even share.`;
  const [lows, highs] = [0, 1].map((end) => rates.map(({ interval }) => interval[end]));
  const most = points(Math.max(...highs) - Math.min(...lows));
  return `No seat is clearly favoured in ${what}: ${gap} here, and may truly be up to ${most}.`;
}

function seatLines({ seats }: MatchResult): string[] {
  const lasts = hasLasts(seats) ? seats.flatMap(({ last }) => last ?? []) : [];
  // What one of two seats gains, the other loses.
  const tests = seats.length === 2 ? 1 : seats.length + lasts.length;
  const wins = seats.map(({ winRate, interval }) => ({ value: winRate, interval }));
  return [
    evenness(wins, tests, 'wins', (many) => (many ? 'win' : 'wins')),
    ...(lasts.length > 0
      ? [evenness(lasts, tests, 'last places', (many) => (many ? 'are last' : 'is last'))]
      : []),
  ];
}

function repeatsText(result: MatchResult): string {
  const { games, seats, players } = result;
  const [{ strategy, label, file, command }] = players;
  const deals = games / seats.length;
  const played = `Each deal is played ${seats.length} times`;
  if (!showsRepeats(result))
    return `${played}, not always alike, so the ${count(games)} games are of ${plural(deals, 'deal')}. The intervals allow for that.`;
  const isBuiltIn = !file && !command && builtInNames().includes(strategy);
  const condition = isBuiltIn ? '' : `, if nothing but the game and the seed decides ${label}'s moves`;
  return `${played} in the same way${condition}. That makes ${plural(deals, 'different game')}, and the intervals allow for that.`;
}

export const selfPlay: Presenter<MatchResult> = {
  document(result) {
    const { games, seats, turns, unfinished } = result;
    const { value, interval } = meanLength(result);
    const length = `A game takes ${estimate(value, interval)} turns on average: median ${turns.median}, longest ${count(turns.max)}.`;
    return {
      title: `${result.players[0].label} against itself`,
      subtitle: `${plural(games, 'game')}; rules: ${rulesText(result)}; seed: ${result.seed}`,
      verdict: [...seatLines(result), length].join('\n'),
      tables: [
        {
          head: ['Seat', 'Wins', 'Win rate', '95% interval', ...(hasLasts(seats) ? ['Last'] : [])],
          rows: seats.map((seat, at) => [
            seatName(at),
            count(seat.wins),
            ...rate(seat.winRate, seat.interval),
            ...(hasLasts(seats) ? [lastText(seat)] : []),
          ]),
          textColumns: 1,
        },
      ],
      facts: [
        repeatsText(result),
        ...(unfinished > 0
          ? [`Unfinished games: ${count(unfinished)} (${percent(unfinished / games, 2)})`]
          : []),
        speedNote(games, result.timing),
      ],
      notes: ['A seat is named only if it stands out by more than chance does among so many.'],
    };
  },
  charts: ({ seats, turns }) => [
    winChart('Wins by seat', 'Games won', seats),
    ...lastCharts('Last places by seat', seats),
    lengthChart(turns, 'games', 'turn'),
  ],
  rows: (result) =>
    result.seats.map(({ wins, winRate, interval, last }, seat) => ({
      seat,
      strategy: result.players[0].label,
      games: result.games,
      wins,
      winRate,
      ...intervalColumns(interval),
      ...columnsNamed('lastRate', last),
      unfinished: result.unfinished,
      ...columnsNamed('meanTurns', meanLength(result)),
      rules: rulesText(result),
    })),
  flags: match.flags,
};
