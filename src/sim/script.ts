import type { Strategy } from '../strategy/contract.js';
import type { Batch, Outcome } from './batch.js';
import { type DealWatcher, Referee } from './referee.js';
import { Table } from './table.js';

/** Counts and logs a batch that was played elsewhere. `script` has the moves of all its games, in order. */
export function playScript(batch: Batch, script: Uint8Array, watcher?: DealWatcher): Outcome {
  let next = 0;
  const reader: Strategy = { name: 'script', create: () => ({ choose: () => script[next++] }) };
  const strategies = batch.lineup.map(() => reader);
  return new Referee(batch, new Table(batch.rules), strategies, undefined, watcher).play();
}
