import { answersTo, cardsOf, cardText, debtOf, Game, parseCard, parseMove, resolveRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { ruleTableOf } from '../../dist/src/engine/rule-table.js';

const texts = (set) => cardsOf(set).map(cardText).join(' ');

const tableWith = (cards, rules = {}) =>
  ruleTableOf(resolveRules({ ...rules, cards: { 7: 'plain', ...cards } }));

test('a view says what each card does', () => {
  const { view } = new Game({
    greenKing: 'stack',
    sevenCounter: false,
    eightReverses: true,
    sevenPenalty: 3,
  });
  expect(texts(view.cardsWith('draw'))).toBe('7H 7L KL 7A 7B');
  expect(texts(view.cardsWith('skip'))).toBe('AH AL AA AB');
  expect(() => view.cardsWith('skips')).toThrow('Did you mean skip?');
  expect(texts(view.cardsWith('counter'))).toBe('AH AL AA AB');
  expect(texts(view.cardsWith('reverse') & view.cardsWith('open'))).toBe('8H 8L 8A 8B');
  expect(['7H', 'KL', 'KH'].map((card) => view.debtOf(parseCard(card)))).toEqual([3, 4, 0]);
  expect(['7H', '7L', 'KL'].map((card) => texts(view.answersTo(parseMove(card))))).toEqual(['', 'KL', '7L']);
  expect(texts(view.followersOf(parseMove('OH:B')))).toBe('OH OL OA 7B 8B 9B TB UB OB KB AB');
});

test('rules that their owner changes are read afresh', () => {
  const rules = { ...resolveRules() };
  expect([debtOf(rules, parseCard('7H')), texts(answersTo(rules, parseMove('AH')))]).toEqual([
    2,
    'AH AL AA AB',
  ]);
  Object.assign(rules, { sevenPenalty: 4, aceCounter: false });
  expect([debtOf(rules, parseCard('7H')), texts(answersTo(rules, parseMove('AH')))]).toEqual([4, '']);
});

test('the table holds effects on any card', () => {
  const { answers, followers, debts, cards } = tableWith({
    9: 'draw3+counter',
    '9B': 'skip+counter',
    K: 'again+single',
    UL: 'joker+open+cancel',
  });
  expect([debts[parseMove('9H')], debts[parseMove('7H')]]).toEqual([3, 0]);
  expect(texts(answers[parseMove('9H')])).toBe('9H 9L UL 9A');
  expect(texts(answers[parseMove('9B')])).toBe('9B');
  expect(texts(followers[parseMove('TB')])).toBe('TH OH TL UL OL TA OA 7B 8B 9B TB UB OB KB AB');
  expect(answers[parseMove('UL')]).toBe(-1);
  expect(texts(cards.again & cards.single)).toBe('KH KL KA KB');
});

test('the green king and seven answer each other only while both have a debt', () => {
  const answersToKing = (effects) =>
    texts(tableWith(effects, { greenKing: 'stack' }).answers[parseMove('KL')]);
  expect([answersToKing({ 7: 'draw2', KL: 'draw4' }), answersToKing({ KL: 'draw4' })]).toEqual(['7L', '']);
});
