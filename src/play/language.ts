// What the languages share.
import type { Suit } from '../engine/cards.js';

/** Styles a card's or a suit's name. */
export type Paint = (suit: Suit, text: string) => string;

/** A player's name, or undefined for the person at the keyboard. */
export type Who = string | undefined;

export const capital = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** As in `a, b or c`. */
export const listWith = (word: string, items: string[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}` : items.join();
