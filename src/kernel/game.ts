import { GameState } from '../engine/game-state.js';
import { MAX_PLAYERS, type Rules } from '../engine/rules.js';
import { View } from '../engine/view.js';
import * as layout from './layout.js';

/** A kernel's game, as the engine and a view can read it. Its lists are the kernel's own memory. */
export class KernelGame extends GameState {
  readonly view: View;
  private readonly fields: Int32Array;

  constructor(rules: Rules, buffer: ArrayBuffer) {
    super(rules, {
      hands: new Int32Array(buffer, layout.HANDS, MAX_PLAYERS),
      places: new Int32Array(buffer, layout.PLACES, MAX_PLAYERS),
      packs: new Int32Array(buffer, layout.PACKS, 33),
      pile: new Uint8Array(buffer, layout.PILE, 32),
      talon: new Uint8Array(buffer, layout.TALON, 32),
      history: new Uint16Array(buffer, layout.HISTORY, rules.maxTurns),
    });
    this.fields = new Int32Array(buffer, layout.FIELDS, layout.FIELD_COUNT);
    this.over = false;
    this.seatsLeft = rules.players;
    this.view = new View(this);
  }

  /** Takes in the kernel's fields, as `State` in assembly/state.ts lists them. */
  update(): void {
    const { fields, talon } = this;
    this.seat = fields[0];
    this.hand = fields[1];
    this.playable = fields[2];
    this.pass = fields[3];
    this.owed = fields[4];
    this.drawn = fields[5];
    this.direction = fields[6];
    this.turns = fields[7];
    this.lastPlay = fields[8];
    this.pileSize = fields[9];
    this.pileSet = fields[10];
    talon.size = fields[11];
    talon.flipped = talon.ordered = fields[12] !== 0;
    talon.packCount = fields[13];
    // The rest change only when a player runs out of cards.
    if ((fields[14] | this.idleSeats) === 0) return;
    this.idleSeats = fields[14];
    this.goneSeats = fields[15];
    this.finishers = fields[16];
    this.seatsLeft = fields[17];
    this.winner = fields[18];
  }

  /** The other way, after this has become a copy of a game that is not over. */
  store(): void {
    const { fields, talon } = this;
    fields[0] = this.seat;
    fields[1] = this.hand;
    fields[2] = this.playable;
    fields[3] = this.pass;
    fields[4] = this.owed;
    fields[5] = this.drawn;
    fields[6] = this.direction;
    fields[7] = this.turns;
    fields[8] = this.lastPlay;
    fields[9] = this.pileSize;
    fields[10] = this.pileSet;
    fields[11] = talon.size;
    fields[12] = Number(talon.flipped);
    fields[13] = talon.packCount;
    fields[14] = this.idleSeats;
    fields[15] = this.goneSeats;
    fields[16] = this.finishers;
    fields[17] = this.seatsLeft;
    fields[18] = this.winner;
    fields[19] = 0;
  }
}
