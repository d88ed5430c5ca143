// Card effects and runs, sentence by sentence, each from a written position.
import { Game, parseMove, parsePosition, positionText, resolveRules } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { FORFEIT } from '../../dist/src/engine/moves.js';
import { after, holds } from '../support/written.js';

const cards = (table, rules = {}) => ({ ...rules, cards: table });
const runs = (table = {}, rules = {}) => cards(table, { several: 'on', ...rules });
const burn = (table = {}, rules = {}) => runs(table, { several: 'burn', ...rules });

// biome-ignore format: a case a line
describe('card effects', () => test.each([
  ['plain has none', cards({ 7: 'plain' }), 'hands 7H 8B, 9H 9L; pile TH', '7H', { seat: 1, owed: 0, legal: '9H draw' }],
  ['draw makes the next player owe', cards({ K: 'draw8' }), 'hands KH 8B, KL 9H; pile TH', 'KH', { owed: 8, legal: 'draw' }],
  ['draw adds to the debt that it answers', cards({ K: 'draw3+counter', KL: 'draw5' }), 'hands KH 8B, KL 9H; pile TH', 'KH KL', { seat: 0, owed: 8 }],
  ['skip stops the next player', cards({ 8: 'skip' }), 'hands 8H 9B, 8L 9H; pile TH', '8H', { stopped: true, legal: 'stand' }],
  ['counter takes its rank with a draw', cards({ 9: 'draw1', '9H': 'draw2+counter', '9A': 'skip', '9B': 'plain' }), 'hands 9H 8B, 7H 9L 9A 9B; pile TH', '9H', { legal: '9L draw' }],
  ['counter takes its rank with a skip', cards({ 9: 'skip', '9H': 'skip+counter', '9A': 'draw1' }), 'hands 9H 8B, AH 9L 9A; pile TH', '9H', { legal: '9L stand' }],
  ['counter is a matter of the card on top', cards({ 9: 'skip', '9L': 'skip+counter' }), 'hands 9H 8B, 9L 7A; pile TH', '9H', { legal: 'stand' }],
  ['cancel answers a debt, which lapses', cards({ UL: 'cancel' }), 'hands UL 8B, 9L 9H; pile 7H; owed 2', 'UL', { seat: 1, owed: 0, legal: '9L draw' }],
  ['cancel answers the green king', cards({ UH: 'cancel' }, { greenKing: 'draw' }), 'hands UH 8B, 9L; pile KL; owed 4', '', { legal: 'UH draw' }],
  ['cancel does not answer a stop', cards({ UH: 'cancel' }), 'hands UH 8B, 9L; pile AH; stopped', '', { legal: 'stand' }],
  ['cancel is otherwise ordinary', cards({ U: 'cancel' }), 'hands UH UL, 9L; pile 9H', '', { legal: 'UH draw' }],
  ['again gives an ordinary turn', cards({ K: 'again' }), 'hands KH 9H 9L OB, 8B; pile TH', 'KH', { seat: 0, legal: '9H OB draw' }],
  ['again as a last card ends the game', cards({ K: 'again' }), 'hands KH, 8B; pile TH', 'KH', { winner: 0 }],
  ['again as a last card passes the turn', cards({ K: 'again' }, { finish: 'places' }), 'hands KH, 8B, 9B; pile TH', 'KH', { seat: 1 }],
  ['reverse turns the direction', cards({ 9: 'reverse' }), 'hands 9H 8L, 8B, 9B; pile TH', '9H', { seat: 2, direction: -1 }],
  ['joker goes on any card', cards({ UL: 'joker' }), 'hands UL UA, 9L; pile OH:B', '', { legal: 'UL draw' }],
  ['joker leaves its printed suit', cards({ UL: 'joker' }), 'hands UL UA, 9H 9L; pile TH', 'UL', { legal: '9L draw' }],
  ['joker does not go while a debt is pending', cards({ UL: 'joker' }), 'hands UL UA, 9L; pile 7H; owed 2', '', { legal: 'draw' }],
  ['open takes any card', cards({ T: 'open' }), 'hands 8L 9B, 9L; pile TH', '', { legal: '8L 9B draw' }],
  ['open waits for its own debt', cards({ T: 'draw1+open' }), 'hands TH 8L, 9B; pile 9H', 'TH', { legal: 'draw' }],
  ['open holds once its debt is served', cards({ T: 'draw1+open' }), 'hands TH 8L, 9B; pile 9H', 'TH draw', { legal: '8L draw' }],
  ['open holds once its stop is served', cards({ T: 'skip+open' }), 'hands TH 8L, 9B; pile 9H', 'TH stand', { legal: '8L draw' }],
  ['notLast bars a last card', cards({ O: 'notLast' }), 'hands OH, 9B; pile 9H', '', { legal: 'draw' }],
  ['notLast bars an answer too', cards({ 7: 'draw2+counter+notLast' }), 'hands 7L, 9B; pile 7H; owed 2', '', { legal: 'draw' }],
  ['an over stays wild', cards({ O: 'plain' }), 'hands OB 8A, 9H 9L; pile TH', 'OB:L', { legal: '9L draw' }],
  ['an entry replaces every shorthand', cards({ 7: 'draw1' }, { sevenPenalty: 4, noSevenLast: true }), 'hands 7H, 7L 8B, 9B; pile TH', '7H', { owed: 1, winner: 0 }],
  ['an entry drops the counter', cards({ 7: 'draw1' }), 'hands 7H 8A, 7L 8B; pile TH', '7H', { legal: 'draw' }],
  ["a card's entry replaces its rank's", cards({ K: 'skip+reverse', KH: 'draw3' }), 'hands KH 8A, 8B, 9B; pile TH', 'KH', { seat: 1, owed: 3, stopped: false }],
  ['the green pair stacks with any draw', cards({ 7: 'draw1', KL: 'draw6' }, { greenKing: 'stack' }), 'hands 7L 8A, KL 8B; pile TL', '7L KL', { owed: 7 }],
  ['the green pair needs two draws', cards({ '7L': 'skip' }, { greenKing: 'stack' }), 'hands KL 8A, 7L 8B; pile TL', 'KL', { legal: 'draw' }],
])('%s', holds));

