import { resolveRules } from 'prsi-sim';
import { defaultsOf } from '../../dist/src/input/settings.js';
import { loadBuiltIn } from '../../dist/src/plugins/load.js';
import { Referee } from '../../dist/src/sim/referee.js';
import { Table } from '../../dist/src/sim/table.js';

/** A function that plays ranges of deals between built-ins, on this thread. */
export async function batchPlayer(names, changes = {}, extra = {}) {
  const rules = resolveRules({ ...changes, players: names.length });
  const strategies = await Promise.all(names.map(loadBuiltIn));
  const contenders = strategies.map((strategy) => ({
    strategy,
    options: defaultsOf(strategy.options ?? {}),
  }));
  const table = new Table(rules);
  const batch = { rules, lineup: [], seed: 'batch', onFault: 'stop', moveTimeout: 0, log: false, ...extra };
  return (from, to) => new Referee({ ...batch, from, to }, table, contenders).play();
}

export const gamesOf = (log) =>
  log
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
