import type { Game } from '../../engine/game.js';
import { NOBODY } from '../../engine/game-state.js';
import { FORFEIT, type Move } from '../../engine/moves.js';
import { highWord, lowWord } from '../../engine/rng.js';
import { SITUATIONS } from '../../formats/constants.js';
import type { Change, TrialTally } from '../../formats/parts.js';
import type { Strategy } from '../../strategy/contract.js';
import { askPlayer } from '../../strategy/player.js';
import type { Batch } from '../batch.js';
import { faultOf } from '../fault.js';
import type { Table } from '../table.js';
import { zeros } from '../tally.js';
import type { Trace } from '../trace.js';
import { type Counter, choicesIn, type Reviewable } from './counter.js';
import { Halt } from './judge.js';
import { classOf, moveOfClass, situationsIn } from './kinds.js';

/** Where a change first makes a game go another way. */
interface Fork {
  turn: number;
  move: Move;
  situations: number[];
}

const mayApply = ({ played, best, situation }: Change, game: Game, own: Move): boolean =>
  classOf(game.ruleTable, own) === played &&
  (!situation || situationsIn(game).includes(SITUATIONS.indexOf(situation))) &&
  game.legalMoves().some((move) => move !== own && classOf(game.ruleTable, move) === best);

const judgedMove = ({ judge, moment }: Reviewable, own: Move): Move => judge.rate(moment, own).best.move;

/** `judged` is the judge's move, if the change needs it. */
function changedMove({ best, needsJudge }: Change, game: Game, own: Move, judged: Move): Move {
  if (!needsJudge) return moveOfClass(game, best, own);
  return classOf(game.ruleTable, judged) === best ? judged : own;
}

/** Plays a game again with each change that touches it. The others would only repeat it. */
export class Trial implements Counter {
  readonly tally: { trial: TrialTally };

  /** `strategies` are seated at `table`. */
  constructor(
    private readonly batch: Batch,
    private readonly changes: Change[],
    private readonly table: Table,
    private readonly strategies: Strategy[],
    private readonly trace?: Trace,
  ) {
    const [gains, squares, won, lost] = [1, 1, SITUATIONS.length, SITUATIONS.length].map((cells) =>
      zeros(cells * changes.length),
    );
    this.tally = { trial: { gains, squares, won, lost, turns: 0, forfeited: 0 } };
  }

  addDeal(games: Reviewable[]): void {
    const { trial } = this.tally;
    const gains = new Map<number, number>();
    for (const { change, gain, situations, turns } of games.flatMap((played) => this.tryOn(played))) {
      trial.turns += turns;
      if (gain === 0) continue;
      gains.set(change, gain + (gains.get(change) ?? 0));
      for (const situation of situations)
        trial[gain > 0 ? 'won' : 'lost'][change * SITUATIONS.length + situation]++;
    }
    for (const [change, gain] of gains) {
      trial.gains[change] += gain;
      trial.squares[change] += gain ** 2;
    }
  }

  /** The `gain` of a change is 1 if it turns the game into a win, and −1 if it throws one away. */
  private tryOn(played: Reviewable): { change: number; gain: number; situations: number[]; turns: number }[] {
    // A game that took the thread down on an earlier try would do so again.
    if (this.batch.forfeits?.some(({ game }) => game === played.moment.game)) return [];
    const forks = this.forksIn(played);
    const wasWon = played.judge.game.winner === played.seat;
    return Array.from(forks, ([change, fork]) => {
      const { winner, turns } = this.playAgain(played, this.changes[change], fork);
      const gain = Number(winner === played.seat) - Number(wasWon);
      return { change, gain, situations: fork.situations, turns };
    });
  }

  /** By index into the changes. */
  private forksIn(played: Reviewable): Map<number, Fork> {
    const { changes } = this;
    const { game } = played.judge;
    const forks = new Map<number, Fork>();
    for (const own of choicesIn(played)) {
      const due = [...changes.keys()].filter((at) => !forks.has(at) && mayApply(changes[at], game, own));
      const judged = due.some((at) => changes[at].needsJudge) ? judgedMove(played, own) : own;
      for (const at of due) {
        const move = changedMove(changes[at], game, own, judged);
        if (move !== own) forks.set(at, { turn: game.turns, move, situations: situationsIn(game) });
      }
    }
    return forks;
  }

  /** Up to the fork the game goes as it did, but the players are asked all the same, for their memory and their luck. */
  private playAgain(played: Reviewable, change: Change, fork: Fork): Game {
    const { judge, moment, seat } = played;
    const game = this.table.setUp(this.batch.seed, { ...moment, moves: [] });
    const mirror = judge.startGame(moment);
    while (!game.over && game.winner === NOBODY) {
      const { turns } = game;
      const known = turns < fork.turn ? moment.moves[turns] : turns === fork.turn ? fork.move : undefined;
      const own = known === FORFEIT ? known : this.ask(played);
      const isDue =
        known === undefined && own !== FORFEIT && game.seat === seat && mayApply(change, game, own);
      const move = isDue
        ? changedMove(change, game, own, change.needsJudge ? judgedMove(played, own) : own)
        : (known ?? own);
      game.playUnchecked(move);
      mirror.playUnchecked(move);
    }
    this.trace?.stop();
    return game;
  }

  /** A fault here may be only because a move was replaced, so it never stops the run. */
  private ask({ lineup, moment }: Reviewable): Move {
    const { batch, table, strategies, trace } = this;
    const { game } = table;
    const player = lineup[game.seat];
    if (batch.onFault === 'stop') trace?.startAsking(player);
    else this.traceGame(moment.game);
    try {
      return askPlayer(table.seatedAt(player, game.seat), game, game.view);
    } catch (thrown) {
      this.tally.trial.failure ??= { player, what: faultOf(thrown, player).what };
      this.tally.trial.forfeited++;
      table.dismiss(strategies[player], batch.lineup[player].options, game.seat);
      const unseated = table.seatAll(strategies, batch.lineup, trace);
      if (unseated) throw new Halt(unseated);
      return FORFEIT;
    }
  }

  /** If the thread is lost, this tells which game to forfeit. */
  private traceGame(number: number): void {
    const { game } = this.table;
    const { players } = game.rules;
    const deal = Math.floor(number / players);
    this.trace?.startGame(lowWord(deal), highWord(deal), number % players, 0);
    this.trace?.catchUp(game.history, game.turns);
  }
}