// biome-ignore format: a case a line
describe('runs', () => test.each([
  ['there are none by default', {}, 'hands 9H 9L 8B, 8A; pile TH', '9H', { seat: 1, run: 0 }],
  ['a card that may join gives another move', runs(), 'hands 9H 9L 8H OB, 8A; pile TH', '9H', { seat: 0, run: 1, legal: '9L stand' }],
  ['stand ends a run', runs(), 'hands 9H 9L 8H, 8A; pile TH', '9H stand', { seat: 1, run: 0, held: [2, 1] }],
  ['that stand is always legal', runs({}, { voluntaryDraw: false }), 'hands 9H 9L 8H, 8A; pile TH', '9H', { legal: '9L stand' }],
  ['that stand serves no stop', runs(), 'hands AH AL 8H, 8A; pile TH', 'AH stand', { seat: 1, stopped: true }],
  ['it is over when no card can join', runs(), 'hands 9H 9L 8H, 8A; pile TH', '9H 9L', { seat: 1, turns: 2 }],
  ['a run may end the game', runs(), 'hands 9H 9L, 8A; pile TH', '9H 9L', { winner: 0 }],
  ['single starts none', runs({ '9H': 'single' }), 'hands 9H 9L 8H, 8A; pile TH', '9H', { seat: 1 }],
  ['again starts none', runs({ '9H': 'again' }), 'hands 9H 9L 8H, 8A; pile TH', '9H', { run: 0, legal: '8H 9L draw' }],
  ['single and again do not join', runs({ '9L': 'single', '9A': 'again' }), 'hands 9H 9L 9A 9B, 8A; pile TH', '9H', { legal: '9B stand' }],
  ['notLast bars a card from joining', runs({ 9: 'notLast' }), 'hands 9H 9L, 8A; pile TH', '9H', { seat: 1 }],
  ['a joiner agrees in draw and skip', runs({ '9L': 'draw1', '9A': 'skip' }), 'hands 9H 9L 9A 9B, 8A; pile TH', '9H', { legal: '9B stand' }],
  ['a draw takes only draws', runs({ '7L': 'draw5', '7A': 'plain' }), 'hands 7H 7L 7A, 8A; pile TH', '7H', { legal: '7L stand' }],
  ['overOnOver does not apply', runs({}, { overOnOver: false }), 'hands OH OL 8H, 8A; pile TH', 'OH:B', { legal: 'OL stand' }],
  ['debts add up', runs(), 'hands 7L 7A 8H, 8A; pile 7H; owed 2', '7L 7A', { seat: 1, owed: 6 }],
  ['each reverse turns', runs({ 9: 'reverse' }), 'hands 9H 9L 8H, 8A, 8B; pile TH', '9H 9L', { seat: 1, direction: 1 }],
  ['each over names a suit', runs(), 'hands OH OL 8H, 8A 8B; pile TH', 'OH:B OL:A', { legal: '8A draw' }],
  ['stops do not add up', runs(), 'hands AH AL 8H, 8A, 8L; pile TH', 'AH AL stand', { seat: 2, stopped: false }],
  ['the mover is shown no debt', runs(), 'hands 7L 7A 8H, 8A; pile 7H; owed 2', '7L', { seat: 0, owed: 0, runDebt: 4 }],
  ['the mover is shown no stop', runs(), 'hands AL AA 8H, 8A; pile AH; stopped', 'AL', { seat: 0, stopped: false }],
  ['the last card decides what answers', runs({ '7L': 'draw2' }), 'hands 7H 7L 8H, 7A 8A; pile TH', '7H 7L', { owed: 4, legal: 'draw' }],
  ['four without burn pass the turn', runs(), 'hands 7H 7L 7A 7B 8B, 8A; pile TH', '7H 7L 7A 7B', { seat: 1, owed: 8 }],
  ['a burn gives an ordinary turn, and the debt lapses', burn(), 'hands 7H 7L 7A 7B 8B 9H, 8A; pile TH', '7H 7L 7A 7B', { seat: 0, owed: 0, run: 0, runDebt: 0, legal: '8B draw' }],
  ['a burnt stop lapses', burn(), 'hands AH AL AA AB 8B 9H, 8A; pile TH', 'AH AL AA AB 8B', { seat: 1, stopped: false }],
  ['a burn needs all four in one run', burn(), 'hands 9L 9A 9B 8B, 8A; pile 9H', '9L 9A 9B', { seat: 1 }],
  ['a burn needs cards left', burn({}, { finish: 'places' }), 'hands 7H 7L 7A 7B, 8A, 8B; pile TH', '7H 7L 7A 7B', { seat: 1, owed: 8 }],
  ['a drawn card may start one', runs({}, { playAfterDraw: true }), 'hands 9L 8B, 8A; pile TH; talon 9H *', 'draw 9H', { seat: 0, legal: '9L stand' }],
  ['every move is a turn', runs(), 'hands 9H 9L 9A, 8A; pile TH', '9H 9L stand', { turns: 3 }],
  ['a run that ends on the red seven calls a player back', resolveRules({}, 'faraon'), 'hands 8L, 7L 7H 8B; pile TL', '8L 7L 7H', { seat: 0, owed: 6, winner: -1 }],
])('%s', holds));

