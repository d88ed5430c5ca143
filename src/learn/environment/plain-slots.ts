import { moveOfAction } from '../../engine/actions.js';
import { NO_CARD } from '../../engine/cards.js';
import { Game } from '../../engine/game.js';
import { DRAW } from '../../engine/moves.js';
import { Observer } from '../../engine/observation.js';
import { highWord, type Key, keyOf, lowWord, Stream } from '../../engine/rng.js';
import { DEAL, ENDED, GOING, ILLEGAL, KEEP, SHOW } from '../../kernel/slot-layout.js';
import { dealFrom } from '../../sim/deal.js';
import { lineupOf } from '../../sim/seating.js';
import { type Ask, endOf, LEARNER, reportWords, type SlotSetup, type Slots, writeReport } from './slots.js';

class Slot {
  readonly game: Game;
  readonly observer = new Observer();
  private readonly streams: Stream[];
  key = keyOf('');
  number = 0;
  lineup: number[] = [];
  outcome = 0;
  /** Its seat, or −1. */
  private learner = -1;
  private hasLearnerActed = false;

  constructor(
    private readonly index: number,
    private readonly setup: SlotSetup,
    private readonly ask: Ask,
  ) {
    this.game = new Game(setup.rules);
    this.streams = Array.from({ length: setup.rules.players }, () => new Stream());
  }

  start(number: number): void {
    const deal = Math.floor(number / this.streams.length);
    this.number = number;
    this.lineup = lineupOf(this.streams.length, number);
    this.learner = this.setup.hasLearner ? this.lineup.indexOf(LEARNER) : -1;
    this.outcome = GOING;
    this.hasLearnerActed = false;
    dealFrom(this.game, this.streams, this.key, lowWord(deal), highWord(deal), 0);
  }

  act(action: number): void {
    const { game } = this;
    this.hasLearnerActed ||= game.seat === this.learner;
    if (!this.isDecided) {
      const move = moveOfAction(action, game.view);
      if (!game.isLegal(move)) {
        this.outcome = ILLEGAL;
        return;
      }
      game.playUnchecked(move);
    }
    this.playOpponents();
  }

  /** A game may be decided before the learner's first turn. It counts too, so the learner gets to pass in it. */
  playOpponents(): void {
    const { game, number, setup } = this;
    while (!this.isDecided) {
      const player = this.lineup[game.seat];
      if (setup.lineup[player].isOutside) return;
      const stream = this.streams[game.seat];
      game.playUnchecked(this.ask({ slot: this.index, number, player, game, view: game.view, stream }));
    }
    if (setup.hasLearner) this.turnToLearner();
    if (!setup.hasLearner || this.hasLearnerActed) this.outcome = ENDED;
  }

  private get isDecided(): boolean {
    return this.game.over || (this.learner >= 0 && this.game.placeOf(this.learner) > 0);
  }

  /** A view is that of the player to move, so a decided game is turned to the learner, with only a pass left. */
  private turnToLearner(): void {
    const { game, learner } = this;
    if (game.seat === learner && game.winner < 0) return;
    game.seat = learner;
    game.hand = game.handOf(learner);
    game.playable = game.owed = game.run = game.runDebt = 0;
    game.pass = DRAW;
    game.drawn = NO_CARD;
  }
}

/** The slots without the kernel. */
export class PlainSlots implements Slots {
  private readonly slots: Slot[];
  private readonly words: number;
  private readonly reports: Int32Array;

  constructor(setup: SlotSetup, ask: Ask) {
    this.slots = Array.from({ length: setup.slots }, (_, index) => new Slot(index, setup, ask));
    this.words = reportWords(setup.rules);
    this.reports = new Int32Array(setup.slots * this.words);
  }

  setKey(slot: number, key: Key): void {
    this.slots[slot].key = key;
  }

  setUp(slot: number, number: number, position: Game): void {
    this.slots[slot].start(number);
    this.slots[slot].game.copyFrom(position);
  }

  step(orders: Uint8Array, numbers: Float64Array, dealsAgain: boolean): Int32Array {
    let report = 0;
    for (const [at, slot] of this.slots.entries()) {
      const order = orders[at];
      if (order === KEEP) continue;
      const { game } = slot;
      if (order < SHOW && slot.outcome === GOING) slot.act(order);
      let end = endOf(slot.outcome, game);
      if (order === DEAL || (dealsAgain && slot.outcome !== GOING)) {
        slot.start(numbers[at]);
        slot.playOpponents();
      }
      if (order === DEAL) end = endOf(slot.outcome, game);
      writeReport(this.reports, report, game, slot.observer, slot.number, end, slot.lineup[game.seat]);
      report += this.words;
    }
    return this.reports.subarray(0, report);
  }

  open(slot: number): Slot {
    return this.slots[slot];
  }
}
