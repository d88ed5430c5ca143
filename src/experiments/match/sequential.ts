import { InputError } from '../../engine/input/errors.js';
import { checkKeys } from '../../engine/input/names.js';
import { readChoice, readNumber } from '../../engine/input/settings.js';
import { ELO_MODELS } from '../../formats/constants.js';
import type { Tally } from '../../formats/parts.js';
import type { SprtResult } from '../../formats/results.js';
import type { JobRunner } from '../../run/jobs.js';
import type { Job } from '../../sim/batch.js';
import { addTallies, emptyTally, gamesIn } from '../../sim/tally.js';
import { logLikelihoodRatio, nextLook, type SprtBounds, thresholdsOf, verdictAt } from '../../stats/sprt.js';

export function readBounds(given: Partial<SprtBounds>): SprtBounds {
  checkKeys(given, ['elo0', 'elo1', 'alpha', 'beta', 'model']);
  const elo = (name: 'elo0' | 'elo1', usual: number): number =>
    readNumber(name, { min: -200, max: 200 }, given[name] ?? usual);
  const risk = (name: 'alpha' | 'beta'): number =>
    readNumber(name, { min: 1e-9, max: 0.4 }, given[name] ?? 0.05);
  const [elo0, elo1] = [elo('elo0', 0), elo('elo1', 5)];
  if (elo0 >= elo1) throw new InputError(`elo0 (${elo0}) must be below elo1 (${elo1}).`);
  return {
    elo0,
    elo1,
    alpha: risk('alpha'),
    beta: risk('beta'),
    model: readChoice('elo-model', ELO_MODELS, given.model ?? 'logistic'),
  };
}

function* stretchesOf(job: Job): Generator<Job> {
  for (let from = 0; from < job.to; from = nextLook(from))
    yield { ...job, from, to: Math.min(job.to, nextLook(from)) };
}

/** Plays a two-player job until the test decides, or the job's deals run out. */
export async function playSequentially(
  runner: Pick<JobRunner, 'play'>,
  job: Job,
  bounds: SprtBounds,
): Promise<[Tally, SprtResult]> {
  let total = emptyTally(2);
  const sprt: SprtResult = {
    verdict: 'undecided',
    llr: 0,
    ...bounds,
    thresholds: thresholdsOf(bounds),
    path: [],
  };
  for await (const tally of runner.play(stretchesOf(job))) {
    const look = Math.min(job.to, nextLook(total.deals));
    total = addTallies(total, tally);
    sprt.llr = logLikelihoodRatio(total.pairs, bounds);
    sprt.path.push([gamesIn(total), Number(sprt.llr.toFixed(3))]);
    if (total.deals === look) sprt.verdict = verdictAt(sprt.llr, bounds);
    if (sprt.verdict !== 'undecided') break;
  }
  return [total, sprt];
}
