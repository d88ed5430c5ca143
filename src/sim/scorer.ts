import type { Game } from '../engine/game.js';
import { FAULT_KINDS, type FaultKind } from '../formats/constants.js';
import type { Tally } from '../formats/parts.js';
import { emptyTally, firstGames, zeros } from './tally.js';

/** Collects the games of one deal, and adds them to the tally only when the deal is whole. */
export class Scorer {
  private readonly players: number;
  private readonly tally: Tally;
  private readonly lengthCounts: Int32Array;
  private longest = 0;
  // The deal so far. Wins and last places take four bits a player or seat.
  private wins = 0;
  private seatWins = 0;
  private lasts = 0;
  private seatLasts = 0;
  private games = 0;
  private readonly lengths: Int32Array;
  private readonly places: Int32Array;
  private choices = 0;
  private comebacks = 0;

  constructor(players: number, maxLength: number) {
    this.players = players;
    this.tally = emptyTally(players);
    this.lengthCounts = new Int32Array(maxLength + 1);
    this.lengths = new Int32Array(players);
    this.places = new Int32Array(players);
  }

  addWin(player: number): void {
    this.wins += 1 << (4 * player);
  }

  addSeatWin(seat: number): void {
    this.seatWins += 1 << (4 * seat);
  }

  addLength(length: number): void {
    this.lengths[this.games++] = length;
  }

  addPlaces(game: Game, lineup: Uint8Array): void {
    // Finishers take places from the top and forfeits from the bottom. The rest share those in between.
    let free = (this.players * (this.players + 1)) / 2;
    let unplaced = 0;
    for (let seat = 0; seat < this.players; seat++) {
      free -= game.places[seat];
      if (game.places[seat] === 0) unplaced++;
    }
    for (let seat = 0; seat < this.players; seat++) {
      this.places[lineup[seat]] += game.places[seat] > 0 ? 2 * game.places[seat] : (2 * free) / unplaced;
      if (game.places[seat] !== this.players) continue;
      this.lasts += 1 << (4 * lineup[seat]);
      this.seatLasts += 1 << (4 * seat);
    }
  }

  addMeasures(choices: number, isComeback: boolean): void {
    this.choices += choices;
    if (isComeback) this.comebacks++;
  }

  addFault(player: number, kind: FaultKind, game: number): void {
    const { tally } = this;
    tally.faults[player * FAULT_KINDS.length + FAULT_KINDS.indexOf(kind)]++;
    tally.faultGames ??= tally.wins.map(() => []);
    tally.faultGames[player] = firstGames([...tally.faultGames[player], game]);
  }

  endDeal(): void {
    const { tally, players, wins, seatWins } = this;
    for (let at = 0; at < players; at++) {
      const won = (wins >> (4 * at)) & 15;
      const seatWon = (seatWins >> (4 * at)) & 15;
      tally.wins[at] += won;
      tally.seatWins[at] += seatWon;
      tally.seatSquares[at] += seatWon * seatWon;
      for (let other = 0; other < players; other++) {
        tally.winProducts[at * players + other] += won * ((wins >> (4 * other)) & 15);
      }
    }
    if (players === 2) tally.pairs[2 + (wins & 15) - (wins >> 4)]++;
    if (this.places[0] !== 0) this.endPlaces();
    for (let game = 0; game < this.games; game++) {
      this.lengthCounts[this.lengths[game]]++;
      this.longest = Math.max(this.longest, this.lengths[game]);
    }
    tally.choices += this.choices;
    tally.comebacks += this.comebacks;
    tally.deals++;
    this.wins = this.seatWins = this.games = this.choices = this.comebacks = 0;
  }

  total(): Tally {
    const lengths = this.longest > 0 ? Array.from(this.lengthCounts.subarray(0, this.longest + 1)) : [];
    return { ...this.tally, lengths };
  }

  private endPlaces(): void {
    for (let player = 0; player < this.players; player++) {
      const places = this.places[player];
      this.tally.doubledPlaces[player] += places;
      this.tally.placeSquares[player] += places * places;
      this.places[player] = 0;
    }
    if (this.players > 2) this.endLasts();
    this.lasts = this.seatLasts = 0;
  }

  private endLasts(): void {
    const { tally, players } = this;
    tally.last ??= {
      players: zeros(players),
      playerSquares: zeros(players),
      seats: zeros(players),
      seatSquares: zeros(players),
    };
    for (let at = 0; at < players; at++) {
      const lost = (this.lasts >> (4 * at)) & 15;
      const seatLost = (this.seatLasts >> (4 * at)) & 15;
      tally.last.players[at] += lost;
      tally.last.playerSquares[at] += lost * lost;
      tally.last.seats[at] += seatLost;
      tally.last.seatSquares[at] += seatLost * seatLost;
    }
  }
}
