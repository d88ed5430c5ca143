// Positions as text, for example `hands 7H 9L, OB AA; pile 8H OH:L; talon KB *; seat 1; owed 2`.

import { type Card, cardsOf, NO_CARD, Rank, rankOf, setOf, suitOf } from './cards.js';
import type { Game } from './game.js';
import { InputError, quote } from './input/errors.js';
import { findName } from './input/names.js';
import { asTyped } from './input/pasted.js';
import { readNumber } from './input/settings.js';
import { play } from './moves.js';
import { cardText, moveText, parseCard, parseCards, parseSuit } from './notation.js';
import { checkDistinct, gameAt, type Position, positionOf } from './position.js';
import { Stream } from './rng.js';
import { MAX_PLAYERS, type Rules, resolveRules } from './rules.js';

const FLAGS = ['reversed', 'stopped'] as const;
const CLAUSES = [
  ...FLAGS,
  ...([
    'hands',
    'pile',
    'talon',
    'seat',
    'owed',
    'drawn',
    'run',
    'answered',
    'finished',
    'turns',
    'known',
    'reshuffled',
  ] as const),
];
type Clause = (typeof CLAUSES)[number];

function readClauses(text: string): Map<Clause, string> {
  const clauses = new Map<Clause, string>();
  for (const part of asTyped(text)
    .split(/[;\n]/)
    .filter((clause) => clause.trim() !== '')) {
    const [word, ...rest] = part.trim().split(/\s+/);
    const name = findName('part of a position', word, CLAUSES);
    if (clauses.has(name)) throw new InputError(`the position says ${name} twice.`);
    if (FLAGS.some((flag) => flag === name) && rest.length > 0) {
      throw new InputError(`${name} stands alone, without ${quote(rest.join(' '))}.`);
    }
    clauses.set(name, rest.join(' '));
  }
  return clauses;
}

/** Fills each `?` with one card that is named nowhere, and the `*` with all the others. */
function fillPlaces(places: string[], rng: Stream): Card[][] {
  const parts = places.map((place) =>
    place.split(/([?*])/).flatMap<Card | string>((part) => (/[?*]/.test(part) ? part : parseCards(part))),
  );
  const named = parts.flat().filter((part) => typeof part === 'number');
  checkDistinct(named);
  const spare = cardsOf(~setOf(named));
  const starSize = spare.length - parts.flat().filter((part) => part === '?').length;
  if (starSize < 0) throw new InputError('impossible position: it needs more than the 32 cards.');
  if (parts.flat().filter((part) => part === '*').length > 1)
    throw new InputError('a position has one * at most.');
  const take = (): Card => spare.splice(rng.below(spare.length), 1)[0];
  return parts.map((place) =>
    place.flatMap((part) =>
      typeof part === 'number' ? part : Array.from({ length: part === '*' ? starSize : 1 }, take),
    ),
  );
}

/** What a written position says, under any rules. `seed` picks the cards that the text leaves open. */
export function readPosition(text: string, seed = '0'): Position {
  const clauses = readClauses(text);
  const clause = (name: Clause, absent = ''): string => clauses.get(name) ?? absent;
  const count = (name: string, value: string): number => readNumber(name, { min: 0, integer: true }, value);
  const [pileText, suit] = clause('pile').split(/:(.*)/);
  const [pile, talon, ...hands] = fillPlaces(
    [pileText, clause('talon', text.includes('*') ? '' : '*'), ...clause('hands').split(',')],
    Stream.from(seed),
  );
  if (hands.length < 2 || hands.length > MAX_PLAYERS) {
    throw new InputError(`a position needs from 2 to ${MAX_PLAYERS} hands, with commas between them.`);
  }
  return {
    hands,
    pile,
    talon,
    suit: suit === undefined ? suitOf(pile[pile.length - 1]) : parseSuit(suit),
    seat: count('seat', clause('seat', '0')),
    reversed: clauses.has('reversed'),
    owed: count('owed', clause('owed', '0')),
    stopped: clauses.has('stopped'),
    drawn: clauses.has('drawn') ? parseCard(clause('drawn')) : NO_CARD,
    run: count('run', clause('run', '0')),
    answered: count('answered', clause('answered', '0')),
    finished: (clause('finished').match(/[^\s,]+/g) ?? []).map((seat) => count('a finished seat', seat)),
    turns: count('turns', clause('turns', '0')),
    known: parseCards(clause('known')),
    reshuffled: clauses.has('reshuffled') ? clause('reshuffled').split(',').map(parseCards) : [],
  };
}

/** The game in a written position. `seed` picks the cards that the text leaves open. */
export function parsePosition(text: string, rules: Partial<Rules> = {}, seed = '0'): Game {
  const position = readPosition(text, seed);
  return gameAt(position, resolveRules({ players: position.hands.length, ...rules }), seed);
}

/** The whole position, hidden cards included, as `parsePosition` reads it. */
export const positionText = (game: Game): string => textOf(game, true);

/** The same, but the talon is `*` unless its order is known. A log does not say in which order it was. */
export const loggedPositionText = (game: Game): string => textOf(game, game.talon.flipped);

function textOf(game: Game, listsTalon: boolean): string {
  const { hands, pile, talon, suit, seat, reversed, owed, stopped, drawn, ...past } = positionOf(game);
  const list = (cards: Card[]): string => cards.map(cardText).join(' ') || '-';
  const top = rankOf(game.top) === Rank.Over ? moveText(play(game.top, suit)) : cardText(game.top);
  const clauses = [
    `hands ${hands.map(list).join(', ')}`,
    `pile ${[...pile.slice(0, -1).map(cardText), top].join(' ')}`,
    `talon ${listsTalon ? list(talon) : '*'}`,
    `seat ${seat}`,
    reversed && 'reversed',
    owed > 0 && `owed ${owed}`,
    stopped && 'stopped',
    drawn !== NO_CARD && `drawn ${cardText(drawn)}`,
    past.run > 0 && `run ${past.run}`,
    past.answered > 0 && `answered ${past.answered}`,
    past.finished.length > 0 && `finished ${past.finished.join(' ')}`,
    past.turns > 0 && `turns ${past.turns}`,
    past.known.length > 0 && `known ${list(past.known)}`,
    past.reshuffled.length > 0 && `reshuffled ${past.reshuffled.map(list).join(', ')}`,
  ];
  return clauses.filter(Boolean).join('; ');
}
