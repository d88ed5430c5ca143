// Cards and moves as text: written one way, and read in every way that people say them.

import {
  type Card,
  type CardSet,
  cardOf,
  cardSet,
  namesOf,
  Rank,
  rankOf,
  rankSet,
  type Suit,
  suitOf,
} from './cards.js';
import { InputError, quote } from './input/errors.js';
import { plainText } from './input/names.js';
import {
  DRAW,
  FORFEIT,
  isMove,
  isPlay,
  type Move,
  namedSuit,
  namesSuit,
  play,
  playedCard,
  STAND,
} from './moves.js';

const SUIT_LETTERS = 'HLAB';
const RANK_LETTERS = '789TUOKA';
export const SUIT_NAMES = ['hearts', 'leaves', 'acorns', 'bells'];
export const RANK_NAMES = ['seven', 'eight', 'nine', 'ten', 'under', 'over', 'king', 'ace'];

// Whole words, without accents. Czech adjectives take the gender of the rank.
const SUIT_WORDS = [
  /^(h|hearts?|red|cerven[aeyi]|cervenou|srdce|srdcov[aey])$/,
  /^(l|leaves|leaf|green|zelen[aeyi]|zelenou|listy?|listov[aey])$/,
  /^(a|acorns?|zaludy?|zaludov[aey]|zaludsk[aey])$/,
  /^(b|bells?|kule|koule|kulov[aey])$/,
];
const RANK_WORDS = [
  /^(7|vii|seven|sedm[au]?|sedmick[au])$/,
  /^(8|viii|eight|osm[au]?|osmick[au])$/,
  /^(9|ix|nine|devet|devitk[au])$/,
  /^(t|10|x|ten|deset|desitk[au])$/,
  /^(u|under|unter|spodek)$/,
  /^(o|over|ober|svrsek|filek|menic)$/,
  /^(k|king|kral)$/,
  /^(a|ace|eso)$/,
];
const DRAW_WORD = /^(draw|karta|kartu|liznout|lizu|liznu|beru)$/;
const STAND_WORD = /^(stand|stojim|stat)$/;
const FILLER = /^(of|the|na)$/;

export const suitText = (suit: Suit): string => SUIT_LETTERS[suit];

export const rankText = (rank: Rank): string => RANK_LETTERS[rank];

/** For example `7H`. */
export const cardText = (card: Card): string => rankText(rankOf(card)) + suitText(suitOf(card));

/** The ranks and cards that make up a set, such as `7` and `KL`. */
export const namesText = (set: CardSet): string[] =>
  namesOf(set).map(({ rank, suit }) => rankText(rank) + (suit === undefined ? '' : suitText(suit)));

/** For example `7H`, `OH:L`, `draw` or `stand`. */
export function moveText(move: Move): string {
  if (!isPlay(move)) return move === DRAW ? 'draw' : move === FORFEIT ? 'forfeit' : 'stand';
  return namesSuit(move) ? `${cardText(playedCard(move))}:${suitText(namedSuit(move))}` : cardText(move);
}

/** For example `a seven` or `an ace`. */
export const anyOfRank = (rank: Rank): string =>
  `${/^[aeou]/.test(RANK_NAMES[rank]) ? 'an' : 'a'} ${RANK_NAMES[rank]}`;

/** For example `a seven or KL`. */
export const describeCards = (set: CardSet): string =>
  namesOf(set)
    .map(({ rank, suit }) => (suit === undefined ? anyOfRank(rank) : cardText(cardOf(suit, rank))))
    .join(' or ');

/** Says what was offered as a move, whatever it is. */
export function describeValue(value: unknown): string {
  if (isMove(value)) return moveText(value);
  const isBareOver = Number.isInteger(value) && isMove(play(value as Card, 0));
  if (isBareOver) return `${cardText(value as Card)} without a suit`;
  if (typeof value === 'string') return `the text ${quote(value)}`;
  return typeof value === 'object' && value !== null ? 'an object' : quote(value);
}

