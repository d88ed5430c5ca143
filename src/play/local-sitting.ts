import type { Card } from '../engine/cards.js';
import { defaultsOf } from '../engine/input/settings.js';
import type { Move } from '../engine/moves.js';
import { ScriptedTalon } from '../engine/scripted-talon.js';
import { View } from '../engine/view.js';
import type { Entrant } from '../sim/batch.js';
import { type Consultation, consult } from '../sim/consult.js';
import { faultOf, questionIn, setUpFault } from '../sim/fault.js';
import { faultError, faultless } from '../sim/fault-message.js';
import { rateGame } from '../sim/review/one-game.js';
import { Table } from '../sim/table.js';
import type { Estimate, Player, Strategy } from '../strategy/contract.js';
import { askPlayer } from '../strategy/player.js';
import { type Event, PERSON } from './events.js';
import { type Explanation, explain } from './reasons.js';
import { costliestOf } from './review.js';
import { Sitting, type SittingSetup } from './sitting.js';

export interface LocalSetup extends SittingSetup {
  /** The players from 1 on, and their loaded strategies. */
  bots: Entrant[];
  strategies: Strategy[];
  /** Rates the person's moves. */
  judge: Strategy;
}

export interface Mistake extends Explanation {
  turn: number;
  top: Card;
}

const MISTAKES = 3;
const JUDGE = 'the judge';

/** A sitting whose bots and judge think on this thread. */
export class LocalSitting extends Sitting {
  private readonly judgesTable: Table;
  private readonly asking: Omit<Consultation, 'position'>;
  private seated: (Player | undefined)[] = [];
  /** The bots' own, by seat. */
  private views: View[] = [];

  constructor(protected override readonly setup: LocalSetup) {
    super(setup);
    const { rules, seed, judge } = setup;
    this.judgesTable = new Table(rules, new ScriptedTalon());
    this.asking = { lineup: [{ options: defaultsOf(judge.options ?? {}) }], rules, seed };
  }

  override deal(): Event[] {
    // Making a player stops its stream, and dealing starts it. So the bots sit down first.
    const next = this.lineupIn(1);
    this.seated = next.map((player, seat) => (player === PERSON ? undefined : this.botIn(seat, player)));
    this.views = next.map(() => new View(this.game));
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
      throw faultError(this.setup.bots[this.mover - 1].label, {
        ...faultOf(thrown, this.mover),
        question: questionIn(game),
      });
    }
    return this.play(move);
  }

  /** The person's legal moves, best first. */
  estimates(): Estimate[] {
    const asked = { ...this.asking, position: this.moment };
    return faultless(JUDGE, consult(asked, this.judgesTable, this.setup.judge)).estimates ?? [];
  }

  /** The person's worst moves in the latest game, in the order in which they were made. */
  mistakes(): Mistake[] {
    const { asking, judgesTable, moment, setup } = this;
    const rated = rateGame({ ...asking, record: this.record() }, judgesTable, setup.judge);
    const { moves, estimates } = faultless(JUDGE, rated);
    return costliestOf(moves, this.lineup.indexOf(PERSON), MISTAKES)
      .sort((a, b) => a.turn - b.turn)
      .map(({ turn }) => {
        const { top, view } = judgesTable.setUp(asking.seed, {
          ...moment,
          moves: moment.moves.slice(0, turn - 1),
        });
        return { turn, top, ...explain(view, estimates[turn - 1], moment.moves[turn - 1]) };
      });
  }

  private botIn(seat: number, player: number): Player {
    const { options, label } = this.setup.bots[player - 1];
    try {
      return this.table.player(this.setup.strategies[player - 1], options, seat);
    } catch (thrown) {
      throw faultError(label, setUpFault(thrown, player));
    }
  }
}
