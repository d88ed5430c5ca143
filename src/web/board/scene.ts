// What the board shows. It knows no rules.
import type { Card, Suit } from '../../engine/cards.js';

export interface Face {
  card: Card;
  /** A sign for what the card does. */
  mark?: string;
  /** Only on its holder's turn. */
  isPlayable?: boolean;
}

export interface Persona {
  name: string;
  /** Which bot it is, if the name does not say. */
  title?: string;
  /** The number of a drawing. */
  portrait?: number;
}

/** Something that has just happened to a seat, or else to the pile. */
export interface Flash {
  key: string;
  kind: 'penalty' | 'stop' | 'return' | 'burn';
  seat?: number;
  text: string;
}

export interface Seat extends Persona {
  id: number;
  count: number;
  /** Only if the hand is in sight. */
  faces?: Face[];
  isTurn: boolean;
  /** From 1, or 0 while it is in the game. */
  place: number;
  /** It has no cards, but can be brought back. */
  mayReturn: boolean;
}

export interface Scene {
  own: Seat;
  /** From the left. */
  others: Seat[];
  /** The topmost few, the top one last. */
  pile: Face[];
  /** The seat that the top card came from. */
  playedBy?: number;
  talon: number;
  suit: Suit;
  owed: number;
  isStopped: boolean;
  /** 1 is from left to right. Two players have none. */
  direction?: number;
  flashes: Flash[];
}

/** A remark on a card of one's own hand, such as its chance. */
export interface Note {
  text: string;
  isBest: boolean;
}
