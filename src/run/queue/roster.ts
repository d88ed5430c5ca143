import type { Rejection, WorkerCard } from './wire.js';

/** After Redis has lost their keys, workers come back one by one, and the first may be one that refuses. */
const RETURN_MILLISECONDS = 2000;

/** The workers that a client knows of. */
export class Roster {
  workers: WorkerCard[] = [];
  /** When a worker was first missed, by its id. */
  private readonly missed = new Map<string, number>();

  get threads(): number {
    return this.workers.reduce((sum, { threads }) => sum + threads, 0);
  }

  update(workers: WorkerCard[]): void {
    const now = performance.now();
    for (const [id, since] of this.missed) if (now - since > RETURN_MILLISECONDS) this.missed.delete(id);
    for (const { id } of this.workers) this.missed.set(id, now);
    for (const { id } of workers) this.missed.delete(id);
    this.workers = workers;
  }

  /** Why no worker can play a job with these refusals, if that is so. With no workers, a run waits. */
  verdictOn(refusals: Map<string, Rejection>): Rejection | undefined {
    if (refusals.size === 0) return undefined;
    const ids = this.workers.map(({ id }) => id);
    const haveAllRefused = [...ids, ...this.missed.keys()].every((id) => refusals.has(id));
    return haveAllRefused ? refusals.get(ids[0]) : undefined;
  }
}
