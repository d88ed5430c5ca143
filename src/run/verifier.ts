// Lets batches count only once their strategies are known to be those of the run's first games.
import { RunError } from '../engine/input/errors.js';
import { isBuiltIn } from '../sim/batch.js';
import type { Finished } from './dispatcher.js';
import { oneOf, usersIn } from './repeats.js';
import type { Run } from './run.js';

const CHECK_MILLISECONDS = 150;
/** Checks after restarts take at most this share of one thread's time. */
const CHECK_SHARE = 0.2;
/** A worker is trusted with a strategy after this many deals, or this much play. */
const TRUSTED_DEALS = 256;
const TRUSTED_MILLISECONDS = 500;

export class Verifier {
  private dueAt = 0;
  /** By worker and strategies, how far their check has got, from 0 to 1. */
  private readonly trust = new Map<string, number>();

  /** Those whose worker has started a bot again since. */
  private readonly restarted = new Set<string>();

  constructor(private readonly run: Run) {}

  /** After a restart, batches are held back until the next check. A bundle of several has only built-ins. */
  async *filter<F extends Finished>(bundles: AsyncIterable<F[]>): AsyncGenerator<F[]> {
    let held: F[] = [];
    for await (const bundle of bundles) {
      const [{ outcome }] = bundle;
      if (outcome.worker) await this.checkWorker(bundle[0], outcome.worker);
      if (held.length === 0 && (!outcome.hasRestarted || outcome.worker)) yield bundle;
      else held.push(...bundle);
      if (held.length === 0 || (performance.now() < this.dueAt && !outcome.fault)) continue;
      await this.checkRestarts(held);
      yield held;
      held = [];
    }
    if (held.length === 0 || this.run.signal.aborted) return;
    await this.checkRestarts(held);
    yield held;
  }

  private async checkRestarts(held: Finished[]): Promise<void> {
    const { run } = this;
    // A changed file is the plainer reason.
    for (const { batch, outcome } of held) run.witness.note(batch.lineup, batch.rules, outcome);
    const started = performance.now();
    const changed = await run.firstChanged(CHECK_MILLISECONDS);
    this.dueAt = started + (performance.now() - started) / CHECK_SHARE;
    if (!changed) return;
    throw new RunError(
      `${changed} plays its first deals differently since it was started again, so something that it depends on changed during the run.`,
    );
  }

  private async checkWorker(
    { batch, outcome }: Finished,
    worker: { id: string; host: string },
  ): Promise<void> {
    if (outcome.fault || batch.lineup.every(isBuiltIn)) return;
    const key = JSON.stringify([
      worker.id,
      [...new Set(batch.lineup.map(({ file, command }) => file ?? command))],
    ]);
    const trust = this.trust.get(key) ?? 0;
    if (outcome.hasRestarted) this.restarted.add(key);
    if (trust >= 1 && !(performance.now() >= this.dueAt && this.restarted.delete(key))) return;
    const { repeats, local } = this.run;
    const started = performance.now();
    const changed = await repeats.firstChanged([{ job: batch, tally: outcome.tally }], 0, local);
    this.dueAt = started + (performance.now() - started) / CHECK_SHARE;
    this.trust.set(
      key,
      trust + Math.max(outcome.tally.deals / TRUSTED_DEALS, outcome.milliseconds / TRUSTED_MILLISECONDS),
    );
    if (!changed) return;
    throw new RunError(
      `${oneOf(usersIn(batch))} plays differently on the worker on ${worker.host} than here, so something that it depends on differs between the two.`,
    );
  }
}
