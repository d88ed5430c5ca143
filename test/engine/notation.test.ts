import assert from 'node:assert/strict';
import fc from 'fast-check';
import { cardText, InputError, moveText, parseCard, parseMove, parsePosition, positionText } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { isMove } from '../../dist/src/engine/moves.js';
import { parseCards } from '../../dist/src/engine/notation.js';
import { positionOf } from '../../dist/src/engine/position.js';
import { anyScenario } from '../support/arbitraries.js';
import { DECK } from '../support/reference-game.js';
import { playBoth } from '../support/reference-play.js';

const SUIT_WORDS = ['hearts červená srdce', 'leaves zelená listy', 'acorns žaludy', 'bells kule'];
const RANK_WORDS = [
  '7 seven sedma sedmička',
  '8 eight osma',
  '9 nine devítka',
  '10 ten desítka',
  'under spodek',
  'over svršek filek měnič',
  'king král',
  'ace eso',
];

describe('cards and moves', () => {
  test('cards are numbered in deck order', () => {
    expect(DECK.map((_, card) => cardText(card))).toEqual(DECK);
    expect(DECK.map(parseCard)).toEqual([...DECK.keys()]);
  });

  test('every card is read by each of its names, in either order', () => {
    for (const card of DECK.keys()) {
      for (const suit of SUIT_WORDS[card >> 3].split(' ')) {
        for (const rank of RANK_WORDS[card & 7].split(' ')) {
          for (const text of [`${rank} of ${suit}`, `${suit}-${rank}`, `${suit} ${rank}`.toUpperCase()]) {
            assert.equal(parseCard(text), card, text);
          }
        }
      }
    }
  });

  test.each([
    ['7h', '7H'],
    ['10l', 'TL'],
    ['seven of hearts', '7H'],
    ['červená sedma', '7H'],
    ['červená sedma'.normalize('NFD'), '7H'],
    ['ZELENA OSMA', '8L'],
    ['kule-8', '8B'],
    ['zaludy-spodek', 'UA'],
    ['žaludské eso', 'AA'],
    ['\uFEFF AB\r\n', 'AB'],
  ])('%j is %s', (text, card) => {
    expect(cardText(parseCard(text))).toBe(card);
  });

  test.each(['', '7', 'hearts', '6H', '7X', '7H 8H', 'OH:L', 'draw'])('%j is not a card', (text) => {
    expect(() => parseCard(text)).toThrow(/is not a card/);
  });

  test('a list needs no commas', () => {
    expect(parseCards('7H zelená osma, king of bells').map(cardText)).toEqual(['7H', '8L', 'KB']);
  });

  test('all 46 moves are read as they are written', () => {
    const moves = [...Array(256).keys()].filter(isMove);
    expect(moves).toHaveLength(28 + 4 * 4 + 2);
    expect(moves.map(moveText).map(parseMove)).toEqual(moves);
    expect(moveText(parseMove('červený svršek na kule'))).toBe('OH:B');
  });

  test.each(['', 'OH', '9H:L', 'OH:X', 'OH:L:B', 'forfeit'])('%j is not a move', (text) => {
    expect(() => parseMove(text)).toThrow(/is not a move/);
  });
});

describe('positions', () => {
  test('any position of a real game is read as it was written', () => {
    const property = fc.property(anyScenario, (scenario) => {
      for (const { game } of playBoth(scenario)) {
        if (game.over || game.turns % 11 !== 0) continue;
        const read = parsePosition(positionText(game), game.rules);
        assert.deepEqual(positionOf(read), positionOf(game));
        assert.deepEqual(read.legalMoves(), game.legalMoves());
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('the seed fills in ? and *', () => {
    const text = 'hands 7H ?, ? ? ?\r\nPile 8H; talon KB *';
    const { hands, talon } = positionOf(parsePosition(text));
    expect([...hands, talon].map((cards) => cards.length)).toEqual([2, 3, 26]);
    expect(cardText(talon[0])).toBe('KB');
    expect(positionText(parsePosition(text, {}, '1'))).toBe(positionText(parsePosition(text, {}, '1')));
    expect(positionText(parsePosition(text, {}, '1'))).not.toBe(positionText(parsePosition(text, {}, '2')));
  });

  const base = 'hands 9H, KB; pile 8H';
  test.each([
    ['hands 7H, 7H; pile 8H', {}, '7H is in two places'],
    ['hands 7H, 9H', {}, 'needs a top card'],
    ['pile 8H', {}, 'needs from 2 to 6 hands'],
    ['hands ?, ?, ?, ?, ?, ?, ?; pile 8H', {}, 'needs from 2 to 6 hands'],
    [`${base}; talon 7H`, {}, 'must be somewhere'],
    [`hands ${'? '.repeat(32)}, KB; pile 8H`, {}, 'more than the 32 cards'],
    ['hands *, *; pile 8H', {}, 'one * at most'],
    [base, { players: 3 }, '2 hands for 3 players'],
    [`${base}:L`, {}, 'only an over names a suit'],
    [`${base}; stopped`, {}, 'only an ace stops'],
    [`${base}; owed 2`, {}, 'makes nobody draw'],
    ['hands 9H, KB; pile 7H; owed 3', {}, 'not 3'],
    ['hands 7L 7A 7B, KB; pile 7H; owed 4', {}, 'is 2, not 4'],
    ['hands 9H, KB; pile 7L 7H; owed 4', { sevenCounter: false }, 'is 2, not 4'],
    [`${base}; seat 2`, {}, 'seats run from 0 to 1'],
    [`${base}; drawn 9H`, {}, 'only under playAfterDraw'],
    [`${base}; drawn KB`, { playAfterDraw: true }, 'not in the hand'],
    ['hands 9H KA, KB; pile 8H; drawn KA', { playAfterDraw: true }, 'not playable'],
    ['hands 9H, -; pile 8H', {}, 'has already finished'],
    ['hands -, 9H; pile 8H', { redSevenReturns: true }, 'has no cards'],
    ['hands 9H, -; pile 8H; finished 1', {}, 'the game is over'],
    [`${base}; finished 1`, {}, 'holds no cards'],
    [`${base}; turns 1000`, {}, 'the game is over'],
    [`${base}; reversed`, {}, 'only under eightReverses'],
    [`${base}; known KB`, { recycle: 'flip' }, 'last recycled pile'],
    ['hands *, KB; pile 8H; known KB', {}, 'only under recycle=flip'],
    ['hands *, KB; pile 8H; reshuffled KB', { recycle: 'flip' }, 'only under recycle=shuffle'],
    ['hands *, KB; pile 8H; reshuffled KB, KB', {}, 'KB is in two places'],
    ['hands *, KB; pile 8H; reshuffled KB, -', {}, 'at least one card'],
    [`${base}; seat 0; seat 1`, {}, 'says seat twice'],
    [`${base}; stopped false`, {}, 'stands alone'],
    [`${base}; owes 2`, {}, 'Did you mean owed?'],
  ])('%s under %j is refused: %s', (text, rules, reason) => {
    expect(() => parsePosition(text, rules)).toThrow(InputError);
    expect(() => parsePosition(text, rules)).toThrow(reason);
  });
});
