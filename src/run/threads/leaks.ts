// Plugins on one thread share its heap, so the one whose move finds it full need not be the one that filled it.

import { builtInEntrant } from '../../host/plugins/entrants.js';
import type { Batch, Entrant } from '../../sim/batch.js';
import type { Fault } from '../../sim/fault.js';
import { type Reply, type Task, type TaskName, taskFor } from '../tasks.js';

/** Performs a task on a thread of its own. */
export type Alone = <Name extends TaskName>(task: Task<Name>) => Promise<Reply<Name>>;

const isOutOfMemory = (reply: object): reply is { fault: Fault } =>
  (reply as { fault?: Fault }).fault?.kind === 'memory';

/** Whether the game in which the heap ran out can fill it by itself, at that very move. */
export async function failsAlone(batch: Batch, { moment }: Fault, alone: Alone): Promise<boolean> {
  if (!moment) return false;
  const from = Math.floor(moment.game / batch.rules.players);
  const input = { ...batch, from, to: from + 1, rotation: moment.game % batch.rules.players };
  const reply = await alone(taskFor(input));
  return isOutOfMemory(reply) && reply.fault.moment?.moves.length === moment.moves.length;
}

/** The plugin that keeps the most memory for each deal that it plays against `greedy`. */
export async function leakiest(plugins: Entrant[], batch: Batch, alone: Alone): Promise<Entrant> {
  const greedy = await builtInEntrant('greedy');
  const weights: number[] = [];
  for (const plugin of plugins) {
    const lineup = Array.from({ length: batch.rules.players }, (_, seat) => (seat === 0 ? plugin : greedy));
    const input = {
      ...batch,
      lineup,
      log: false,
      review: undefined,
      forfeits: undefined,
      onFault: 'forfeit' as const,
    };
    const reply = await alone({ name: 'weigh', input, policy: batch });
    weights.push('bytes' in reply ? reply.bytes : isOutOfMemory(reply) ? Number.POSITIVE_INFINITY : 0);
  }
  return plugins[weights.indexOf(Math.max(...weights))];
}

/** The fault as that of `owner`. Under `forfeit` it loses that game, if it is at the table. */
export function chargedTo(owner: Entrant, { lineup }: Batch, fault: Fault): Fault {
  const player =
    lineup[fault.player].file === owner.file
      ? fault.player
      : lineup.findIndex(({ file }) => file === owner.file);
  return player >= 0 ? { ...fault, player } : { ...fault, culprit: owner.label };
}
