// The rules and the game in play. Both stand at fixed addresses, so reading a field is one instruction.
import {
  FIELDS,
  GAME,
  GAME_BYTES,
  HANDS,
  JOINERS,
  PLACES,
  PLAY_BYTES,
  PLAYS,
  RESPONSES,
  RULES,
} from '../layout';
import { Rules, State } from './fields';
import { Stream } from './stream';

export const rules = changetype<Rules>(RULES);
export const game = changetype<State>(FIELDS);
export const talonStream = changetype<Stream>(GAME);

export function answersTo(move: i32): i32 {
  return load<i32>(move * PLAY_BYTES, PLAYS);
}

export function followersOf(move: i32): i32 {
  return load<i32>(move * PLAY_BYTES, PLAYS + 4);
}

export function debtOf(move: i32): i32 {
  return load<i32>(move * PLAY_BYTES, PLAYS + 8);
}

export function passAfter(move: i32): i32 {
  return load<i32>(move * PLAY_BYTES, PLAYS + 12);
}

export function joinersOf(move: i32): i32 {
  return load<i32>(4 * (move & 31), JOINERS);
}

export function responsesTo(move: i32): i32 {
  return load<i32>(4 * (move & 31), RESPONSES);
}

export function handOf(seat: i32): i32 {
  return load<i32>(4 * seat, HANDS);
}

export function setHand(seat: i32, hand: i32): void {
  store<i32>(4 * seat, hand, HANDS);
}

export function placeOf(seat: i32): i32 {
  return load<i32>(4 * seat, PLACES);
}

export function setPlace(seat: i32, place: i32): void {
  store<i32>(4 * seat, place, PLACES);
}

export function copyGame(from: i32, to: i32): void {
  for (let at = 0; at < GAME_BYTES; at += 32) {
    v128.store(to + at, v128.load(from + at));
    v128.store(to + at, v128.load(from + at, 16), 16);
  }
}
