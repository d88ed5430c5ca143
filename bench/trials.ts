// Many small experiments whose truth is known, to see how often their statistics are wrong.

import { defaultsOf } from '../src/engine/input/settings.js';
import { Stream } from '../src/engine/rng.js';
import { resolveRules } from '../src/engine/rules.js';
import { groupsOf } from '../src/experiments/grouped.js';
import { playSequentially } from '../src/experiments/match/sequential.js';
import { MAX_GAMES } from '../src/experiments/setup.js';
import { standingsOf } from '../src/experiments/tournament/standings.js';
import { readingsOf, sampleOf } from '../src/experiments/variants/metrics.js';
import type { Tally } from '../src/formats/parts.js';
import { loadBuiltIn } from '../src/host/plugins/load.js';
import type { Entrant, Job } from '../src/sim/batch.js';
import { matchBody } from '../src/sim/match-result.js';
import { Referee } from '../src/sim/referee.js';
import { Table } from '../src/sim/table.js';
import { addTallies, emptyTally, sumOf } from '../src/sim/tally.js';
import type { Measured } from '../src/stats/jackknife.js';
import { type SprtBounds, scoreAt } from '../src/stats/sprt.js';

/** A run's figures by name, from the tallies of each table's groups of deals. */
type Figures = (groups: Tally[][]) => Record<string, Measured | undefined>;

export const entrantOf = (name: string): Entrant => ({
  strategy: name,
  options: {},
  label: name,
  spec: name,
  settings: {},
});

/** The share of runs whose interval holds the figure of all the runs together. Each run has its own seed. */
async function coverage(
  lineups: string[][],
  figuresOf: Figures,
  runs: number,
  games: number,
): Promise<Record<string, number>> {
  const rules = resolveRules({ players: lineups[0].length });
  const table = new Table(rules);
  const loaded = await Promise.all(lineups.map((names) => Promise.all(names.map(loadBuiltIn))));
  const tables = loaded.map((strategies) => ({
    strategies,
    lineup: strategies.map(({ name, options = {} }) => ({
      ...entrantOf(name),
      options: defaultsOf(options),
    })),
  }));
  const policy = { onFault: 'stop', moveTimeout: 0, log: false, kernel: false } as const;
  let totals = lineups.map(() => emptyTally(rules.players));
  const seen = Array.from({ length: runs }, (_, run) => {
    const seed = `coverage ${run}`;
    const jobs = groupsOf([games / rules.players], 'by-job').map(({ from, to }) => ({
      rules,
      seed,
      from,
      to,
    }));
    const groups = tables.map(({ strategies, lineup }) =>
      jobs.map((job) => new Referee({ ...job, ...policy, lineup }, table, strategies).play().tally),
    );
    totals = totals.map((total, at) => addTallies(total, sumOf(groups[at])));
    return figuresOf(groups);
  });
  const truths = Object.entries(figuresOf(totals.map((total) => [total])));
  const holds = (measured?: Measured, truth?: Measured): boolean =>
    !!measured && !!truth && measured.interval[0] <= truth.value && truth.value <= measured.interval[1];
  return Object.fromEntries(
    truths.map(([name, truth]) => [name, seen.filter((run) => holds(run[name], truth)).length / runs]),
  );
}

export function matchCoverage(names: string[], runs: number, games: number): Promise<Record<string, number>> {
  const setup = { rules: resolveRules({ players: names.length }), lineup: names.map(entrantOf) };
  const figuresOf: Figures = ([groups]) => {
    const sample = sampleOf(groups);
    const { players, seats } = matchBody(setup, sample.total);
    return {
      winRate: { value: players[0].winRate, interval: players[0].interval },
      seatWinRate: { value: seats[0].winRate, interval: seats[0].interval },
      ...readingsOf(['skillGap', 'seatAdvantage', 'meanTurns'], sample),
    };
  };
  return coverage([names], figuresOf, runs, games);
}

/** Of the Elo ratings in a round robin of three. */
export function ratingCoverage(
  names: string[],
  runs: number,
  games: number,
): Promise<Record<string, number>> {
  const tables = [0, 1, 2].map((absent) => [0, 1, 2].filter((player) => player !== absent));
  const figuresOf: Figures = (groups) =>
    Object.fromEntries(
      standingsOf(names.map(entrantOf), tables, groups).standings.map(({ label, elo, interval }) => [
        label,
        { value: elo, interval },
      ]),
    );
  const lineups = tables.map((table) => table.map((player) => names[player]));
  return coverage(lineups, figuresOf, runs, games);
}

/**
 * The share of wrong verdicts when the true lead is exactly at a bound. No pair of bots has such a lead, so
 * the deals are drawn: in `untied` of them A or B wins `margin` games more than the other.
 */
export async function falseVerdicts(
  bounds: SprtBounds,
  bound: 'elo0' | 'elo1',
  untied: number,
  tests: number,
  { seats, margin } = { seats: 2, margin: 2 },
): Promise<number> {
  const rng = Stream.from(`verdicts ${bound}`);
  const won = untied / 2 + ((scoreAt(bounds[bound], bounds.model, seats) - 0.5) * seats) / margin;
  async function* play(jobs: Iterable<Job>): AsyncGenerator<Tally> {
    for (const { from, to } of jobs) {
      const tally = { ...emptyTally(seats), deals: to - from };
      for (let deal = from; deal < to; deal++) {
        const luck = rng.fraction();
        tally.pairs[luck < won ? 4 : luck < untied ? 0 : 2]++;
      }
      for (const [player, deals] of [tally.pairs[4], tally.pairs[0]].entries()) {
        tally.wins[player] = deals * margin;
        tally.winProducts[player * (seats + 1)] = deals * margin ** 2;
      }
      yield tally;
    }
  }
  const job = { rules: resolveRules({ players: seats }), lineup: [], seed: '', from: 0, to: MAX_GAMES };
  let wrong = 0;
  for (let test = 0; test < tests; test++) {
    const [, { verdict }] = await playSequentially({ play }, job, bounds);
    if (verdict !== (bound === 'elo0' ? 'not-better' : 'better')) wrong++;
  }
  return wrong / tests;
}
