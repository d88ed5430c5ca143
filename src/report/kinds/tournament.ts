import { describeRules } from '../../engine/rules.js';
import type { TournamentResult } from '../../formats/results.js';
import { ruleFlags } from '../../sim/flags.js';
import type { Presenter } from '../document.js';
import { count, decimalsFor, percent, plural, signed, speed } from '../figures.js';
import { faultNotes } from './match.js';

function verdictOf({ standings, cross }: TournamentResult): string {
  const [first, second] = standings;
  if (!second) return 'Cut short before there was anything to rate.';
  const beatsAll = cross[0].slice(1).every((score) => score !== null && score.interval[0] > 0.5);
  if (beatsAll) return `${first.label} is the strongest: it beats each of the others.`;
  if (first.interval[0] > second.interval[1]) return `${first.label} has the highest rating.`;
  return `Too close to call between ${first.label} and ${second.label}.`;
}

export const tournament: Presenter<TournamentResult> = {
  document(result) {
    const { standings, cross, matches, rules } = result;
    const total = (field: 'games' | 'unfinished'): number =>
      matches.reduce((sum, match) => sum + match[field], 0);
    const decimals = Math.max(...standings.map(({ interval }) => decimalsFor(interval, 0)));
    const ratings = standings.map(({ label, elo, interval }, at) => [
      String(at + 1),
      label,
      signed(elo, decimals),
      interval.map((end) => signed(end, decimals)).join(' to '),
    ]);
    return {
      title: result.gauntlet ? `${result.players[0].label} against the rest` : 'Round robin',
      subtitle: `${result.partial ? `${plural(total('games'), 'game')} out of ` : ''}${plural(matches.length, 'table')} of ${plural(result.gamesPerMatch, 'game')}; rules: ${describeRules(rules)}; seed: ${result.seed}`,
      tables: [
        { head: ['', 'Strategy', 'Elo', '95% interval'], rows: ratings, textColumns: 2 },
        {
          title:
            rules.players === 2
              ? "The row's score against the column"
              : "The row's share of the games that the row or the column won",
          head: ['', 'Strategy', ...standings.map((_, at) => String(at + 1))],
          rows: cross.map((row, at) => [
            String(at + 1),
            standings[at].label,
            ...row.map((score) => (score ? percent(score.value) : '')),
          ]),
          textColumns: 2,
        },
      ],
      notes: [
        ...result.cycles.map(
          (cycle) => `A cycle, which no ratings can show: ${[...cycle, cycle[0]].join(' beats ')}`,
        ),
        `Unfinished games: ${count(total('unfinished'))}`,
        ...faultNotes(matches),
        `Speed: ${speed(total('games'), result.timing)}`,
      ],
      verdict: verdictOf(result),
    };
  },
  rows: ({ standings, cross }) => [
    ...standings.map(({ label, elo, interval }) => ({
      strategy: label,
      opponent: '',
      metric: 'elo',
      value: elo,
      low: interval[0],
      high: interval[1],
    })),
    ...cross.flatMap((row, i) =>
      row.flatMap((score, j) =>
        score
          ? {
              strategy: standings[i].label,
              opponent: standings[j].label,
              metric: 'score',
              value: score.value,
              low: score.interval[0],
              high: score.interval[1],
            }
          : [],
      ),
    ),
  ],
  flags: ({ players, rules, gauntlet, gamesPerMatch }) => [
    'tournament',
    ...players.map((player) => player.spec),
    ...(gauntlet ? ['--gauntlet'] : []),
    ...ruleFlags(rules, 2),
    ...['--games', String(gamesPerMatch)],
  ],
};
