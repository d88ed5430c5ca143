// The games of a health report, which a command of its own and a rule tuning both play.
import { type Rules, resolveRules } from '../../engine/rules.js';
import { HABITS, HARMS, type Metric } from '../../formats/constants.js';
import type { Tally } from '../../formats/parts.js';
import type { Health, MatchResult, Readings, TableHealth, TrickResult } from '../../formats/results.js';
import { withOptions } from '../../host/plugins/entrants.js';
import type { JobRunner } from '../../run/jobs.js';
import { type Entrant, type Job, storedEntrant } from '../../sim/batch.js';
import { sumOf } from '../../sim/tally.js';
import { sideOf, widthAmong } from '../../stats/findings.js';
import { GROUPS, type Measured } from '../../stats/jackknife.js';
import { innerMatch, playGrouped } from '../grouped.js';
import { fillSeats } from '../setup.js';
import { readAims } from '../tune/aims.js';
import { type Counts, DEFAULT_TURN_SECONDS, readingsOf, type Sample, sampleOf } from '../variants/metrics.js';
import { holds } from '../variants/ranking.js';
import { judged } from './harms.js';

export const HEALTH_GAMES = 20_000;
/** The strategies that `examine` needs, before the good player. */
export const CAST = ['greedy', 'random', 'trick'];
/** Seats differ by little, but their games are quick. The good player's are slow. */
const SCALE = 10;
const FOLLOW_UP = 5;

const OF_GAME: Metric[] = [
  'seatAdvantage',
  'seatSpread',
  'lastSeatSpread',
  'skillGap',
  'meanTurns',
  'minutes',
];
const OF_TRICKS: Metric[] = ['unfinished', 'medianTurns', 'skillGap'];

/** The jobs at one table size. */
interface Table {
  rules: Rules;
  skill: Job;
  game: Job;
  plain: Job;
  standard: Job;
  tricks: Job[];
  /** Each trick against the good player. Only those that beat greedy are played. */
  finals: Job[];
}

function tableOf(rules: Rules, [greedy, random, trick, good]: Entrant[], games: number, seed: string): Table {
  const { players, finish, maxTurns } = rules;
  const jobOf = (named: Entrant[], count: number, under = rules): Job => ({
    rules: under,
    lineup: fillSeats(named, players),
    seed,
    from: 0,
    to: Math.ceil(count / players),
  });
  const tricks = HABITS.map((habit) => withOptions(trick, [['habit', habit]]));
  return {
    rules,
    skill: jobOf([good, greedy], games / SCALE),
    game: jobOf([greedy, random], games * SCALE),
    plain: jobOf([greedy], games),
    standard: jobOf(
      [tricks[HABITS.indexOf('stall')], greedy],
      games,
      resolveRules({ players, finish, maxTurns }),
    ),
    tricks: tricks.map((one) => jobOf([one, greedy], games)),
    finals: tricks.map((one) => jobOf([one, good], games / SCALE)),
  };
}

const longer = (job: Job): Job => ({ ...job, from: job.to, to: job.to * (1 + FOLLOW_UP) });

/** Where the last player pays, a game that has a winner is not yet finished. */
function toTheEnd(sample: Sample): Sample {
  const ended = (counts: Counts): Counts =>
    counts.lasts.length > 0
      ? { ...counts, finished: counts.lasts.reduce((sum, lost) => sum + lost) }
      : counts;
  return { ...sample, counts: ended(sample.counts), leftOut: sample.leftOut.map(ended) };
}

/** By the limit of a tuning's aim "fair". */
function seatsOf(metrics: Readings, players: number, width: number): TableHealth['seats'] {
  const aims = readAims(
    metrics.lastSeatSpread && players > 2 ? 'fair, fair in last places' : 'fair',
    players > 2,
  );
  if (holds(aims, { metrics }, -width)) return 'fair';
  return holds(aims, { metrics }, width) ? 'unclear' : 'unfair';
}

