// Whatever decided or clouds a result, in sentences. Every format shows them with the verdict.

import { metricsIn } from '../experiments/variants/measured.js';
import type { Forfeits, MatchResult, Result, SeriesResult, TrainingResult } from '../formats/results.js';
import { shownCommand } from '../sim/command-line.js';
import { withoutLast } from '../sim/match-result.js';
import { count, percent, plural, sum } from './figures.js';
import { leagueCaveats } from './kinds/league.js';
import { METRICS } from './metrics.js';

/** Fewer unfinished games than this share change no conclusion. */
const NOTABLE_SHARE = 0.01;
/** Few games under any preset last longer. */
const AMPLE_TURNS = 100;

type Contest = MatchResult | SeriesResult;

function contestsIn(result: Result): Contest[] {
  if (result.kind === 'match' || result.kind === 'series') return [result];
  return 'matches' in result ? result.matches : [];
}

/** What a trick leaves unfinished is a health report's answer, and no cloud on it. */
const ordinaryIn = (result: Result): Contest[] =>
  contestsIn(result).filter(
    ({ players }) => result.kind !== 'health' || !players[0].spec.startsWith('trick'),
  );

const sizeOf = (contest: Contest): number => (contest.kind === 'series' ? contest.count : contest.games);

function ending({ kind, partial, stopped, outOfTime }: Result): string[] {
  if (outOfTime) return ['The time limit ended the run, so a repeat may play more games or fewer.'];
  if (!stopped)
    return partial && kind !== 'league'
      ? ['The run was interrupted, so this covers only its first games.']
      : [];
  const replay = stopped.replay ? ` To see it: ${shownCommand(stopped.replay)}` : '';
  return [`The run stopped early: ${stopped.reason}.${replay}`];
}

const TIMED = 'Forfeits on time depend on the machine, so a repeat of this run may differ.';

const trainingForfeits = ({ forfeits = [] }: TrainingResult): string[] =>
  forfeits.map(
    ({ label, kind, games }) =>
      `${label} forfeited ${plural(games, 'game')} (${kind}). Nothing was learnt from those, and the curve counts them as won.`,
  );

function timed(result: Result): string[] {
  if (result.kind === 'league')
    return result.forfeitedOnTime || result.excluded.some(({ reason }) => reason.includes('took longer than'))
      ? [TIMED]
      : [];
  const beside: Forfeits | undefined =
    result.kind === 'training' ? result.forfeits : 'otherGames' in result ? result.otherGames?.forfeits : [];
  const isTimed =
    beside?.some(({ kind }) => kind === 'timeout') || contestsIn(result).some((one) => one.forfeitedOnTime);
  return isTimed ? [TIMED] : [];
}

const OTHER_GAMES = {
  review: ["With the judge in the player's seat", 'match'],
  sweep: ['Under the base rules', 'lineup'],
  'tune-rules': ['In the race', 'variant'],
  'tune-strategy': ['In the search', 'trial'],
};

/** Of the games that are in none of the matches. */
function otherGames(result: Result): string[] {
  if (!('otherGames' in result) || !result.otherGames) return [];
  const { games, unfinished: open, mostlyUnfinished, forfeits: lost } = result.otherGames;
  const [where, part] = OTHER_GAMES[result.kind];
  const most =
    mostlyUnfinished > 0 && 2 * open <= games
      ? `, and most of those of ${plural(mostlyUnfinished, part)}`
      : '';
  return [
    ...lost.map(
      (one) =>
        `${where}, ${one.label} forfeited ${count(one.games)} of ${plural(games, 'game')}, or ${percent(one.games / games)} (${one.kind}).`,
    ),
    ...(mostlyUnfinished > 0 || open >= NOTABLE_SHARE * games
      ? [`${where}, ${percent(open / games)} of the games were unfinished${most}.`]
      : []),
  ];
}

function forfeits(result: Result): string[] {
  if (result.kind === 'training') return trainingForfeits(result);
  const contests = contestsIn(result);
  const seats = contests.flatMap((contest, match) =>
    contest.players.map((player) => ({ contest, match, player })),
  );
  const labels = new Set(seats.filter(({ player }) => player.faults).map(({ player }) => player.label));
  return [...labels].map((label) => {
    const own = seats.filter(({ player }) => player.label === label);
    const faults = own.flatMap(({ player }) => Object.entries(player.faults ?? {}));
    const kinds = [...new Set(faults.map(([kind]) => kind))].join(', ');
    const lost = sum(faults.map(([, games]) => games));
    const played = sum(own.map(({ contest }) => sizeOf(contest)));
    const share =
      result.kind === 'series'
        ? plural(lost, 'game')
        : `${count(lost)} of ${plural(played, 'game')}, or ${percent(lost / played)}`;
    const first = own.find(({ player }) => player.faultGames?.length);
    const numbers = first?.player.faultGames ?? [];
    const noun = result.kind === 'series' ? 'in series' : numbers.length > 1 ? 'games' : 'game';
    const where =
      first && 'matches' in result && (result.kind !== 'review' || contests.length > 1)
        ? ` of match ${first.match}`
        : '';
    const examples = first
      ? `${lost > numbers.length ? ', such as' : ':'} ${noun} ${numbers.join(', ')}${where}`
      : '';
    return `${label} forfeited ${share} (${kinds})${examples}.`;
  });
}

