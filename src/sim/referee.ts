import type { Game } from '../engine/game.js';
import { FORFEIT } from '../engine/moves.js';
import { highWord, type Key, keyOf, lowWord } from '../engine/rng.js';
import type { Strategy } from '../strategy/contract.js';
import { FaultError, StartError } from '../strategy/player.js';
import type { Batch, Outcome } from './batch.js';
import { type Fault, type Forfeit, faultOf, type Moment } from './fault.js';
import { Meter } from './meter.js';
import type { MoveClock } from './move-clock.js';
import { movesOf, transcribe } from './record.js';
import { Scorer } from './scorer.js';
import { gameNumber, seatings } from './seating.js';
import { Series } from './series.js';
import { Table } from './table.js';
import type { Trace } from './trace.js';

/** A whole game. `lineup` is, seat by seat, the index of the player. */
export interface PlayedGame {
  moment: Moment;
  lineup: Uint8Array | number[];
}

/** Sees the games of each deal before they count. A fault ends the batch without that deal. */
export type DealWatcher = (games: PlayedGame[]) => Fault | undefined;

/** Plays one batch into a tally, and deals with faults. `strategies` are those of its lineup, loaded. */
export class Referee {
  private readonly game: Game;
  private readonly key: Key;
  private readonly scorer: Scorer;
  private readonly meter: Meter | undefined;
  private readonly series: Series | undefined;
  /** Games are played again on a table of their own to be logged, which keeps that work out of the loop. */
  private readonly logTable: Table | undefined;
  private readonly unwatched: PlayedGame[] = [];
  private log = '';
  private fault: Fault | undefined;
  private clock: MoveClock | undefined;
  // The game in play.
  private dealLow = 0;
  private dealHigh = 0;
  private rotation = 0;

  constructor(
    private readonly batch: Batch,
    private readonly table: Table,
    private readonly strategies: Strategy[],
    private readonly trace?: Trace,
    private readonly watcher?: DealWatcher,
  ) {
    this.game = table.game;
    this.key = keyOf(batch.seed);
    this.scorer = new Scorer(strategies.length, batch.series?.maxGames ?? batch.rules.maxTurns);
    this.meter = batch.measure ? new Meter() : undefined;
    this.series = batch.series && new Series(batch.series, batch.rules);
    this.logTable = batch.log ? new Table(batch.rules) : undefined;
  }

  play(clock?: MoveClock): Outcome {
    this.clock = clock;
    const started = performance.now();
    const { from, to } = this.batch;
    const orders = seatings(this.strategies.length);
    this.seatPlayers();
    for (let deal = from, order = from % orders.length; deal < to && this.fault === undefined; deal++) {
      this.dealLow = lowWord(deal);
      this.dealHigh = highWord(deal);
      this.playDeal(orders[order]);
      if (++order === orders.length) order = 0;
    }
    return {
      tally: this.scorer.total(),
      log: this.log,
      fault: this.fault,
      milliseconds: performance.now() - started,
    };
  }

  private seatPlayers(): void {
    this.fault = this.table.seatAll(this.strategies, this.batch.lineup, this.trace);
  }

  private playDeal(rotations: Uint8Array[]): void {
    const { game, scorer, series, log } = this;
    for (let rotation = 0; rotation < rotations.length; rotation++) {
      if (this.batch.rotation !== undefined && this.batch.rotation !== rotation) continue;
      this.rotation = rotation;
      const lineup = rotations[rotation];
      if (series === undefined) this.playGame(lineup, 0, undefined);
      else this.playSeries(series, rotations);
      if (this.fault !== undefined) {
        // The log, like the tally, holds whole deals.
        if (this.batch.rotation === undefined) this.log = log;
        return;
      }
      if (series !== undefined) continue;
      scorer.addLength(game.turns);
      if (game.winner >= 0) {
        scorer.addWin(lineup[game.winner]);
        scorer.addSeatWin(game.winner);
      }
      if (game.rules.finish === 'places') scorer.addPlaces(game, lineup);
      if (this.meter !== undefined) scorer.addMeasures(this.meter.choices, this.meter.isComeback(game));
    }
    if (this.watcher !== undefined) this.fault = this.watcher(this.unwatched.splice(0));
    if (this.fault === undefined) scorer.endDeal();
    else this.log = log;
  }

  private playSeries(series: Series, rotations: Uint8Array[]): void {
    for (series.restart(); !series.over && this.fault === undefined; ) {
      const lineup = rotations[(this.rotation + series.round) % rotations.length];
      this.playGame(lineup, series.round, series.handSizes(lineup));
      series.score(this.game, lineup);
    }
    this.scorer.addLength(series.round);
    if (series.decided >= 0) this.scorer.addSeatWin(rotations[this.rotation].indexOf(series.decided));
    for (let player = 0; player < rotations.length; player++)
      if (series.isWonBy(player)) this.scorer.addWin(player);
  }

  private playGame(lineup: Uint8Array, round: number, handSizes: readonly number[] | undefined): void {
    const game = this.game;
    let isReseatingDue = false;
    this.table.deal(this.key, this.dealLow, this.dealHigh, round, handSizes);
    this.trace?.startGame(this.dealLow, this.dealHigh, this.rotation, round, handSizes);
    this.meter?.start();
    while (game.over === false) {
      try {
        const forfeit = this.batch.forfeits && this.forfeitDue(round, lineup[game.seat]);
        if (forfeit !== undefined) throw new FaultError(forfeit.kind, 'failed on an earlier try');
        const endTurn = this.batch.forfeits === undefined ? game.rules.maxTurns : game.turns + 1;
        this.table.playTurns(lineup, endTurn, this.trace, this.meter, this.clock);
      } catch (thrown) {
        const player = lineup[game.seat];
        const fault = faultOf(thrown, player);
        if (thrown instanceof StartError && this.batch.onFault === 'forfeit') {
          this.fault = { ...fault, isInSetUp: true };
          return;
        }
        if (this.batch.onFault === 'stop') {
          this.fault = { ...fault, moment: this.moment(round, handSizes) };
          return;
        }
        isReseatingDue = true;
        this.table.dismiss(this.strategies[player], this.batch.lineup[player].options, game.seat);
        this.scorer.addFault(player, fault.kind, this.gameNumber);
        this.trace?.record(game.turns, FORFEIT);
        game.playUnchecked(FORFEIT);
      }
    }
    // No strategy is to blame for the time until the next game.
    this.trace?.stop();
    if (this.logTable !== undefined) this.logGame(this.logTable, lineup, this.moment(round, handSizes));
    if (this.watcher !== undefined) this.unwatched.push({ moment: this.moment(round, handSizes), lineup });
    if (isReseatingDue) this.seatPlayers();
  }

  private get gameNumber(): number {
    return gameNumber(this.dealLow, this.dealHigh, this.strategies.length, this.rotation);
  }

  private moment(round: number, handSizes: readonly number[] | undefined): Moment {
    return { game: this.gameNumber, round, handSizes, moves: movesOf(this.game) };
  }

  private forfeitDue(round: number, player: number): Forfeit | undefined {
    return this.batch.forfeits?.find(
      (known) =>
        known.game === this.gameNumber &&
        known.round === round &&
        known.player === player &&
        known.turn <= this.game.turns,
    );
  }

  private logGame(table: Table, lineup: Uint8Array, moment: Moment): void {
    table.deal(this.key, this.dealLow, this.dealHigh, moment.round, moment.handSizes);
    const heading = { game: moment.game, round: this.series && moment.round, lineup: Array.from(lineup) };
    this.log += `${JSON.stringify(transcribe(table.game, moment.moves, heading))}\n`;
  }
}
