import { Interrupted } from '../engine/input/errors.js';
import type { Rules } from '../engine/rules.js';
import type { RunState, SavedRun } from '../formats/checkpoint.js';
import type { MoveTime } from '../formats/parts.js';
import { checkApart } from '../host/files/uses.js';
import { likenessOf } from '../host/plugins/hash.js';
import { type Batch, type Entrant, isBuiltIn, type Outcome } from '../sim/batch.js';
import { addMoveTimes, moveTimeOf } from '../sim/move-clock.js';
import type { Executor, LocalExecutor } from './executor.js';
import { interruptibly, usesOf } from './local.js';
import type { RunPlan } from './plan.js';
import { oneOf, Repeats, usersIn } from './repeats.js';
import type { Timing } from './result.js';
import { Samples, type Stretch } from './samples.js';
import type { Reply, Task } from './tasks.js';
import { Witness } from './witness.js';

const REPEAT_MILLISECONDS = 500;
const SOLO_MILLISECONDS = 30;

export interface Resuming {
  /** Entrants that the run makes of those that it names. */
  variants?: Entrant[];
  /** The field of the identity that may have grown. */
  length?: string;
}

/** An experiment under way: whether it has been stopped, what it has seen, and what its checkpoint keeps. */
export class Run {
  readonly witness: Witness;
  readonly samples: Samples;
  readonly repeats: Repeats;
  /** Each user's strategy against itself, which tells who has changed when a game of several goes differently. */
  private readonly solos: Samples;
  /** Things to tell the user as it starts, which are no part of its result. */
  readonly notes: string[] = [];
  /** The checkpoint's tallies, if nothing else in it can show that the strategies are the same. */
  unproven: Stretch[] | undefined;
  /** By label. */
  private readonly moveTimes = new Map<string, MoveTime>();
  private readonly stopper = new AbortController();
  private saved: SavedRun | undefined;
  private state: (() => RunState) | undefined;

  constructor(
    readonly plan: RunPlan,
    readonly entrants: Entrant[],
    readonly local: LocalExecutor,
    /** Where batches go: the queue, a player outside, or else `local`. */
    public executor: Executor,
  ) {
    this.witness = new Witness(plan, entrants);
    this.samples = new Samples(entrants);
    this.solos = new Samples(entrants);
    this.repeats = new Repeats(plan, this.witness);
    plan.signal?.addEventListener('abort', this.interrupt);
    if (plan.signal?.aborted) this.interrupt();
  }

  /** Fires, with the cause as its reason, when the experiment should wind up with what it has. */
  get signal(): AbortSignal {
    return this.stopper.signal;
  }

  get timing(): Timing {
    const seconds = (this.saved?.common.seconds ?? 0) + (performance.now() - this.plan.started) / 1000;
    const moveTimes = Array.from(this.moveTimes, ([label, time]) => moveTimeOf(label, time));
    return {
      seconds: Number(seconds.toFixed(3)),
      threads: this.executor.threads,
      ...(moveTimes.length > 0 && { moveTimes }),
    };
  }

  /** Only those of the strategies as they were named: a tuning has a great many variants. */
  noteMoveTimes(lineup: Entrant[], times: MoveTime[]): void {
    for (const [at, { label }] of lineup.entries()) {
      if (times[at].moves > 0 && this.entrants.some((named) => named.label === label))
        this.moveTimes.set(label, addMoveTimes(this.moveTimes.get(label), times[at]));
    }
  }

  stop(reason: unknown): void {
    this.stopper.abort(reason);
  }

  /** Performs a task on this machine, unless the run is stopped first. */
  async perform<Name extends 'advise' | 'rate' | 'train' | 'step' | 'record'>(
    name: Name,
    input: Task<Name>['input'],
  ): Promise<Reply<Name>> {
    const task = { name, input, policy: this.plan.policy } as Task<Name>;
    const reply = await interruptibly(this.local.perform(task), this.plan.signal);
    this.witness.note(input.lineup, typeof input.rules === 'object' ? input.rules : undefined, reply);
    return reply;
  }