describe('the turned-up card', () => {
  /** The first deal that turns up a king, to a first player who holds another. */
  function turnedUp(effects, rules) {
    const game = new Game({ several: 'on', players: 3, cards: { K: effects }, ...rules });
    for (let deal = 0; ; deal++)
      if (/^hands [^,]*K.*pile K/.test(positionText(game.deal('king', deal)))) return game.view;
  }

  test.each([
    ['draw3', 'active', { owed: 3 }],
    ['skip', 'active', { stopped: true }],
    ['reverse', 'active', { direction: -1 }],
    ['again', 'active', { turns: 0 }],
    ['plain', 'active', { run: 0, pass: parseMove('draw') }],
    ['draw3+reverse', 'inert', { owed: 0, direction: 1 }],
  ])('with %s, when %s', (effects, firstCard, expected) => {
    const view = turnedUp(effects, { firstCard });
    for (const [name, value] of Object.entries({ seat: 0, ...expected }))
      expect(view[name], name).toBe(value);
  });

  test('is open even when inert', () => {
    const view = turnedUp('skip+open', { firstCard: 'inert' });
    expect(view.playable).toBe(view.hand);
  });
});

test('a player who forfeits in a run leaves its debt to the next', () => {
  const game = parsePosition('hands 7L 8H, 8A, 8B; pile 7H; run 1', runs({}, { finish: 'places' }));
  game.playUnchecked(FORFEIT);
  expect([game.seat, game.owed, game.run, game.placeOf(0)]).toEqual([1, 2, 0, 3]);
});

test('a position can be written in the middle of a run', () => {
  const text = positionText(parsePosition('hands 7A 8H, 8A; pile 7H 7L; run 1; answered 2', runs()));
  expect(text).toContain('run 1; answered 2');
  expect(after(runs(), text, '7A')).toMatchObject({ seat: 1, owed: 6 });
});

test.each([
  [{}, 'hands 7A 8H, 8A; pile 7L; run 1', 'only under several'],
  [runs(), 'hands 7A 8H, 8A; pile 8L 7L; run 2', '8L 7L cannot be played as a run'],
  [runs(), 'hands 7A 8H, 8A; pile 7L; run 2', 'needs that many cards'],
  [runs(), 'hands 9A 8H, 8A; pile 7L; run 1', 'no card in the hand may join'],
  [runs(), 'hands 7A 8H, 8A; pile 7L; run 1; owed 2', 'nothing is owed'],
  [runs(), 'hands 7A 8H, 8A; pile 7L; run 1; answered 3', 'cannot have passed on a debt of 3'],
  [runs(), 'hands 7A 8H, 8A; pile 7L; answered 2', 'there is no run'],
  [cards({ A: 'plain' }), 'hands 7A, 8A; pile AL; stopped', 'no card stops a player'],
])('under %j, %s is impossible', (rules, position, reason) => {
  expect(() => parsePosition(position, rules)).toThrow(reason);
});
