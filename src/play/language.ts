import type { Card, Suit } from '../engine/cards.js';
import type { Rules } from '../engine/rules.js';
import type { CardRule } from './card-rules.js';
import type { Refusal } from './refusal.js';

/** Styles a card's or a suit's name. */
export type Paint = (suit: Suit, text: string) => string;

/** A player's name, or undefined for the person at the keyboard. */
export type Who = string | undefined;

/** Everything that the game says. */
export interface Language {
  you: string;
  card(card: Card): string;
  suit(suit: Suit): string;
  cards(count: number): string;
  draw: string;
  stand: string;

  opening(seed: string): string;
  starts(who: Who, top: Card): string;
  table(top: Card, suit: Suit, talon: number): string;
  owes(cards: number): string;
  stopped(top: Card): string;
  mayPlayDrawn(card: Card): string;
  mayGoOn(debt: number): string;
  opponents: string;
  finished: string;
  hand: string;

  played(who: Who, card: Card, named: Suit | undefined): string;
  drew(who: string, count: number): string;
  youDrew(cards: Card[]): string;
  stood(who: Who): string;
  endedRun(who: Who): string;
  cancelled: string;
  movesAgain(who: Who, isBurnt: boolean): string;
  wentOut(who: Who): string;
  recycled(isFlipped: boolean): string;
  refusal(refusal: Refusal): string;

  askMove(pass: string | undefined): string;
  askWhichOver(overs: Card[]): string;
  askSuit: string;
  askRules: string;
  askHandSize(usual: number, most: number): string;
  askReview: string;
  askAgain: string;
  yesOrNo: string;

  help: string[];
  rules(rules: Rules): string[];
  /** Two of its sentences, alone. */
  cardRule(rule: CardRule): string;
  overRule(rules: Rules): string;
  automatic(isOn: boolean): string;
  hint: string;
  review: string;
  mistake(turn: number, top: Card, made: string, better: string): string;
  noMistakes: string;

  places(names: string[]): string;
  winner(name: string | undefined): string;
  seriesScore(game: number, cards: string): string;
  seriesPoints(game: number, points: string, limit: number): string;
  seriesWinner(names: string[]): string;
  goodbye: string;
}

export const capital = (text: string): string => text[0].toUpperCase() + text.slice(1);
