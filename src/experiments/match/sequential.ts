import { InputError } from '../../engine/input/errors.js';
import { checkKeys } from '../../engine/input/names.js';
import { readChoice, readNumber } from '../../engine/input/settings.js';
import { ELO_MODELS } from '../../formats/constants.js';
import type { Tally } from '../../formats/parts.js';
import type { SprtResult } from '../../formats/results.js';
import type { JobRunner } from '../../run/jobs.js';
import type { Job } from '../../sim/batch.js';
import { seatings } from '../../sim/seating.js';
import { addTallies, emptyTally, gamesIn } from '../../sim/tally.js';
import {
  logLikelihoodRatio,
  nextLook,
  type SprtBounds,
  scoresIn,
  shareLeft,
  thresholdsOf,
  verdictAt,
} from '../../stats/sprt.js';
import { MAX_GAMES } from '../setup.js';

export function readBounds(given: Partial<SprtBounds>): SprtBounds {
  checkKeys(given, ['elo0', 'elo1', 'alpha', 'beta', 'model']);
  const model = readChoice('elo-model', ELO_MODELS, given.model ?? 'logistic');
  const [reach, names] =
    model === 'points' ? [50, ['the lower bound in points', 'the upper one']] : [200, ['elo0', 'elo1']];
  const [elo0, elo1] = [given.elo0 ?? 0, given.elo1 ?? 5].map((bound, at) =>
    readNumber(names[at], { min: -reach, max: reach }, bound),
  );
  const risk = (name: 'alpha' | 'beta'): number =>
    readNumber(name, { min: 1e-9, max: 0.4 }, given[name] ?? 0.05);
  if (elo0 >= elo1) throw new InputError(`${names[0]} (${elo0}) must be below ${names[1]} (${elo1}).`);
  return { elo0, elo1, alpha: risk('alpha'), beta: risk('beta'), model };
}

/** A look comes after whole rounds of the orders of seats, in which A and B have had the same neighbours. */
function lookAfter(deals: number, { to, rules }: Job): number {
  const orders = seatings(rules.players).length;
  return Math.min(to, orders * Math.ceil(nextLook(deals) / orders));
}

function* stretchesOf(job: Job): Generator<Job> {
  for (let from = 0; from < job.to; from = lookAfter(from, job))
    yield { ...job, from, to: lookAfter(from, job) };
}

/** Plays a job until the test decides between its first two players, or the job's deals run out. */
export async function playSequentially(
  runner: Pick<JobRunner, 'play'> & Partial<Pick<JobRunner, 'progress'>>,
  job: Job,
  bounds: SprtBounds,
): Promise<[Tally, SprtResult]> {
  const seats = job.rules.players;
  const thresholds = thresholdsOf(bounds);
  const sprt: SprtResult = { verdict: 'undecided', llr: 0, ...bounds, thresholds, path: [] };
  let total = emptyTally(seats);
  const gamesLeft = (): number =>
    Math.max(seats, Math.ceil(gamesIn(total) * shareLeft(scoresIn(total), sprt.llr, bounds, seats)));
  if (runner.progress) runner.progress.test = { llr: 0, thresholds };
  for await (const tally of runner.play(stretchesOf(job))) {
    const look = lookAfter(total.deals, job);
    total = addTallies(total, tally);
    sprt.llr = logLikelihoodRatio(scoresIn(total), bounds, seats);
    sprt.path.push([gamesIn(total), Number(sprt.llr.toFixed(3))]);
    if (total.deals === look) sprt.verdict = verdictAt(sprt.llr, bounds);
    if (sprt.verdict !== 'undecided') return [total, sprt];
    if (runner.progress && total.deals > 0)
      runner.progress.test = {
        llr: sprt.llr,
        thresholds,
        gamesLeft: Math.min(gamesLeft(), (job.to - total.deals) * seats),
      };
  }
  return [
    total,
    total.deals > 0 ? { ...sprt, gamesLeft: Math.min(MAX_GAMES, Number(gamesLeft().toPrecision(2))) } : sprt,
  ];
}
