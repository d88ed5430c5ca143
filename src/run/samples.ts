// Keeps the first deals of each user's strategy, so that they can be played again.
import type { Sample } from '../formats/checkpoint.js';
import type { Tally } from '../formats/parts.js';
import { withOptions } from '../host/plugins/entrants.js';
import { type Entrant, isBuiltIn, type Job } from '../sim/batch.js';
import { addTallies } from '../sim/tally.js';

/** Where a sample's stretches end, in deals from its start. A slow strategy repeats only the first. */
const ENDS = [2, 8, 32, 128, 512, 2048];

/** Deals, and the tally that they gave. */
export interface Stretch {
  job: Job;
  tally: Tally;
}

const dealsIn = ({ tallies }: Sample): number => tallies.reduce((sum, { deals }) => sum + deals, 0);

/** A log's deals cannot be read again, and a survey or a trial follows a review of the same players. */
const suitsSample = ({ lineup, review }: Job): boolean =>
  !lineup.every(isBuiltIn) && !review?.read && !review?.survey && !review?.trial;

export class Samples {
  private samples: Sample[] = [];

  /** `entrants` are those that the run names. */
  constructor(private readonly entrants: Entrant[]) {}

  get state(): Sample[] {
    return this.samples.filter(({ tallies }) => tallies.length > 0);
  }

  /** The shortest first. */
  get stretches(): Stretch[] {
    const all = this.samples.flatMap(({ job: { reviewed, ...job }, from: start, tallies }) => {
      const lineup = job.lineup.map(({ entrant, options }) =>
        withOptions(this.entrants[entrant], Object.entries(options)),
      );
      const review = reviewed === undefined ? undefined : { player: reviewed };
      return tallies.map((tally, at) => {
        const from = start + (ENDS[at - 1] ?? 0);
        return { at, tally, job: { ...job, lineup, review, from, to: from + tally.deals } };
      });
    });
    return all.sort((a, b) => a.at - b.at);
  }

  restore(samples: Sample[] = []): void {
    this.samples = samples;
  }

  /** Cuts a job where a sample's stretches end, so that no batch lies in two. */
  cut<J extends Job>(job: J): J[] {
    const sample = this.sampleOf(job) ?? this.start(job);
    if (!sample) return [job];
    const pieces: J[] = [];
    let { from } = job;
    for (const end of ENDS.map((deals) => sample.from + deals)) {
      if (end <= from || end >= job.to) continue;
      pieces.push({ ...job, from, to: end });
      from = end;
    }
    return [...pieces, { ...job, from }];
  }

  note(job: Job, tally: Tally): void {
    const sample = this.sampleOf(job);
    if (!sample || job.from !== sample.from + dealsIn(sample) || tally.deals === 0) return;
    const at = ENDS.findIndex((end) => job.from < sample.from + end);
    if (at >= 0) sample.tallies[at] = sample.tallies[at] ? addTallies(sample.tallies[at], tally) : tally;
  }

  private storedJob({ rules, lineup, seed, series, measure, review }: Job): Sample['job'] {
    // Changing an entrant's options keeps these.
    const indexOf = ({ settings, file, object }: Entrant): number =>
      this.entrants.findIndex(
        (one) => one.settings === settings && one.file === file && one.object === object,
      );
    return {
      rules,
      lineup: lineup.map((one) => ({ entrant: indexOf(one), options: one.options })),
      seed,
      series,
      measure,
      reviewed: review?.player,
    };
  }

  private sampleOf(job: Job): Sample | undefined {
    if (!suitsSample(job)) return undefined;
    const text = JSON.stringify(this.storedJob(job));
    return this.samples.find((sample) => JSON.stringify(sample.job) === text);
  }

  /** Only for a job with a strategy that has no sample yet. */
  private start(job: Job): Sample | undefined {
    if (!suitsSample(job)) return undefined;
    const stored = this.storedJob(job);
    const sampled = this.samples.flatMap((sample) => sample.job.lineup.map(({ entrant }) => entrant));
    const isNew = stored.lineup.some(
      ({ entrant }, at) => !isBuiltIn(job.lineup[at]) && !sampled.includes(entrant),
    );
    if (!isNew) return undefined;
    this.samples.push({ job: stored, from: job.from, tallies: [] });
    return this.samples.at(-1);
  }
}
