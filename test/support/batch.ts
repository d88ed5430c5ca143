import { resolveRules } from 'prsi-sim';
import { defaultsOf } from '../../dist/src/engine/input/settings.js';
import { loadBuiltIn } from '../../dist/src/host/plugins/load.js';
import { Referee } from '../../dist/src/sim/referee.js';
import { Table } from '../../dist/src/sim/table.js';

/** A function that plays ranges of deals between strategies, on this thread. */
export function rangePlayer(strategies, options, rules, extra = {}) {
  const table = new Table(rules);
  const lineup = strategies.map((strategy, at) => ({
    options: { ...defaultsOf(strategy.options ?? {}), ...options[at] },
  }));
  const batch = { rules, lineup, seed: 'batch', onFault: 'stop', moveTimeout: 0, log: false, ...extra };
  return (from, to) => new Referee({ ...batch, from, to }, table, strategies).play();
}

/** The same for built-ins, by name. */
export async function batchPlayer(names, changes = {}, extra = {}) {
  const strategies = await Promise.all(names.map(loadBuiltIn));
  return rangePlayer(strategies, [], resolveRules({ ...changes, players: names.length }), extra);
}

export const gamesOf = (log) =>
  log
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
