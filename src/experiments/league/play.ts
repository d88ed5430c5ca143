// Plays the games that a league lacks, on the threads or the queue, and saves them as they come.
import { InputError, Interrupted, RunError } from '../../engine/input/errors.js';
import { keptSpec } from '../../host/league/kept.js';
import { Dispatcher, type Finished } from '../../run/dispatcher.js';
import type { Executor, LocalExecutor } from '../../run/executor.js';
import { interruptibly, withLocal } from '../../run/local.js';
import type { Progress, RunPlan } from '../../run/plan.js';
import { started, Unable } from '../../run/starting.js';
import type { Entrant, Job } from '../../sim/batch.js';
import { faultError } from '../../sim/fault-message.js';
import { gamesIn } from '../../sim/tally.js';
import { faulterAt, type History, isAnchor, type Member, type Table } from './history.js';
import { reasonFrom } from './reasons.js';
import { addTo, blocksBetween } from './records.js';

const SAVE_MILLISECONDS = 1000;
/** Threads keep what they have loaded, so they are replaced after this many plugins. */
const MAX_LOAD = 64;
/** An external bot is a process for each seat of each thread. */
const EXTERNAL_LOAD = 5;

interface TableJob extends Job {
  table: Table;
  group: number;
}

export class LeagueRun {
  readonly progress: Progress = { games: 0, resumed: 0 };
  threads: number;
  private readonly entrants = new Map<Member, Entrant>();
  private readonly unsaved = new Set<Member>();
  private savedAt = performance.now();

  constructor(
    private readonly history: History,
    private readonly plan: RunPlan,
  ) {
    this.threads = plan.threads;
  }

  async playMissing(): Promise<void> {
    const { plan, history } = this;
    for (const member of history.members)
      if (member.games.unable !== undefined) this.setUnable(member, undefined);
    let remote: Executor | undefined;
    try {
      for (let missing = this.missing(); missing.length > 0; missing = this.missing()) {
        if (plan.signal?.aborted) throw new Interrupted();
        this.progress.total = this.progress.games + history.gamesMissingAt(missing);
        if (plan.queue !== undefined) remote ??= await this.connect(plan.queue);
        const tables = missing;
        await withLocal(plan, (local) => this.sit(tables, local, remote));
      }
    } finally {
      this.threads = remote?.threads ?? this.threads;
      await this.save().finally(() => remote?.close());
    }
  }

  private missing(): Table[] {
    return this.history.judge().tables.filter(({ record }) => record.deals < this.history.deals);
  }

  private async connect(queue: string): Promise<Executor> {
    const client = await (await import('../../run/queue/client.js')).QueueClient.connect(queue);
    client.onStatus = (status): void => {
      this.progress.queue = status;
      this.plan.onProgress?.({ ...this.progress });
    };
    return client;
  }

  /** Plays as many of the tables as one set of threads can hold, or until somebody is set aside. */
  private async sit(missing: Table[], local: LocalExecutor, remote: Executor | undefined): Promise<void> {
    const tables: Table[] = [];
    const seated = new Set<Member>();
    const unable = new Set<Member>();
    let load = 0;
    for (const table of missing) {
      if (table.players.some((player) => unable.has(player))) continue;
      const newcomers = table.players.filter((player) => !seated.has(player));
      if (newcomers.length > 0 && load >= MAX_LOAD) break;
      for (const member of newcomers) {
        const entrant = this.entrants.get(member) ?? (await this.start(member, local));
        (entrant ? seated : unable).add(member);
        load += entrant?.command ? EXTERNAL_LOAD : 1;
      }
      tables.push(table);
    }
    if (unable.size > 0) return;
    const dispatcher = new Dispatcher(remote ?? local, this.plan.policy);
    for await (const bundle of dispatcher.play(
      this.jobsAt(tables),
      this.plan.signal ?? new AbortController().signal,
    )) {
      for (const finished of bundle) if (!(await this.count(finished, local))) return;
      this.plan.onProgress?.({ ...this.progress });
      if (performance.now() > this.savedAt + SAVE_MILLISECONDS) await this.save();
    }
  }

  private async start(member: Member, local: LocalExecutor): Promise<Entrant | undefined> {
    const { folder, manifest } = this.history;
    const spec = isAnchor(member) ? member.name : keptSpec(folder, member.label);
    try {
      this.entrants.set(member, await started(this.plan, local, spec, manifest.rules));
    } catch (error) {
      if (!(error instanceof Unable || error instanceof InputError)) throw error;
      this.setUnable(member, error.message);
    }
    return this.entrants.get(member);
  }

  private *jobsAt(tables: Table[]): Generator<TableJob> {
    const { manifest, deals } = this.history;
    for (const table of tables) {
      const lineup = table.players.map((player) => this.entrants.get(player) as Entrant);
      for (const { group, from, to } of blocksBetween(table.record.deals, deals))
        yield { rules: manifest.rules, lineup, seed: this.plan.seed, from, to, table, group };
    }
  }

  /** False if it sets somebody aside. */
  private async count({ job, batch, outcome }: Finished<TableJob>, local: LocalExecutor): Promise<boolean> {
    const { table } = job;
    const { fault, tally } = outcome;
    if (fault) {
      const blamed =
        this.history.members.find(({ label }) => label === fault.culprit) ?? table.players[fault.player];
      this.setUnable(blamed, faultError(blamed.label, fault).message);
      return false;
    }
    // A copy, so that the record is saved with its reason or not at all.
    const record = tally.faultGames ? structuredClone(table.record) : table.record;
    addTo(record, job.group, outcome);
    const faulter = faulterAt({ ...table, record });
    if (faulter) {
      const seats = table.players.length;
      const from = Math.floor(faulter.game / seats);
      const again = {
        ...batch,
        from,
        to: from + 1,
        rotation: faulter.game % seats,
        onFault: 'stop' as const,
      };
      const repeated = (await interruptibly(local.run(again), this.plan.signal)).fault;
      if (repeated && table.players[repeated.player] === faulter.member)
        record.deed = reasonFrom(repeated.what, this.history.folder, faulter.member.label);
    }
    table.record = record;
    table.players[0].games.tables[table.key] = record;
    this.unsaved.add(table.players[0]);
    this.progress.games += gamesIn(tally);
    return !faulter;
  }

  private setUnable(member: Member, message: string | undefined): void {
    if (isAnchor(member) && message !== undefined) throw new RunError(message);
    member.games.unable = message && reasonFrom(message, this.history.folder, member.label);
    this.unsaved.add(member);
  }

  private async save(): Promise<void> {
    for (const member of this.unsaved) {
      await this.history.folder.saveGames(member.label, member.games);
      this.unsaved.delete(member);
    }
    this.savedAt = performance.now();
  }
}
