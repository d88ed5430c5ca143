import { NOBODY } from '../engine/game-state.js';
import { type Batch, type Observed, type Outcome, outcomeOf } from '../sim/batch.js';
import type { Forfeit } from '../sim/fault.js';
import type { Reply } from './tasks.js';

/**
 * Some faults are known only after their batch is lost: a thread hangs or dies, or a promise is rejected. To
 * forfeit those games, the batch is played again without asking for those moves.
 */
export async function playForfeiting(
  batch: Batch,
  play: (batch: Batch) => Promise<Reply<'play'>>,
): Promise<Outcome> {
  const started = performance.now();
  const forfeits: Forfeit[] = [];
  let earlier: Observed | undefined;
  for (;;) {
    const outcome = outcomeOf(batch, await play(forfeits.length > 0 ? { ...batch, forfeits } : batch));
    const { fault } = outcome;
    const reads = (earlier?.reads || outcome.reads) && { ...earlier?.reads, ...outcome.reads };
    const whole = earlier
      ? { ...outcome, reads, hasRestarted: true, milliseconds: performance.now() - started }
      : outcome;
    if (!fault?.moment || batch.onFault === 'stop') return whole;
    const { game, round, moves } = fault.moment;
    // The fault of a strategy at another table costs nobody here a game.
    const player = fault.culprit === undefined ? fault.player : NOBODY;
    const forfeit = { player, game, round, turn: moves.length, kind: fault.kind };
    // If forfeiting did not help, the run must end.
    if (forfeits.some((known) => JSON.stringify(known) === JSON.stringify(forfeit))) return whole;
    forfeits.push(forfeit);
    earlier = whole;
  }
}
