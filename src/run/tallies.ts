import type { JobsState } from '../formats/checkpoint.js';
import type { Tally } from '../formats/parts.js';
import { addTallies, gamesIn } from '../sim/tally.js';

/** By a job's number, the tally of its first deals, or of all of them. */
export type ByJob = (Tally | undefined)[];

export function talliesIn({ done, begun, later = [] }: JobsState): ByJob {
  const tallies: ByJob = [...done, begun];
  for (const [number, tally] of later) tallies[number] = tally;
  return tallies;
}

/** What a run's jobs have given so far. */
export class Tallies {
  /** The deals of each job that the experiment has asked for yet. */
  private readonly sizes: number[] = [];

  constructor(readonly byJob: ByJob) {}

  get games(): number {
    return this.byJob.reduce((sum, tally) => sum + (tally ? gamesIn(tally) : 0), 0);
  }

  get state(): JobsState {
    const { byJob } = this;
    let count = 0;
    while (this.isWhole(count)) count++;
    const later = byJob.flatMap((tally, number): [number, Tally][] =>
      tally && number > count ? [[number, tally]] : [],
    );
    return {
      done: byJob.slice(0, count) as Tally[],
      begun: byJob[count],
      ...(later.length > 0 && { later }),
    };
  }

  /** Gives the next job its number. */
  enter(deals: number): number {
    return this.sizes.push(deals) - 1;
  }

  dealsOf(number: number): number {
    return this.byJob[number]?.deals ?? 0;
  }

  isWhole(number: number): boolean {
    return this.dealsOf(number) === this.sizes[number];
  }

  add(number: number, tally: Tally): void {
    const earlier = this.byJob[number];
    if (tally.deals > 0) this.byJob[number] = earlier ? addTallies(earlier, tally) : tally;
  }
}