/** A verdict in place of any other, if there is nothing to judge by. */
export function nobodyWon(result: Result): string | undefined {
  const played = contestsIn(result).filter((contest) => sizeOf(contest) > 0);
  if (played.length === 0 || played.some((contest) => contest.unfinished < sizeOf(contest))) return undefined;
  return `Nobody won a single ${result.kind === 'series' ? 'series' : 'game'}, so this says nothing about who is better.`;
}

function unfinished(result: Result): string[] {
  const contests = ordinaryIn(result);
  const shareOf = (contest: Contest): number => contest.unfinished / Math.max(1, sizeOf(contest));
  const notable = contests.filter((contest) => shareOf(contest) >= NOTABLE_SHARE);
  if (notable.length === 0) return [];
  const worst = notable.reduce((most, next) => (shareOf(next) > shareOf(most) ? next : most));
  const limit =
    worst.kind === 'series'
      ? `series were undecided after ${plural(worst.series.maxGames, 'game')}`
      : `games were unfinished at maxTurns=${worst.rules.maxTurns}`;
  const where =
    contests.length > 1 ? `In ${count(notable.length)} of the ${count(contests.length)} matches, up to ` : '';
  return [`${where}${percent(shareOf(worst))} of the ${limit}.`];
}

/** Such a game has a winner, and so does not count as unfinished. */
function nobodyLast(result: Result): string[] {
  const contests = ordinaryIn(result);
  const most = contests.reduce(
    (share, one) =>
      one.kind === 'match'
        ? Math.max(share, (withoutLast(one) - one.unfinished) / Math.max(1, one.games))
        : share,
    0,
  );
  const share = `${contests.length > 1 ? 'up to ' : ''}${percent(most)} of ${contests.length > 1 ? "a match's" : 'the'} games`;
  return most >= NOTABLE_SHARE ? [`In ${share} somebody won, but nobody was last by maxTurns.`] : [];
}

/** Neither counts its unfinished games. */
function cutOff(result: Result): string[] {
  if ((result.kind !== 'series' && result.kind !== 'training') || typeof result.rules === 'string') return [];
  const { maxTurns } = result.rules;
  return maxTurns < AMPLE_TURNS
    ? [`Games were cut off at maxTurns=${maxTurns}, and one that is cut off counts for nobody.`]
    : [];
}

/** A log has no matches to tell of these. */
function oddLoggedGames(result: Result): string[] {
  if (result.kind !== 'review' || result.matches.length > 0) return [];
  const { games, unfinished: open, forfeited } = result;
  return [
    ...(forfeited > 0 ? [`Somebody forfeited in ${count(forfeited)} of the ${plural(games, 'game')}.`] : []),
    ...(open >= NOTABLE_SHARE * games && open > 0
      ? [`${percent(open / games)} of the games were unfinished, and count as not won.`]
      : []),
  ];
}

function otherSeats(result: Result): string[] {
  if (result.kind !== 'sweep' && result.kind !== 'tune-rules') return [];
  const asked = result.kind === 'sweep' ? metricsIn(result) : result.aims.map((aim) => aim.metric);
  const shown =
    result.kind === 'sweep'
      ? result.matches
      : result.matches.filter((_, at) => at % result.finalists.length === 0);
  const crowded = shown
    .filter(({ seats }) => seats.length > 2)
    .map(({ seats }) => seats.map((seat) => seat.winRate));
  if (!asked.includes('seatAdvantage') || asked.includes('seatSpread') || crowded.length === 0) return [];
  const spread = (rates: number[]): number => Math.max(...rates) - Math.min(...rates);
  const widest = crowded.reduce((most, next) => (spread(next) > spread(most) ? next : most));
  const [whose, advice] =
    result.kind === 'sweep'
      ? [
          'In the least even variant',
          'the fairest is judged by all seats, and to measure that closely, use --metrics seatSpread',
        ]
      : ['In that variant', 'for all seats, use an aim such as "fair" or "seat spread under 1" (seatSpread)'];
  return [
    `Seat advantage looks only at the first seat. ${whose} the seats win ${widest.map((rate) => percent(rate)).join(', ')}: ${advice}.`,
  ];
}

function assumptions(result: Result): string[] {
  if (result.kind !== 'sweep' && result.kind !== 'tune-rules') return [];
  const { turnSeconds } = result;
  const ranges = (result.kind === 'sweep' ? [] : result.aims).flatMap(
    ({ metric, about, min = 0, max = 0 }) => {
      const { scale, unit } = METRICS[metric];
      const [middle, low, high] = [about ?? 0, min, max].map((limit) =>
        Number((scale * limit).toPrecision(12)),
      );
      return about ? `"About ${middle}" means ${low} to ${high} ${unit}.` : [];
    },
  );
  const pace = `Minutes assume ${turnSeconds} s for each player's turn; --turn-seconds changes that.`;
  return [...ranges, ...(turnSeconds ? [pace] : [])];
}

function pickedSize(result: Result): string[] {
  const sizes = (result.kind === 'tune-rules' && result.vary.players) || [];
  return sizes.length > 1
    ? [
        `--vary players picks one table size. For rules that suit them all, use --table-sizes ${sizes.join(',')}.`,
      ]
    : [];
}

/** How the run ended comes last, because it may end in a command. */
export const caveatsOf = (result: Result): string[] => [
  ...(result.kind === 'league' ? leagueCaveats(result) : forfeits(result)),
  ...unfinished(result),
  ...nobodyLast(result),
  ...otherGames(result),
  ...timed(result),
  ...cutOff(result),
  ...oddLoggedGames(result),
  ...otherSeats(result),
  ...pickedSize(result),
  ...assumptions(result),
  ...(result.warnings ?? []),
  ...ending(result),
];
