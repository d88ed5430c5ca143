import { useEffect, useRef, useState } from 'preact/hooks';
import { inWorker } from '../state/worker.js';
import type { Match, MatchSoFar } from '../worker/matches.js';

/** Short enough to show progress and to stop at once. */
const STEP_MILLISECONDS = 150;
const MOST_GROWTH = 8;

export interface MatchRun {
  /** Those that were asked for, in whole deals. */
  games: number;
  isRunning: boolean;
  soFar?: MatchSoFar;
  error?: unknown;
}

export function useMatch(): { run?: MatchRun; start(match: Match, games: number): void; stop(): void } {
  const [run, setRun] = useState<MatchRun>();
  const latest = useRef<object>(undefined);
  const stop = (): void => {
    latest.current = undefined;
    setRun((earlier) => earlier && { ...earlier, isRunning: false });
  };
  useEffect(() => stop, []);

  async function start(match: Match, wanted: number): Promise<void> {
    const deals = Math.ceil(wanted / match.players.length);
    const games = deals * match.players.length;
    let soFar: MatchSoFar | undefined;
    latest.current = match;
    setRun({ games, isRunning: true });
    try {
      for (let done = 0, step = 1; done < deals; ) {
        done = Math.min(deals, done + step);
        soFar = await inWorker((work) => work.playDeals(match, done, soFar?.tally));
        if (latest.current !== match) return;
        setRun({ games, soFar, isRunning: done < deals });
        step = Math.ceil(step * Math.min(MOST_GROWTH, STEP_MILLISECONDS / soFar.milliseconds));
      }
    } catch (error) {
      setRun({ games, soFar, error, isRunning: false });
    }
  }
  return { run, start, stop };
}
