import type { Move } from '../engine/moves.js';
import { createRng } from '../engine/rng.js';
import type { Rules } from '../engine/rules.js';
import { View } from '../engine/view.js';
import type { GameRecord } from '../formats/log.js';
import type { SeriesFormat } from '../formats/parts.js';
import type { Entrant } from '../sim/batch.js';
import { faultOf, type Moment, questionIn, setUpFault } from '../sim/fault.js';
import { faultError } from '../sim/fault-message.js';
import { movesOf, transcribe } from '../sim/record.js';
import { Series } from '../sim/series.js';
import { Table } from '../sim/table.js';
import type { Estimate, Player, Strategy } from '../strategy/contract.js';
import { askPlayer, createPlayer } from '../strategy/player.js';
import { type Event, gameOver, PERSON, playMove } from './events.js';
import { type Decision, type Mistake, mistakesIn } from './review.js';

export interface SittingSetup {
  rules: Rules;
  seed: string;
  series?: SeriesFormat;
  /** The players from 1 on, and their loaded strategies. */
  bots: Entrant[];
  strategies: Strategy[];
  /** Rates the person's moves. */
  adviser: Strategy;
}

/** A person's games against bots, as state. Each step returns its events, and says nothing in any language. */
export class Sitting {
  private readonly table: Table;
  private readonly series: Series | undefined;
  private readonly adviser: Player;
  private number = -1;
  private dealt: Moment = { game: 0, round: 0, moves: [] };
  private seated: (Player | undefined)[] = [];
  /** The bots' own, by seat. */
  private views: View[] = [];
  private decisions: Decision[] = [];

  constructor(private readonly setup: SittingSetup) {
    const { rules, seed, series, adviser } = setup;
    this.table = new Table(rules);
    this.series = series && new Series(series, rules);
    // A stream of its own, so that asking for hints changes no bot's luck.
    this.adviser = createPlayer(adviser, { rules, rng: createRng(`${seed}\nadviser`) });
  }

  /** Seat by seat, who plays there. The first seat moves on by one each game. */
  get lineup(): number[] {
    const { players } = this.setup.rules;
    return Array.from({ length: players }, (_, seat) => (seat + this.number) % players);
  }

  get isGameOver(): boolean {
    return this.table.game.over;
  }

  /** Whether a series has begun and needs another game. */
  get isInSeries(): boolean {
    return this.series !== undefined && !this.series.over;
  }

  /** What the person sees, while it is their turn. */
  get view(): View | undefined {
    const { game } = this.table;
    return !game.over && this.mover === PERSON ? game.view : undefined;
  }

  /** Starts the next game, and after a series that is over, a new series. */
  deal(): Event[] {
    this.number++;
    this.decisions = [];
    if (this.series?.over) this.series.restart();
    const { lineup } = this;
    this.seated = lineup.map((player, seat) => (player === PERSON ? undefined : this.botIn(seat, player)));
    this.views = lineup.map(() => new View(this.table.game));
    this.dealt = {
      game: this.number * lineup.length,
      round: 0,
      handSizes: this.series?.handSizes(lineup).slice(),
      moves: [],
    };
    return [{ type: 'dealt', starter: lineup[0], top: this.table.setUp(this.setup.seed, this.dealt).top }];
  }

  /** Lets the bot whose turn it is move. */
  playBot(): Event[] {
    const { game } = this.table;
    const bot = this.seated[game.seat];
    if (!bot) throw new Error('it is not the turn of a bot');
    let move: Move;
    try {
      move = askPlayer(bot, game, this.views[game.seat]);
    } catch (thrown) {
      throw faultError(this.setup.bots[this.mover - 1].label, {
        ...faultOf(thrown, this.mover),
        question: questionIn(game),
      });
    }
    return this.advance(move);
  }

  /** Makes the person's move, which `refusalOf` must have let through. */
  play(move: Move): Event[] {
    const { game } = this.table;
    if (!this.view || !game.isLegal(move)) throw new Error('the person cannot make that move');
    this.decisions.push({ turn: game.turns + 1, top: game.top, move, estimates: this.estimates() });
    return this.advance(move);
  }

  /** The person's legal moves, best first. */
  estimates(): Estimate[] {
    const { view } = this;
    return ((view && this.adviser.analyse?.(view)) ?? []).toSorted((a, b) => b.chance - a.chance);
  }

  /** Those of the latest game. */
  mistakes(): Mistake[] {
    return mistakesIn(this.decisions);
  }

  /** The latest game as a line of a log, as far as it has gone. */
  record(): GameRecord {
    const dealt = new Table(this.setup.rules).setUp(this.setup.seed, this.dealt);
    return transcribe(dealt, movesOf(this.table.game), { game: this.number, lineup: this.lineup });
  }

  private get mover(): number {
    return this.lineup[this.table.game.seat];
  }

  private botIn(seat: number, player: number): Player {
    const { options, label } = this.setup.bots[player - 1];
    try {
      return this.table.player(this.setup.strategies[player - 1], options, seat);
    } catch (thrown) {
      throw faultError(label, setUpFault(thrown, player));
    }
  }

  private advance(move: Move): Event[] {
    const { series, lineup } = this;
    const { game } = this.table;
    const events = playMove(game, move, this.mover);
    if (!game.over) return events;
    events.push(gameOver(game, lineup));
    if (!series) return events;
    series.score(game, lineup);
    const { limit } = series.format;
    events.push(
      limit === undefined
        ? { type: 'series-scored', games: series.round, cards: [...series.cards] }
        : { type: 'points-scored', games: series.round, points: [...series.points], limit },
    );
    if (series.over)
      events.push({
        type: 'series-over',
        winners: [...lineup.keys()].filter((player) => series.isWonBy(player)),
      });
    return events;
  }
}
