import { relative, sep } from 'node:path';
import { YARDSTICK } from '../../formats/league.js';
import type { MoveTime } from '../../formats/parts.js';
import type { Envelope, LeagueResult } from '../../formats/results.js';
import { addMoveTimes, moveTimeOf } from '../../sim/move-clock.js';
import { type Meeting, rateAround } from '../../stats/anchored.js';
import { around, jackknifeMargin, type Measured } from '../../stats/jackknife.js';
import { sum } from '../../stats/sum.js';
import { leastMargin, widestMargin } from '../variants/metrics.js';
import { type History, isAnchor, type Member } from './history.js';
import { groupSizes, meetingsAt } from './records.js';

/** A table of more cannot be read. */
const MOST_CROSSED = 30;

type Standings = Omit<LeagueResult, keyof Envelope | 'gamesPlayed'> & Pick<Envelope['timing'], 'moveTimes'>;

const rounded = (elo: number): number => Number(elo.toFixed(2));
const plus = (elo: number, { value, interval: [low, high] }: Measured): Measured => ({
  value: rounded(elo + value),
  interval: [rounded(elo + low), rounded(elo + high)],
});

/** The share that `player` took of the points in its meetings with one rival. */
function scoreIn(meetings: Meeting[], player: number, seats: number): Measured {
  const [own, all] = [[], []] as number[][];
  for (const { first, firstPoints, secondPoints } of meetings) {
    for (const group of firstPoints.keys()) {
      own[group] = (own[group] ?? 0) + (first === player ? firstPoints : secondPoints)[group];
      all[group] = (all[group] ?? 0) + firstPoints[group] + secondPoints[group];
    }
  }
  const [taken, games] = [sum(own), sum(all)];
  const margin = jackknifeMargin(own.map((points, group) => (taken - points) / (games - all[group] || 1)));
  const least = own.length < 2 ? widestMargin(games / seats) / 2 : leastMargin(games / 2);
  return around(games > 0 ? taken / games : 0.5, Math.max(margin, least), [0, 1]);
}

function crossOf(players: Member[], meetings: Meeting[], seats: number): LeagueResult['cross'] {
  const numbers = new Set(players.map(({ number }) => number));
  const among = meetings.filter(({ first, second }) => numbers.has(first) && numbers.has(second));
  const scores = players.map(({ number: row }) => {
    const own = among.filter(({ first, second }) => first === row || second === row);
    return players.map(({ number: column }) => {
      const met = own.filter(({ first, second }) => first + second - row === column);
      return met.length > 0 ? scoreIn(met, row, seats) : null;
    });
  });
  return { players: players.map(({ label }) => label), scores };
}

export function standingsIn(history: History): Standings {
  const { members, manifest } = history;
  const seats = manifest.rules.players;
  const { reasons, tables } = history.judge();
  const meetings = tables.flatMap(({ players, record }) =>
    meetingsAt(
      players.map(({ number }) => number),
      record,
    ),
  );
  const ratings = rateAround(
    members.findIndex(({ label }) => label === YARDSTICK.name),
    members.length,
    meetings,
    seats,
  );
  const totals = members.map((): { games: number; forfeits: number; time?: MoveTime } => ({
    games: 0,
    forfeits: 0,
  }));
  for (const { players, record } of tables) {
    for (const [at, player] of players.entries()) {
      const total = totals[player.number];
      if (players.indexOf(player) === at) total.games += record.deals * seats;
      total.forfeits += record.faults?.counts[at] ?? 0;
      if (record.times?.[at].moves) total.time = addMoveTimes(total.time, record.times[at]);
    }
  }
  const newest = new Map<string, Member>();
  const rated = members
    .flatMap((member) => {
      const { name, version, number, isUnrepeatable } = member;
      const { games, forfeits } = totals[number];
      const rating = games > 0 && ratings.of(number);
      if (!rating) return [];
      const previous = newest.get(name);
      newest.set(name, member);
      const { value: elo, interval } = plus(YARDSTICK.elo, rating);
      const change = previous && {
        from: previous.version,
        ...plus(0, ratings.lead(number, previous.number)),
      };
      const marks = {
        ...(isUnrepeatable && { unrepeatable: true as const }),
        ...(forfeits > 0 && { forfeits }),
      };
      return {
        member,
        standing: { name, version, elo, interval, games, ...(change && { change }), ...marks },
      };
    })
    .sort((a, b) => b.standing.elo - a.standing.elo);
  const current = rated.map(({ member }) => member).filter((member) => newest.get(member.name) === member);
  const [first, second] = current.filter((member) => !isAnchor(member));
  const forfeitedOnTime = sum(tables.map(({ record }) => record.faults?.onTime ?? 0));
  return {
    kind: 'league',
    folder: relative('.', history.folder.path).split(sep).join('/') || '.',
    rules: manifest.rules,
    gamesPerTable: history.deals * seats,
    moveTimeout: manifest.moveTimeout,
    games: seats * sum(tables.map(({ record }) => record.deals)),
    gamesMissing: history.gamesMissingAt(tables),
    unfinished: sum(tables.map(({ record }) => record.deals * seats - sum(record.wins.map(sum)))),
    ...(forfeitedOnTime > 0 && { forfeitedOnTime }),
    groups: groupSizes(history.deals).length,
    standings: rated.map(({ standing }) => standing),
    ...(second && { lead: plus(0, ratings.lead(first.number, second.number)) }),
    cross: crossOf(current.slice(0, MOST_CROSSED), meetings, seats),
    excluded: members.flatMap((member) => {
      const reason = reasons.get(member);
      return reason === undefined ? [] : { name: member.name, version: member.version, reason: `${reason}.` };
    }),
    moveTimes: rated.flatMap(({ member }) => {
      const { time } = totals[member.number];
      return time ? moveTimeOf(member.label, time) : [];
    }),
  };
}
