// Made from ../fields.ts by scripts/layouts.js. Do not edit.

@unmanaged
export class Rules {
  players: i32;
  ring: i32;
  handSize: i32;
  maxTurns: i32;
  voluntaryDraw: i32;
  playAfterDraw: i32;
  isFirstCardActive: i32;
  flips: i32;
  playsForPlaces: i32;
  burns: i32;
  reversers: i32;
  notLast: i32;
  returners: i32;
  cancellers: i32;
  repeaters: i32;
  special: i32;
  drawUntilPlayable: i32;
  playAfterDebt: i32;
  carriers: i32;
  doublers: i32;
  covered: i32;
  oversDiffer: i32;
  attackers: i32;
}

@unmanaged
export class State {
  seat: i32;
  hand: i32;
  playable: i32;
  pass: i32;
  owed: i32;
  drawn: i32;
  direction: i32;
  turns: i32;
  lastPlay: i32;
  pileSize: i32;
  pileSet: i32;
  idleSeats: i32;
  goneSeats: i32;
  finishers: i32;
  seatsLeft: i32;
  winner: i32;
  run: i32;
  runDebt: i32;
  over: i32;
  talonSize: i32;
  talonPackCount: i32;
  talonFlipped: i32;
}
