// Hands out moves as rows, a few thousand at a time, so that there may be more of them than memory holds.
import type { Rules } from '../../engine/rules.js';
import { ScriptedTalon } from '../../engine/scripted-talon.js';
import { holdsGames, logLines, notALog } from '../../formats/log-lines.js';
import { logAt } from '../../host/files/stored.js';
import { Rows } from '../../learn/environment/recording.js';
import { findEntrants, withLocal } from '../../run/local.js';
import { outsideDeals, withScript } from '../../run/outside.js';
import { type PlanOptions, withPlan } from '../../run/plan.js';
import { Run } from '../../run/run.js';
import type { Batch } from '../../sim/batch.js';
import { batchFaultError } from '../../sim/fault-message.js';
import { momentOf, playedRecord } from '../../sim/logged-game.js';
import { Table } from '../../sim/table.js';
import { DEFAULT_GAMES, fillSeats, readDeals, rulesFor } from '../setup.js';

const BATCH_DEALS = 100;
const PART_BYTES = 2 ** 20;

export type TakeRows = (rules: Rules, rows: Int32Array) => Promise<void>;

async function rowsOf(run: Run, planned: Batch): Promise<Int32Array> {
  const { outside } = run.plan;
  const batch = outside ? await withScript(planned, run, outside) : planned;
  const reply = await run.perform('record', batch);
  if (reply.fault) throw await batchFaultError(batch, reply.fault);
  return (reply as { rows: Int32Array }).rows;
}

/** The moves of the first player in a match. Gives the warnings. */
export function recordMatch(
  options: PlanOptions & { players: string[]; games?: unknown },
  take: TakeRows,
): Promise<string[]> {
  const rules = rulesFor(options.players.length, options);
  const deals = readDeals(options.games ?? DEFAULT_GAMES, rules.players);
  return withPlan(options, options.players, (plan) =>
    withLocal(plan, async (local) => {
      const entrants = await findEntrants(plan, local);
      const run = new Run(plan, entrants, local, local);
      const job = { ...plan.policy, rules, lineup: fillSeats(entrants, rules.players), seed: plan.seed };
      const [size, window] = plan.outside
        ? [outsideDeals(rules.players), 1]
        : [BATCH_DEALS, 2 * plan.threads];
      const pending: Promise<Int32Array>[] = [];
      for (let from = 0; from < deals; from += size) {
        const rows = rowsOf(run, { ...job, from, to: Math.min(deals, from + size) });
        // A failure is raised when its turn comes.
        rows.catch(() => {});
        if (pending.push(rows) === window) await take(rules, await (pending.shift() as typeof rows));
      }
      for (const rows of pending) await take(rules, await rows);
      return run.witness.warnings;
    }),
  );
}

/** Every move of a log. */
export async function recordLog(path: string, take: TakeRows): Promise<void> {
  const log = logAt(path);
  if (!(await holdsGames(log))) throw notALog(path);
  let part: { rules: Rules; rows: Rows } | undefined;
  for await (const line of logLines(log)) {
    const { rules } = line.heading;
    if (part && (part.rules !== rules || part.rows.bytes >= PART_BYTES))
      await take(part.rules, part.rows.take());
    if (part?.rules !== rules) part = { rules, rows: new Rows(new Table(rules, new ScriptedTalon()), '') };
    const record = playedRecord(line);
    part.rows.add({ moment: momentOf(record), lineup: record.lineup, match: line.match });
  }
  if (part) await take(part.rules, part.rows.take());
}
