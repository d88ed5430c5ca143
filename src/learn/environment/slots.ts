import { DECK_SIZE, NO_CARD } from '../../engine/cards.js';
import { Clues } from '../../engine/clues.js';
import { Game } from '../../engine/game.js';
import { DRAW } from '../../engine/moves.js';
import { Observer } from '../../engine/observation.js';
import { OTHER_WORDS } from '../../engine/observation-layout.js';
import { highWord, type Key, keyOf, loadStream, lowWord, Stream, saveStream } from '../../engine/rng.js';
import type { Rules } from '../../engine/rules.js';
import { Tape } from '../../engine/tape.js';
import { gamesIn } from '../../kernel/game.js';
import * as layout from '../../kernel/layout.js';
import { dealFrom } from '../../sim/deal.js';
import { seatings } from '../../sim/seating.js';
import { Histories } from './histories.js';

/** The learner's index in the lineup. */
export const LEARNER = 0;

// How an episode stands.
const UNDEALT = 0;
export const GOING = 1;
export const WON = 2;
export const LOST = 3;
export const UNFINISHED = 4;
export const ILLEGAL = 5;

// Thousands of games as objects would not stay in the processor's cache. So there is one game, which lies in memory as
// the kernel's does, followed by its key and clues. A slot's record is a copy of those words, and then a tape.
const OPEN = layout.GAME / 4;
const KEY = layout.PACKS / 4 + DECK_SIZE + 1;
const CLUES = KEY + 4;
const RECORDS = layout.HAND_SIZES / 4;
/** The slot's own numbers, those of the clues, and a stream for the talon and each seat. */
const tapeWords = (players: number): number => 3 + 5 + 4 * (1 + players);

/**
 * In each slot, a learner plays one episode after another. Each is a game of the match with the slot's seed, but no two
 * are of one deal, because a learner that remembers would then know hidden cards.
 *
 * The fields are those of the slot that was opened last.
 */
export class Slots {
  readonly game: Game;
  readonly observer: Observer;
  /** By seat. */
  readonly streams: Stream[];
  readonly key: Key;
  slot = 0;
  outcome = UNDEALT;
  /** Those that the seed has dealt. */
  private episodes = 0;
  /** The order of the players, and its rotation. It takes the learner through every seat in turn. */
  private seating = 0;
  private savedTurns = 0;
  /** Seat by seat, the index into the lineup. */
  lineup: Uint8Array;
  /** The learner's. */
  seat = 0;

  private readonly players: number;
  private readonly seatings: Uint8Array[];
  private readonly seeds: string[];
  private readonly memory: Int32Array;
  private readonly copiedWords: number;
  private readonly recordWords: number;
  private readonly clues: Clues;
  private readonly tape: Tape;
  private readonly histories: Histories;

  constructor(rules: Rules, count: number) {
    this.players = rules.players;
    const end = CLUES + rules.players * OTHER_WORDS;
    this.copiedWords = end - OPEN;
    this.recordWords = this.copiedWords + tapeWords(rules.players);
    const memory = new Int32Array(RECORDS + count * this.recordWords);
    this.memory = memory;
    this.game = gamesIn(memory.buffer, Game)(rules);
    this.key = memory.subarray(KEY, CLUES);
    this.clues = new Clues(memory.subarray(CLUES, end));
    this.observer = new Observer(this.clues);
    this.tape = new Tape(memory);
    this.streams = Array.from({ length: rules.players }, () => new Stream());
    this.seatings = seatings(rules.players).flat();
    this.lineup = this.seatings[0];
    this.seeds = Array(count).fill('');
    this.histories = new Histories(count);
  }

  get seed(): string {
    return this.seeds[this.slot];
  }

  get gameNumber(): number {
    return (this.episodes - 1) * this.seatings.length + this.seating;
  }

  get deal(): number {
    return Math.floor(this.gameNumber / this.players);
  }

  /** Whether nothing that the learner could do would matter any more. */
  get isDecided(): boolean {
    return this.game.over === true || this.game.placeOf(this.seat) > 0;
  }

  open(slot: number): void {
    const { tape, game, streams } = this;
    const record = RECORDS + slot * this.recordWords;
    this.slot = slot;
    tape.at = record + this.copiedWords;
    this.memory.copyWithin(OPEN, record, tape.at);
    this.episodes = tape.next();
    this.sit(tape.next());
    this.outcome = tape.next();
    this.clues.loadFrom(tape);
    loadStream(game.talon.rng, tape);
    for (let seat = 0; seat < streams.length; seat++) loadStream(streams[seat], tape);
    game.talon.ordered = game.talon.flipped;
    // To a built-in, this is another game than the one before.
    game.serial = (game.serial + 1) | 0;
    this.observer.goOnWith(game.view);
    this.histories.load(slot, game);
    this.savedTurns = game.turns;
  }

  /** A game that has just been dealt must have been observed, which clears the clues. */
  save(): void {
    const { tape, game, streams } = this;
    const record = RECORDS + this.slot * this.recordWords;
    this.memory.copyWithin(record, OPEN, OPEN + this.copiedWords);
    tape.at = record + this.copiedWords;
    tape.put(this.episodes);
    tape.put(this.seating);
    tape.put(this.outcome);
    this.clues.saveTo(tape);
    saveStream(game.talon.rng, tape);
    for (let seat = 0; seat < streams.length; seat++) saveStream(streams[seat], tape);
    this.histories.save(this.slot, game, this.savedTurns);
  }

  /** The seed is a whole number. It also picks the first seating, so that a row of seeds takes the seats in turn. */
  setSeed(seed: string): void {
    const count = BigInt(this.seatings.length);
    this.seeds[this.slot] = seed;
    this.key.set(keyOf(seed));
    this.episodes = 0;
    this.seating = Number((BigInt(seed) + count - 1n) % count);
    this.outcome = UNDEALT;
  }

  dealNext(): void {
    this.episodes++;
    this.sit((this.seating + 1) % this.seatings.length);
    this.outcome = GOING;
    this.savedTurns = 0;
    dealFrom(this.game, this.streams, this.key, lowWord(this.deal), highWord(this.deal), 0);
  }

  /** A view is that of the player to move, so a decided game is turned to the learner, with only a pass left. */
  turnToLearner(): void {
    const { game, seat } = this;
    if (game.seat === seat && game.winner < 0) return;
    game.seat = seat;
    game.hand = game.handOf(seat);
    game.playable = game.owed = game.run = game.runDebt = 0;
    game.pass = DRAW;
    game.drawn = NO_CARD;
  }

  end(): void {
    const { winner } = this.game;
    this.outcome = winner === this.seat ? WON : winner >= 0 ? LOST : UNFINISHED;
  }

  private sit(seating: number): void {
    this.seating = seating;
    this.lineup = this.seatings[seating];
    this.seat = 0;
    while (this.lineup[this.seat] !== LEARNER) this.seat++;
  }
}