/** The words of a text, with `7H` and `10l` as two words each. */
function wordsOf(text: string): string[] {
  return plainText(text)
    .split(/[\s_:>,;-]+/)
    .filter((word) => word !== '' && !FILLER.test(word))
    .flatMap((word) => /^(10|[789tuoka])([hlab])$/.exec(word)?.slice(1) ?? word);
}

const indexIn = (patterns: RegExp[], word = ''): number => patterns.findIndex((known) => known.test(word));

/** Rank and suit in either order. */
function cardFrom(first: string, second: string | undefined): Card | undefined {
  for (const [rankWord, suitWord] of [
    [first, second],
    [second, first],
  ]) {
    const rank = indexIn(RANK_WORDS, rankWord);
    const suit = indexIn(SUIT_WORDS, suitWord);
    if (rank >= 0 && suit >= 0) return cardOf(suit, rank);
  }
  return undefined;
}

function loneWord(patterns: RegExp[], text: string): number | undefined {
  const words = wordsOf(text);
  const index = words.length === 1 ? indexIn(patterns, words[0]) : -1;
  return index < 0 ? undefined : index;
}

export const findSuit = (text: string): Suit | undefined => loneWord(SUIT_WORDS, text);
export const findRank = (text: string): Rank | undefined => loneWord(RANK_WORDS, text);

/** Like `parseMove`, but undefined for text that is no move. An over may come without its suit. */
export function findMove(text: string): Move | undefined {
  const words = wordsOf(text);
  if (words.length === 1 && DRAW_WORD.test(words[0])) return DRAW;
  if (words.length === 1 && STAND_WORD.test(words[0])) return STAND;
  const card = cardFrom(words[0], words[1]);
  if (card === undefined || words.length === 2) return card;
  const suit = indexIn(SUIT_WORDS, words[2]);
  return words.length === 3 && suit >= 0 && rankOf(card) === Rank.Over ? play(card, suit) : undefined;
}

/** The cards of a rank, or one card, in any spelling. Empty for any other text. */
export function findCards(text: string): CardSet {
  const rank = findRank(text);
  if (rank !== undefined) return rankSet(rank);
  const card = findMove(text);
  return card !== undefined && isPlay(card) && !namesSuit(card) ? cardSet(card) : 0;
}

const notA = (what: string, text: string, examples: string): InputError =>
  new InputError(`${quote(text.trim())} is not ${what}. Write ${examples}.`);
const CARD_EXAMPLES = '7H, "seven of hearts" or "červená sedma"';

export function parseSuit(text: string): Suit {
  const suit = findSuit(text);
  if (suit === undefined) throw notA('a suit', text, SUIT_NAMES.join(', '));
  return suit;
}

/** Reads `7H`, `10l`, `seven of hearts`, `červená sedma`, `ZELENA OSMA`, `kule-8` and the like. */
export function parseCard(text: string): Card {
  const card = findMove(text);
  if (card === undefined || !isPlay(card) || namesSuit(card)) throw notA('a card', text, CARD_EXAMPLES);
  return card;
}

/** Reads any number of cards, with or without commas between them. */
export function parseCards(text: string): Card[] {
  return text.split(/[,;]/).flatMap((part) => {
    const words = wordsOf(part);
    return Array.from({ length: Math.ceil(words.length / 2) }, (_, at) => {
      const card = cardFrom(words[2 * at], words[2 * at + 1]);
      if (card === undefined) throw notA('a card', words.slice(2 * at, 2 * at + 2).join(' '), CARD_EXAMPLES);
      return card;
    });
  });
}

/** Reads a card, an over with the suit that it names (`OH:L`), `draw` or `stand`. */
export function parseMove(text: string): Move {
  const move = findMove(text);
  if (!isMove(move)) throw notA('a move', text, '7H, OH:L for an over that names leaves, draw or stand');
  return move;
}