/** `ruleSets` are the same rules at each table size, and `cast` is `CAST` and then the good player. */
export async function examine(
  runner: JobRunner,
  ruleSets: Rules[],
  cast: Entrant[],
  games: number,
  turnSeconds = DEFAULT_TURN_SECONDS,
): Promise<Health & { matches: MatchResult[] }> {
  const played = new Map<Job, Tally[]>();
  async function play(jobs: Job[]): Promise<void> {
    const { progress } = runner;
    if (progress.total !== undefined)
      progress.total += jobs.reduce((sum, { from, to, rules }) => sum + (to - from) * rules.players, 0);
    for (const [at, groups] of (await playGrouped(runner, jobs)).entries())
      if (groups.length > 0) played.set(jobs[at], groups);
  }
  const read = (metrics: Metric[], job: Job, base?: Job): Readings => {
    const [sample, other] = [job, base]
      .map((one) => one && played.get(one))
      .map((one) => one && sampleOf(one, 0, turnSeconds))
      .map((one) => (one && metrics.includes('unfinished') ? toTheEnd(one) : one));
    return sample ? readingsOf(metrics, sample, other) : {};
  };
  const leadIn = (job: Job): Measured | undefined => read(['skillGap'], job).skillGap;

  const tables = ruleSets.map((rules) => tableOf(rules, cast, games, `${runner.run.plan.seed}/health`));
  // A check may be made twice.
  const width = widthAmong(2 * tables.length * HABITS.length * HARMS.length, GROUPS);
  const plainIn = ({ plain }: Table): Readings => read(['unfinished', 'medianTurns'], plain);
  const tricksIn = (table: Table): TrickResult[] =>
    HABITS.map((habit, at) => {
      const figures = {
        habit,
        metrics: read(OF_TRICKS, table.tricks[at], table.plain),
        ...(habit === 'stall' && { standard: read(['unfinished'], table.standard).unfinished }),
        ...(played.has(table.finals[at]) && { lead: leadIn(table.finals[at]) }),
      };
      return judged(figures, plainIn(table), width);
    });
  /** Unfinished games are rare, so a trick that is in doubt starts afresh with more. One that beats greedy moves up. */
  const followUps = (table: Table): Job[] =>
    tricksIn(table).flatMap(({ habit, metrics: { skillGap }, doubts }, at) => {
      const jobs = skillGap && sideOf(skillGap, 1) > 0 ? [table.finals[at]] : [];
      if (!doubts.includes('unfinished')) return jobs;
      table.tricks[at] = longer(table.tricks[at]);
      if (habit !== 'stall') return [...jobs, table.tricks[at]];
      table.standard = longer(table.standard);
      return [...jobs, table.tricks[at], table.standard];
    });
  function healthOf(table: Table): TableHealth {
    const {
      rules: { players },
      skill,
      game,
    } = table;
    const metrics = read(OF_GAME, game);
    return {
      players,
      seats: seatsOf(metrics, players, widthAmong(tables.length, GROUPS)),
      seatWins: sumOf(played.get(game) ?? []).seatWins.map((won) => won / (game.to * players)),
      metrics,
      goodLead: leadIn(skill) as Measured,
      plain: plainIn(table),
      tricks: tricksIn(table),
    };
  }

  await play(
    tables.flatMap(({ skill, game, plain, standard, tricks }) => [skill, game, plain, standard, ...tricks]),
  );
  if (!runner.isStopped) await play(tables.flatMap(followUps));
  return {
    against: storedEntrant(cast[CAST.length]),
    games,
    turnSeconds,
    // A verdict from part of the games would be another test than the one that its margins allow for.
    tables: runner.isStopped ? [] : tables.map(healthOf),
    matches: Array.from(played, ([job, groups]) =>
      innerMatch(runner, job, sumOf(groups), ruleSets.includes(job.rules) ? undefined : 'standard'),
    ),
  };
}