  /** Plays one batch on this machine, unless the run is stopped first. */
  async playHere(batch: Batch, local = this.local): Promise<Outcome> {
    const outcome = await interruptibly(local.run(batch), this.plan.signal);
    this.witness.note(batch.lineup, batch.rules, outcome);
    return outcome;
  }

  /** What this very run left in the checkpoint, if anything. `identity` is all that decides its result, but the seed. */
  async resume(identity: object, { variants = [], length }: Resuming = {}): Promise<SavedRun | undefined> {
    const { checkpoint, seed, files } = this.plan;
    checkApart([...files, ...usesOf(variants)]);
    this.witness.expect(variants);
    this.saved = checkpoint?.resume(JSON.parse(JSON.stringify({ ...identity, seed })), length);
    if (!checkpoint || !this.saved) return undefined;
    const { common, hashesOf } = this.saved;
    const changed = this.witness.restore(common);
    if (changed.length > 0)
      throw checkpoint.refusal(`${changed.join(' and ')} ${changed.length > 1 ? 'have' : 'has'} changed`);
    for (const entrant of [...this.entrants, ...variants]) {
      if (!hashesOf || !entrant.hash || hashesOf(entrant.spec).includes(entrant.hash)) continue;
      const likeness = likenessOf(entrant, hashesOf(entrant.spec));
      if (likeness === 'changed') throw checkpoint.refusal(`the files of ${entrant.spec} have changed`);
      if (likeness === 'unknown' && 'done' in this.saved.state) this.unproven ??= [];
      else if (this.notes.length === 0)
        this.notes.push(
          `This checkpoint cannot tell whether the modules and data of ${entrant.label} have changed.`,
        );
    }
    this.samples.restore(common.samples);
    this.refuse(await this.firstChanged(REPEAT_MILLISECONDS));
    return this.saved;
  }

  /** Plays the `unproven` deals again. */
  async prove(): Promise<void> {
    if (!this.unproven) return;
    const changed = await this.repeats.firstChanged(this.unproven, REPEAT_MILLISECONDS);
    this.refuse(changed && oneOf(usersIn(changed.job)));
    this.unproven = undefined;
  }

  /** Names the strategy that now plays its first deals differently, if one does. */
  async firstChanged(milliseconds: number): Promise<string | undefined> {
    const changed = await this.repeats.firstChanged(this.samples.stretches, milliseconds);
    return (
      changed &&
      this.repeats.blame(changed, [...this.samples.stretches, ...this.solos.stretches], milliseconds)
    );
  }

  /** From now on, the checkpoint holds what `state` gives. */
  keep(state: () => RunState): void {
    this.state = state;
  }

  async save(): Promise<void> {
    if (!this.state || this.unproven) return;
    const { samples, witness, timing } = this;
    await this.plan.checkpoint?.save({
      ...this.state(),
      ...(!this.entrants.every(isBuiltIn) && { samples: [...samples.state, ...this.solos.state] }),
      ...witness.state,
      seconds: timing.seconds,
    });
  }

  /** A checkpoint that cannot be saved stops the run, whose result so far can still be delivered. */
  async saveIfDue(): Promise<void> {
    if (this.plan.checkpoint?.isDue) await this.save().catch((error) => this.stop(error));
  }

  async end(): Promise<void> {
    this.plan.signal?.removeEventListener('abort', this.interrupt);
    await this.save().catch((error) => this.stop(error));
  }

  /** Only where several may have to be told apart: after a checkpoint, or when a bot is started again. */
  async sampleEachAlone({ rules, vary }: { rules?: Rules; vary?: object }): Promise<void> {
    const { checkpoint, policy, seed } = this.plan;
    const users = this.entrants.filter(({ file, command }) => file ?? command);
    const mayRestart = users.some(({ command }) => command) && (vary || policy.onFault === 'forfeit');
    if (!rules || new Set(users.map(({ label }) => label)).size < 2) return;
    if (checkpoint || mayRestart)
      await this.repeats.sample(this.solos, users, { rules, seed }, SOLO_MILLISECONDS);
  }

  private refuse(changed: string | undefined): void {
    if (changed)
      throw this.plan.checkpoint?.refusal(
        `${changed} now plays its first deals differently, so it or something that it depends on has changed`,
      );
  }

  private readonly interrupt = (): void => this.stop(new Interrupted());
}
