import type { Move } from '../engine/moves.js';
import { createRng } from '../engine/rng.js';
import { View } from '../engine/view.js';
import type { Entrant } from '../sim/batch.js';
import { faultOf, questionIn, setUpFault } from '../sim/fault.js';
import { faultError } from '../sim/fault-message.js';
import type { Estimate, Player, Strategy } from '../strategy/contract.js';
import { askPlayer, createPlayer } from '../strategy/player.js';
import { type Event, PERSON } from './events.js';
import { type Decision, type Mistake, mistakesIn } from './review.js';
import { Sitting, type SittingSetup } from './sitting.js';

export interface LocalSetup extends SittingSetup {
  /** The players from 1 on, and their loaded strategies. */
  bots: Entrant[];
  strategies: Strategy[];
  /** Rates the person's moves. */
  adviser: Strategy;
}

/** A sitting whose bots and adviser think on this thread. */
export class LocalSitting extends Sitting {
  private readonly bots: Entrant[];
  private readonly strategies: Strategy[];
  private readonly adviser: Player;
  private seated: (Player | undefined)[] = [];
  /** The bots' own, by seat. */
  private views: View[] = [];
  private decisions: Decision[] = [];

  constructor({ bots, strategies, adviser, ...setup }: LocalSetup) {
    super(setup);
    this.bots = bots;
    this.strategies = strategies;
    // A stream of its own, so that asking for hints changes no bot's luck.
    this.adviser = createPlayer(adviser, { rules: setup.rules, rng: createRng(`${setup.seed}\nadviser`) });
  }

  override deal(): Event[] {
    // Making a player stops its stream, and dealing starts it. So the bots sit down first.
    const next = this.lineupIn(1);
    this.seated = next.map((player, seat) => (player === PERSON ? undefined : this.botIn(seat, player)));
    this.views = next.map(() => new View(this.game));
    this.decisions = [];
    return super.deal();
  }

  /** Lets the bot whose turn it is move. */
  playBot(): Event[] {
    const { game } = this;
    const bot = this.seated[game.seat];
    if (!bot) throw new Error('it is not the turn of a bot');
    let move: Move;
    try {
      move = askPlayer(bot, game, this.views[game.seat]);
    } catch (thrown) {
      throw faultError(this.bots[this.mover - 1].label, {
        ...faultOf(thrown, this.mover),
        question: questionIn(game),
      });
    }
    return super.play(move);
  }

  /** Makes the person's move, which `refusalOf` must have let through. */
  override play(move: Move): Event[] {
    const { game } = this;
    if (!this.view || !game.isLegal(move)) throw new Error('the person cannot make that move');
    this.decisions.push({ turn: game.turns + 1, top: game.top, move, estimates: this.estimates() });
    return super.play(move);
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

  private botIn(seat: number, player: number): Player {
    const { options, label } = this.bots[player - 1];
    try {
      return this.table.player(this.strategies[player - 1], options, seat);
    } catch (thrown) {
      throw faultError(label, setUpFault(thrown, player));
    }
  }
}
