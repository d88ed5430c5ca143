import type { Game } from '../engine/game.js';
import type { Move } from '../engine/moves.js';
import { positionText } from '../engine/position-text.js';
import type { Rules } from '../engine/rules.js';
import type { View } from '../engine/view.js';
import { RunError } from '../files/errors.js';
import { setUpError } from '../run/fault-message.js';
import type { InProcess } from '../run/in-process.js';
import type { Entrant } from '../sim/batch.js';
import { illegalMove, type Moment, misdeedOf } from '../sim/fault.js';
import { type GameRecord, movesOf, transcribe } from '../sim/record.js';
import { type Contender, Table } from '../sim/table.js';
import type { Estimate } from '../strategy/contract.js';
import type { Round } from './round.js';

export interface Guest {
  entrant: Entrant;
  contender: Contender;
}

/** The bots and the adviser, on this thread. The person is player 0, and the first seat moves on by one each game. */
export class Company {
  private readonly table: Table;
  /** A table of its own, so that asking for hints changes no bot's luck. */
  private readonly adviserTable: Table;
  private readonly seed: string;
  private readonly bots: Guest[];
  private readonly adviser: Guest;
  private readonly local: InProcess;
  private dealt: Moment = { game: 0, round: 0, moves: [] };

  constructor(rules: Rules, seed: string, bots: Guest[], adviser: Guest, local: InProcess) {
    this.table = new Table(rules);
    this.adviserTable = new Table(rules);
    this.seed = seed;
    this.bots = bots;
    this.adviser = adviser;
    this.local = local;
  }

  lineup(number: number): number[] {
    const players = this.bots.length + 1;
    return Array.from({ length: players }, (_, seat) => (seat + number) % players);
  }

  /** `names` are in player order. */
  deal(number: number, names: string[], handSizes?: readonly number[]): Round {
    const lineup = this.lineup(number);
    const guests = lineup.map((player) => (player === 0 ? this.adviser : this.bots[player - 1]));
    const players = guests.map((guest, seat) =>
      this.attempt(guest, undefined, () =>
        (lineup[seat] === 0 ? this.adviserTable : this.table).player(guest.contender, seat),
      ),
    );
    this.dealt = { game: number * lineup.length, round: 0, handSizes: handSizes?.slice(), moves: [] };
    this.adviserTable.setUp(this.seed, this.dealt);
    const game = this.table.setUp(this.seed, this.dealt);
    const botMove = (): Move =>
      this.attempt(guests[game.seat], game, () => {
        const move = players[game.seat].choose(game.view);
        if (!game.isLegal(move)) throw illegalMove(move);
        return move;
      });
    const estimate = (view: View): Estimate[] =>
      (players[view.seat].analyse?.(view) ?? []).toSorted((a, b) => b.chance - a.chance);
    return {
      game,
      personSeat: lineup.indexOf(0),
      names: lineup.map((player) => names[player]),
      botMove,
      estimate,
    };
  }

  /** The latest game, as far as it has gone. */
  record(number: number): GameRecord {
    const game = new Table(this.table.game.rules).setUp(this.seed, this.dealt);
    return transcribe(game, movesOf(this.table.game), { game: number, lineup: this.lineup(number) });
  }

  private attempt<T>({ entrant }: Guest, game: Game | undefined, work: () => T): T {
    try {
      return this.local.quietly(work);
    } catch (thrown) {
      const misdeed = misdeedOf(thrown);
      if (!game) throw setUpError(entrant.label, { ...misdeed, player: 0 });
      const lines = [
        `strategy ${entrant.label} ${misdeed.deed}`,
        misdeed.stackLine,
        `Position: ${positionText(game)}`,
      ];
      throw new RunError(lines.filter(Boolean).join('\n  '));
    }
  }
}
