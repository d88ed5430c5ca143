import { loadBuiltIn } from '../../host/plugins/load.js';
import type { Batch, Outcome } from '../../sim/batch.js';
import { KernelReferee } from '../../sim/kernel-referee.js';
import { keptTables, Table } from '../../sim/table.js';
import type { Strategy } from '../../strategy/contract.js';

/** Plays built-ins that the kernel must ask, without the guards that a user's code needs. */
export class BuiltInPlayer {
  private readonly tables = keptTables((rules) => new Table(rules));
  private readonly strategies = new Map<string, Strategy>();
  private readonly referee = new KernelReferee();

  async play(batch: Batch): Promise<Outcome> {
    const strategies: Strategy[] = [];
    for (const { strategy: name } of batch.lineup) {
      const strategy = this.strategies.get(name) ?? (await loadBuiltIn(name));
      this.strategies.set(name, strategy);
      strategies.push(strategy);
    }
    return this.referee.play(batch, this.tables.memo(JSON.stringify(batch.rules)), strategies, undefined);
  }
}
