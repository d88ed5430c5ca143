import type { Rules } from '../engine/rules.js';
import { loadBuiltIn, loadPlugin } from '../plugins/load.js';
import { type Batch, type Entrant, faultOutcome, type Outcome } from '../sim/batch.js';
import { type Answer, consult, type Question } from '../sim/consult.js';
import { type Fault, misdeedOf } from '../sim/fault.js';
import { Referee } from '../sim/referee.js';
import { type Contender, Table } from '../sim/table.js';
import type { Trace } from '../sim/trace.js';
import type { Strategy } from '../strategy/contract.js';
import { type Description, descriptionOf } from '../strategy/description.js';

/** What the threads of one run share. */
export interface Shared {
  outputCounter: Int32Array;
  /** The name of the channel on which external bots are accounted for. */
  childChannel: string;
}

/** The work that involves a plugin's code. Tasks and replies are plain data. */
export interface Tasks {
  play: { input: Batch; reply: Outcome };
  advise: { input: Question; reply: { answer?: Answer; fault?: Fault } };
  describe: { input: string; reply: { description?: Description; fault?: Fault } };
}
export type Task<Name extends keyof Tasks = keyof Tasks> = {
  [N in Name]: { name: N; input: Tasks[N]['input'] };
}[Name];

/** A sweep goes through its rule sets in order, so few are in use at a time. */
const MAX_TABLES = 8;

/** Loads strategies and plays them on the current thread. */
export class Host {
  private readonly shared: Shared;
  private readonly strategies = new Map<string, Promise<Strategy>>();
  private readonly tables = new Map<string, Table>();

  constructor(shared: Shared) {
    this.shared = shared;
  }

  async perform(task: Task, trace?: Trace): Promise<Tasks[keyof Tasks]['reply']> {
    try {
      if (task.name === 'play') return await this.play(task.input, trace);
      trace?.startLoading(0);
      const reply = task.name === 'advise' ? this.advise(task.input) : this.describe(task.input);
      return await reply.catch((thrown) => ({ fault: { ...misdeedOf(thrown), player: 0 } }));
    } finally {
      trace?.stop();
    }
  }

  async contender(entrant: Entrant, moveTimeout: number): Promise<Contender> {
    const { object, command, file, strategy: name, options } = entrant;
    if (object) return { strategy: object, options };
    const key = JSON.stringify(command ? [command, moveTimeout] : (file ?? name));
    let strategy = this.strategies.get(key);
    if (!strategy) {
      strategy = command
        ? import('../plugins/exec/strategy.js').then((module) =>
            module.externalStrategy(command, moveTimeout, this.shared),
          )
        : file
          ? loadPlugin(file)
          : loadBuiltIn(name);
      this.strategies.set(key, strategy);
    }
    return { strategy: await strategy, options };
  }

  table(rules: Rules): Table {
    const key = JSON.stringify(rules);
    const table = this.tables.get(key) ?? new Table(rules);
    this.tables.delete(key);
    this.tables.set(key, table);
    if (this.tables.size > MAX_TABLES) {
      const [[oldestKey, oldest]] = this.tables;
      this.tables.delete(oldestKey);
      oldest.close();
    }
    return table;
  }

  private async play(batch: Batch, trace?: Trace): Promise<Outcome> {
    // Before any plugin loads, so that it cannot keep the unwatched functions.
    const probe = batch.probe ? await import('../plugins/probe.js') : undefined;
    const contenders: Contender[] = [];
    for (const [player, entrant] of batch.lineup.entries()) {
      trace?.startLoading(player);
      try {
        contenders.push(await this.contender(entrant, batch.moveTimeout));
      } catch (thrown) {
        return faultOutcome(batch, { ...misdeedOf(thrown), player });
      }
    }
    if (probe) contenders[0] = probe.watched(contenders[0]);
    const outcome = new Referee(batch, this.table(batch.rules), contenders, trace).play();
    return probe ? { ...outcome, habits: probe.takeHabits() } : outcome;
  }

  private async describe(file: string): Promise<Tasks['describe']['reply']> {
    const { strategy } = await this.contender(
      { strategy: file, options: {}, label: file, spec: file, file },
      0,
    );
    return { description: descriptionOf(strategy) };
  }

  private async advise(question: Question): Promise<Tasks['advise']['reply']> {
    const contender = await this.contender(question.entrant, question.moveTimeout);
    return { answer: consult(question, contender, this.table(question.rules)) };
  }
}
