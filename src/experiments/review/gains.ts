// The judge proposes changes to the reviewed player, and play decides what they gain.
import type { Change, SurveyTally, Tally } from '../../formats/parts.js';
import type { OtherGames } from '../../formats/results.js';
import type { Gains } from '../../formats/review.js';
import type { JobRunner } from '../../run/jobs.js';
import { type Job, seatedIn } from '../../sim/batch.js';
import { leadingKindsOf } from '../../sim/review/figures.js';
import { judgeGainOf, triedChangesOf } from '../../sim/review/gains.js';
import { finalistsOf, proposalsFor } from '../../sim/review/proposals.js';
import type { Review } from '../../sim/review/review.js';
import { gamesIn, sumOf, turnsIn } from '../../sim/tally.js';
import { otherGamesOf } from '../other-games.js';

type ReviewJob = Job & { review: Review };

const SURVEYED_DEALS = 1000;
/** The turns that each trial may play, as multiples of the review's own. They keep the whole within ten times. */
const SEARCH_BUDGET = 1.5;
const CONFIRMATION_BUDGET = 4.5;
/** A trial's first deals show what a deal costs. */
const PILOT_SHARE = 0.02;
const LEAST_PILOT = 8;

/** Nothing if the run is stopped first. */
async function play(runner: JobRunner, job: Job): Promise<Tally | undefined> {
  const { progress, tallies } = runner;
  const part = runner.enter({ ...job, isUnlogged: true });
  progress.total = progress.games + (job.to - job.from - tallies.dealsOf(part.number)) * job.rules.players;
  if (!runner.isStopped) for await (const _ of runner.playParts([part]));
  return tallies.isWhole(part.number) ? tallies.byJob[part.number] : undefined;
}

export async function surveyOf(runner: JobRunner, job: ReviewJob): Promise<SurveyTally | undefined> {
  const review = { ...job.review, survey: true };
  return (await play(runner, { ...job, review, to: Math.min(job.to, SURVEYED_DEALS) }))?.survey;
}

const hasFailed = ({ run }: JobRunner, { trial }: Tally): boolean =>
  run.plan.policy.onFault === 'stop' && trial?.failure !== undefined;

/** Plays as many of the job's deals as take about that many turns. Nothing if that does not work out. */
async function playTrial(
  runner: JobRunner,
  job: ReviewJob,
  trial: Change[],
  turns: number,
): Promise<Tally | undefined> {
  const from = Math.min(job.to, Math.max(LEAST_PILOT, Math.ceil(job.to * PILOT_SHARE)));
  const review = { ...job.review, trial };
  let tally = await play(runner, { ...job, review, to: from });
  if (!tally?.trial) return undefined;
  const to = Math.min(job.to, Math.floor((from * turns) / (turnsIn(tally) + tally.trial.turns)));
  if (to > from && !hasFailed(runner, tally)) {
    const rest = await play(runner, { ...job, review, from, to });
    tally = rest && sumOf([tally, rest]);
  }
  const failure = tally?.trial?.failure;
  if (!tally || !failure) return tally;
  const fault = `In a game in which moves were replaced, ${job.lineup[failure.player].label} ${failure.what.split('\n')[0]}`;
  runner.run.witness.warn(
    hasFailed(runner, tally)
      ? `${fault}. So no change was measured. A bot must learn which move it made from the view, not from its own choice`
      : `${fault}. Such games were forfeited, and count in the gains`,
  );
  return hasFailed(runner, tally) ? undefined : tally;
}

async function changesTo(
  runner: JobRunner,
  job: ReviewJob,
  review: Tally,
  survey: SurveyTally,
): Promise<Gains> {
  const proposals = proposalsFor(leadingKindsOf(review), survey);
  if (proposals.length === 0) return { changes: [] };
  const search = await playTrial(runner, job, proposals, SEARCH_BUDGET * turnsIn(review));
  if (!search?.trial) return {};
  const finalists = finalistsOf(proposals, search.trial);
  const fresh = { ...job, seed: `${job.seed}/confirm` };
  const confirmation = await playTrial(runner, fresh, finalists, CONFIRMATION_BUDGET * turnsIn(review));
  return confirmation
    ? { changes: triedChangesOf(finalists, confirmation), changeGames: gamesIn(confirmation) }
    : {};
}

/** `review` is the tally of `job`. It gives what it has if the run is stopped. */
export async function gainsOf(
  runner: JobRunner,
  job: ReviewJob,
  review: Tally,
  survey: SurveyTally,
): Promise<Gains & { otherGames?: OtherGames }> {
  const { player } = job.review;
  const seated = seatedIn(job).with(player, job.lineup[job.lineup.length - 1]);
  const judged = await play(runner, { ...job, lineup: seated, review: undefined });
  if (!judged) return {};
  return {
    judgeGain: judgeGainOf(review, judged, player),
    ...otherGamesOf([{ lineup: seated, tally: judged }]),
    ...(await changesTo(runner, job, review, survey)),
  };
}
