// Moves as rows to learn from. A row is a report with its action, and then what follows here.
import { actionOfMove, PASS_ACTION } from '../../engine/actions.js';
import type { Game } from '../../engine/game.js';
import { FORFEIT } from '../../engine/moves.js';
import { Observer } from '../../engine/observation.js';
import { ENDED, PLAYER, STATUS } from '../../kernel/slot-layout.js';
import type { Batch, Outcome } from '../../sim/batch.js';
import { estimatesOf } from '../../sim/consult.js';
import { type Fault, faultOf, questionIn } from '../../sim/fault.js';
import { type PlayedGame, Referee } from '../../sim/referee.js';
import { playScript } from '../../sim/script.js';
import type { Table } from '../../sim/table.js';
import type { Trace } from '../../sim/trace.js';
import type { Estimate, Strategy } from '../../strategy/contract.js';
import { endOf, reportWords, writeReport } from './slots.js';

const ROUND = 0;
const MATCH = 1;
/** A float for each action, which is NaN unless it was rated. */
const CHANCES = 2;
const TAIL_WORDS = CHANCES + PASS_ACTION + 1;

interface Recorded extends PlayedGame {
  /** A tournament's table. */
  match?: number;
  /** The index into the lineup of the only player who gets rows. */
  only?: number;
  rate?(game: Game): Estimate[] | undefined;
}

export class Rows {
  private readonly observer = new Observer();
  private words = new Int32Array(2 ** 14);
  private floats = new Float32Array(this.words.buffer);
  private end = 0;

  /** Games are played again at `table`. */
  constructor(
    readonly table: Table,
    private readonly seed: string,
  ) {}

  get bytes(): number {
    return 4 * this.end;
  }

  add({ moment, lineup, match = 0, only, rate }: Recorded): void {
    const game = this.table.setUp(this.seed, { ...moment, moves: [] });
    const report = reportWords(game.rules);
    const size = report + TAIL_WORDS;
    const first = this.end;
    this.reserve(moment.moves.length * size);
    const { words, floats } = this;
    for (const move of moment.moves) {
      const player = lineup[game.seat];
      if (move !== FORFEIT && (only ?? player) === player) {
        const tail = this.end + report;
        writeReport(words, this.end, game, this.observer, moment.game, 0, player);
        words[this.end + PLAYER] |= actionOfMove(move) << 8;
        words[tail + ROUND] = moment.round;
        words[tail + MATCH] = match;
        floats.fill(Number.NaN, tail + CHANCES, tail + TAIL_WORDS);
        for (const rated of rate?.(game) ?? [])
          floats[tail + CHANCES + actionOfMove(rated.move)] = rated.chance;
        this.end += size;
      }
      game.playUnchecked(move);
    }
    for (let row = first; row < this.end; row += size) words[row + STATUS] |= endOf(ENDED, game);
  }

  /** The rows since the last call. */
  take(): Int32Array {
    const rows = this.words.slice(0, this.end);
    this.end = 0;
    return rows;
  }

  private reserve(more: number): void {
    if (this.end + more <= this.words.length) return;
    const larger = new Int32Array(2 * (this.end + more));
    larger.set(this.words);
    this.words = larger;
    this.floats = new Float32Array(larger.buffer);
  }
}

/** Plays a batch, and gives the first player's moves. It rates them at a table of its own, which leaves the games as they are. */
export function recordBatch(
  batch: Batch,
  { toPlay, toRate }: { toPlay: Table; toRate: Table },
  strategies: Strategy[],
  trace?: Trace,
): (Outcome & { rows: Int32Array }) | { fault: Fault } {
  const { seed, lineup } = batch;
  const mayRate = !lineup[0].command && !lineup[0].isOutside;
  const unseated = mayRate ? toRate.seatAll([strategies[0]], lineup, trace) : undefined;
  if (unseated) return { fault: unseated };
  const rates = mayRate && toRate.seatedAt(0, 0).analyse !== undefined;
  const rows = new Rows(toRate, seed);
  const addDeal = (games: PlayedGame[]): Fault | undefined => {
    for (const played of games) {
      const rate = (game: Game): Estimate[] | undefined => {
        trace?.startAsking(0);
        toRate.startTurnStream(seed, played.moment);
        return estimatesOf(toRate.seatedAt(0, game.seat), game);
      };
      try {
        rows.add({ ...played, only: 0, rate: rates ? rate : undefined });
      } catch (thrown) {
        const where = `its analyse, in seed ${seed}, game ${played.moment.game}, turn ${toRate.game.turns + 1}`;
        return { ...faultOf(thrown, 0), question: questionIn(toRate.game), where };
      }
    }
    trace?.stop();
  };
  const outcome = batch.script
    ? playScript(batch, batch.script, addDeal)
    : new Referee(batch, toPlay, strategies, trace, addDeal).play();
  return { ...outcome, rows: rows.take() };
}
