import { useEffect, useMemo } from 'preact/hooks';
import type { Move } from '../../engine/moves.js';
import type { Preferences } from '../../formats/page.js';
import type { Sitting } from '../../play/sitting.js';
import { isRealChoice } from '../../sim/review/kinds.js';
import { type Outcome, useOutcome } from '../parts/hooks.js';
import type { Saved } from '../state/sitting.js';
import { inWorker } from '../state/worker.js';

/** A move takes at least this long, so that one can follow it. */
const MILLISECONDS: Record<Preferences['pace'], number> = { slow: 1600, normal: 750, fast: 200 };

/** Makes the bots' moves, and if the person wants that, those of theirs in which they have no choice. */
export function useUnaskedMoves(
  saved: Saved,
  sitting: Sitting,
  { pace, auto }: Preferences,
  onMove: (move: Move) => void,
): Outcome<unknown> {
  const { opponents, rules, seed } = saved;
  const isDue = !sitting.isGameOver && (!sitting.view || (auto && !isRealChoice(sitting.game)));
  const think = async (): Promise<Move> =>
    sitting.view?.legalMoves()[0] ??
    (await inWorker((work) => work.ask(opponents[sitting.mover - 1], rules, seed, sitting.moment))).move;
  const outcome = useOutcome(
    useMemo(() => [sitting, isDue], [sitting, isDue]),
    async () => {
      if (!isDue) return undefined;
      const pause = new Promise((done) => setTimeout(done, MILLISECONDS[pace]));
      const [move] = await Promise.all([think(), pause]);
      return { move };
    },
  );
  useEffect(() => {
    if (outcome.value) onMove(outcome.value.move);
  }, [outcome.value]);
  useEffect(() => {
    // If this fails, so does the first move, which says why.
    inWorker((work) => work.prepare(opponents, rules)).catch(() => {});
  }, [opponents, rules]);
  return outcome;
}
