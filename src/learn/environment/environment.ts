// Many games at once, in each of which a program outside makes the moves of one player.
import { moveOfAction, PASS_ACTION, writeMask } from '../../engine/actions.js';
import { changingWords, writePositionBits } from '../../engine/observation-bits.js';
import type { Rules } from '../../engine/rules.js';
import type { Entrant } from '../../sim/batch.js';
import { type Fault, faultOf, type Moment, questionIn, setUpFault } from '../../sim/fault.js';
import { movesOf } from '../../sim/record.js';
import type { Trace } from '../../sim/trace.js';
import type { Strategy } from '../../strategy/contract.js';
import { Opponents } from './opponents.js';
import { GOING, ILLEGAL, Slots } from './slots.js';

/** In place of an action: start the next episode. Any other byte leaves the slot as it is. */
export const RESET = 254;

// A slot's report, in words. The first has a byte each for the outcome, the learner's seat and its place.
const STATUS = 0;
const MASK = 1;
/** A 64-bit integer. */
const GAME_NUMBER = 3;
const BITS = 5;

/** The lists are by slot. */
export interface Orders {
  /** A seed starts the slot's episodes afresh. */
  seeds?: (string | null)[];
  actions?: Uint8Array;
  /** Asks for the games so far. */
  isShown?: boolean;
}

export interface EnvironmentRequest extends Orders {
  /** The opponents. */
  lineup: Entrant[];
  rules: Rules;
  slots: number;
}

/** A slot's game, for showing. */
export interface Episode {
  seed: string;
  moment: Moment;
  outcome: number;
}

export interface EnvironmentReply {
  /** If there were actions. */
  reports?: Int32Array;
  episodes?: Episode[];
}

export class Environment {
  private readonly slots: Slots;
  private readonly count: number;
  private readonly opponents: Opponents;
  private readonly reportWords: number;
  private readonly reports: Int32Array;
  private isSeated = false;

  constructor({ rules, lineup, slots }: EnvironmentRequest, strategies: Strategy[]) {
    this.slots = new Slots(rules, slots);
    this.count = slots;
    this.opponents = new Opponents(rules, lineup, strategies);
    this.reportWords = BITS + changingWords(rules.players);
    this.reports = new Int32Array(slots * this.reportWords);
  }

  /** The reports are valid until the next call. */
  perform({ seeds, actions, isShown }: Orders, trace?: Trace): EnvironmentReply | { fault: Fault } {
    const { opponents } = this;
    opponents.trace = trace;
    try {
      if (!this.isSeated) opponents.seat(this.count);
      this.isSeated = true;
      if (seeds) this.setSeeds(seeds);
      if (actions) this.stepAll(actions);
    } catch (thrown) {
      return { fault: this.isSeated ? this.faultInPlay(thrown) : setUpFault(thrown, opponents.latest) };
    }
    return { reports: actions && this.reports, episodes: isShown ? this.episodes() : undefined };
  }

  close(): void {
    this.opponents.close();
  }

  private faultInPlay(thrown: unknown): Fault {
    const { seed, gameNumber, game } = this.slots;
    const where = `seed ${seed}, game ${gameNumber}, turn ${game.turns + 1}, seat ${game.seat}`;
    return { ...faultOf(thrown, this.opponents.latest), question: questionIn(game), where };
  }

  private episodes(): Episode[] {
    return Array.from({ length: this.count }, (_, slot) => {
      this.slots.open(slot);
      const { seed, gameNumber, game, outcome } = this.slots;
      return { seed, moment: { game: gameNumber, round: 0, moves: movesOf(game) }, outcome };
    });
  }

  private setSeeds(seeds: (string | null)[]): void {
    for (const [slot, seed] of seeds.entries()) {
      if (seed === null) continue;
      this.slots.open(slot);
      this.slots.setSeed(seed);
      this.slots.save();
    }
  }

  private stepAll(actions: Uint8Array): void {
    const { slots } = this;
    for (let slot = 0; slot < this.count; slot++) {
      const action = actions[slot];
      if (action > PASS_ACTION && action !== RESET) continue;
      slots.open(slot);
      if (action === RESET) this.reset();
      else if (slots.outcome === GOING) this.step(action);
      else continue;
      this.report(slot * this.reportWords);
      slots.save();
    }
  }

  /** A game may be decided before the learner's first turn. It counts too, so the learner gets to pass in it. */
  private reset(): void {
    this.slots.dealNext();
    this.opponents.noteNewGame(this.slots.slot);
    this.playOpponents();
  }

  private step(action: number): void {
    const { slots } = this;
    const { game } = slots;
    if (!slots.isDecided) {
      const move = moveOfAction(action, game.view);
      if (!game.isLegal(move)) {
        slots.outcome = ILLEGAL;
        return;
      }
      game.playUnchecked(move);
      if (this.playOpponents()) return;
    }
    slots.end();
  }

  /** Whether the learner has a move to make. */
  private playOpponents(): boolean {
    const { slots } = this;
    const { game } = slots;
    while (!slots.isDecided) {
      if (game.seat === slots.seat) return true;
      game.playUnchecked(this.opponents.choose(slots));
    }
    slots.turnToLearner();
    return false;
  }

  private report(start: number): void {
    const { reports } = this;
    const { game, seat, gameNumber, outcome, observer } = this.slots;
    reports[start + STATUS] = outcome | (seat << 8) | (game.placeOf(seat) << 16);
    writeMask(game.view, reports, start + MASK);
    reports[start + GAME_NUMBER] = gameNumber;
    reports[start + GAME_NUMBER + 1] = gameNumber * 2 ** -32;
    writePositionBits(observer.observe(game.view), game.rules.players, reports, start + BITS);
  }
}
