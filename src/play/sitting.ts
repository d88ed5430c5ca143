import type { Game } from '../engine/game.js';
import type { Move } from '../engine/moves.js';
import type { Rules } from '../engine/rules.js';
import { ScriptedTalon } from '../engine/scripted-talon.js';
import type { View } from '../engine/view.js';
import type { GameRecord } from '../formats/log.js';
import type { SeriesFormat } from '../formats/parts.js';
import type { Moment } from '../sim/fault.js';
import { movesOf, transcribe } from '../sim/record.js';
import { Series } from '../sim/series.js';
import { Table } from '../sim/table.js';
import { dealtIn, type Event, gameOver, PERSON, playMove } from './events.js';

/** A recorded game that a sitting starts with, in place of a new deal. */
export interface Opening extends Required<Pick<Moment, 'handSizes' | 'cards'>> {
  /** The person's. */
  seat: number;
}

/** The game of the seed that a sitting starts with, from 0, and by seat its hands if a series had changed those. */
export interface FirstGame {
  game: number;
  handSizes?: number[];
}

export interface SittingSetup {
  rules: Rules;
  seed: string;
  series?: SeriesFormat;
  opening?: Opening;
  first?: FirstGame;
}

/** A person's games against bots, as state. Each step returns its events, and says nothing in any language. */
export class Sitting {
  protected readonly table: Table;
  private readonly series: Series | undefined;
  private readonly first: number;
  private number: number;
  private dealt: Moment = { game: 0, round: 0, moves: [] };

  constructor(protected readonly setup: SittingSetup) {
    const { rules, series, opening, first } = setup;
    this.table = new Table(rules, new ScriptedTalon());
    this.series = series && new Series(series, rules);
    this.first = opening ? (rules.players - opening.seat) % rules.players : (first?.game ?? 0);
    this.number = this.first - 1;
  }

  /** With every card in sight. */
  get game(): Game {
    return this.table.game;
  }

  /** Seat by seat, who plays there. The first seat moves on by one each game. */
  get lineup(): number[] {
    return this.lineupIn(0);
  }

  /** The player whose turn it is. */
  get mover(): number {
    return this.lineup[this.game.seat];
  }

  get isGameOver(): boolean {
    return this.game.over;
  }

  /** Whether a series has begun and needs another game. */
  get isInSeries(): boolean {
    return this.series !== undefined && !this.series.over;
  }

  /** What the person sees, while it is their turn. */
  get view(): View | undefined {
    return !this.game.over && this.mover === PERSON ? this.game.view : undefined;
  }

  /** The turn, so that it can be set up elsewhere. */
  get moment(): Moment {
    return { ...this.dealt, moves: movesOf(this.game) };
  }

  /** Starts the next game, and after a series that is over, a new series. */
  deal(): Event[] {
    const { seed, opening, first } = this.setup;
    this.number++;
    if (this.series?.over) this.series.restart();
    const { lineup } = this;
    const given: Partial<Opening> = (this.number === this.first && (opening ?? first)) || {};
    const { handSizes = this.series?.handSizes(lineup).slice(), cards } = given;
    this.dealt = { game: this.number * lineup.length, round: 0, handSizes, cards, moves: [] };
    return [dealtIn(this.table.setUp(seed, this.dealt), lineup[0])];
  }

  /** Makes a move for whoever's turn it is. */
  play(move: Move): Event[] {
    const { series, lineup, game } = this;
    if (!game.isLegal(move)) throw new Error('that move is not legal');
    const events = playMove(game, move, this.mover);
    if (!game.over) return events;
    events.push(gameOver(game, lineup));
    if (!series) return events;
    series.score(game, lineup);
    const { limit, scoring } = series.format;
    const scores = limit === undefined ? series.cards : series.points;
    if (series.isDoubled) events.push({ type: 'counts-twice' });
    events.push({ type: 'series-scored', games: series.round, scores: [...scores], limit, scoring });
    const players = [...lineup.keys()];
    const lead = scoring === 'winner' ? Math.max(...scores) : Math.min(...scores);
    const ahead = players.filter((player) => scores[player] === lead);
    const winners = players.filter((player) => series.isWonBy(player));
    if (series.over)
      events.push({ type: 'series-over', winners, leaders: ahead.length < players.length ? ahead : [] });
    return events;
  }

  /** The latest game as a line of a log, as far as it has gone. */
  record(): GameRecord {
    const dealt = new Table(this.setup.rules, new ScriptedTalon()).setUp(this.setup.seed, this.dealt);
    return transcribe(dealt, movesOf(this.game), { game: this.number - this.first, lineup: this.lineup });
  }

  /** The lineup so many games from now. */
  protected lineupIn(games: number): number[] {
    const { players } = this.setup.rules;
    return Array.from({ length: players }, (_, seat) => (seat + this.number + games) % players);
  }
}
