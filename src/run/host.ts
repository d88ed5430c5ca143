import type { Rules } from '../engine/rules.js';
import type { Batch, Entrant, Outcome } from '../sim/batch.js';
import { type Fault, misdeedOf } from '../sim/fault.js';
import { Referee } from '../sim/referee.js';
import { type Contender, Table } from '../sim/table.js';
import { emptyTally } from '../sim/tally.js';
import type { Trail } from '../sim/trail.js';
import type { Strategy } from '../strategy/contract.js';
import { type Description, descriptionOf } from './plugins/enter.js';
import { loadBuiltIn, loadPlugin } from './plugins/load.js';

/** What the threads of one run share. */
export interface Wiring {
  outputCounter: Int32Array;
  /** The name of the channel on which external bots are accounted for. */
  childChannel: string;
}

/** The work that involves a plugin's code. Tasks and replies are plain data. */
export interface Tasks {
  play: { input: Batch; reply: Outcome };
  describe: { input: string; reply: { description?: Description; fault?: Fault } };
}
export type Task<Name extends keyof Tasks = keyof Tasks> = {
  [N in Name]: { name: N; input: Tasks[N]['input'] };
}[Name];

/** A sweep goes through its rule sets in order, so few are in use at a time. */
const MAX_TABLES = 8;

export const faultOutcome = (batch: Batch, fault: Fault, milliseconds = 0): Outcome => ({
  tally: emptyTally(batch.lineup.length),
  log: '',
  fault,
  milliseconds,
});

/** Loads strategies and plays them on the current thread. */
export class Host {
  private readonly wiring: Wiring;
  private readonly strategies = new Map<string, Promise<Strategy>>();
  private readonly tables = new Map<string, Table>();

  constructor(wiring: Wiring) {
    this.wiring = wiring;
  }

  async perform(task: Task, trail?: Trail): Promise<Tasks[keyof Tasks]['reply']> {
    try {
      return await (task.name === 'play' ? this.play(task.input, trail) : this.describe(task.input, trail));
    } finally {
      trail?.stop();
    }
  }

  async contender(entrant: Entrant, moveTimeout: number): Promise<Contender> {
    const { object, command, file, strategy: name, options } = entrant;
    if (object) return { strategy: object, options };
    const key = JSON.stringify(command ? [command, moveTimeout] : (file ?? name));
    let strategy = this.strategies.get(key);
    if (!strategy) {
      strategy = command
        ? import('./exec/strategy.js').then((module) =>
            module.externalStrategy(command, moveTimeout, this.wiring),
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

  private async play(batch: Batch, trail?: Trail): Promise<Outcome> {
    const contenders: Contender[] = [];
    for (const [player, entrant] of batch.lineup.entries()) {
      trail?.startLoading(player);
      try {
        contenders.push(await this.contender(entrant, batch.moveTimeout));
      } catch (thrown) {
        return faultOutcome(batch, { ...misdeedOf(thrown), player });
      }
    }
    return new Referee(batch, this.table(batch.rules), contenders, trail).play();
  }

  private async describe(file: string, trail?: Trail): Promise<Tasks['describe']['reply']> {
    trail?.startLoading(0);
    try {
      const { strategy } = await this.contender(
        { strategy: file, options: {}, label: file, spec: file, file },
        0,
      );
      return { description: descriptionOf(strategy) };
    } catch (thrown) {
      return { fault: { ...misdeedOf(thrown), player: 0 } };
    }
  }
}
