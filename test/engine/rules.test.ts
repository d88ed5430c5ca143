import {
  cardText,
  Game,
  InputError,
  moveText,
  parseCard,
  parseMove,
  parsePosition,
  resolveRules,
} from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { describeRules } from '../../dist/src/engine/nearest-preset.js';
import { seatsOf, textsOf } from '../support/reference-play.js';

function after(position, moves, rules = {}) {
  const game = parsePosition(position, rules);
  for (const move of moves.split(' ').filter(Boolean)) game.play(parseMove(move));
  return game;
}
const legal = (game) => game.legalMoves().map(moveText).join(' ');
const hand = (game, seat) => textsOf(game.handOf(seat)).join(' ');
const held = (game) => seatsOf(game).map((seat) => game.view.cardsHeld(seat));
const places = (game) => seatsOf(game).map((seat) => game.placeOf(seat));

// That each card is in one place is in reference.test.ts, hidden cards are in view.test.ts, and the
// chances of `random` are in baselines.test.ts.
describe('mistakes that other engines have shipped', () => {
  test.each(['flip', 'shuffle'])('the top card stays when the pile is recycled by %s', (recycle) => {
    const game = after('hands KB, *; pile 8H 9H 9A', 'draw', { recycle });
    expect([cardText(game.top), game.view.pileSize, game.view.talonSize]).toEqual(['9A', 1, 1]);
    expect(recycle === 'flip' ? ['8H KB'] : ['8H KB', '9H KB']).toContain(hand(game, 0));
  });

  test('the printed suit of an over does not count', () => {
    expect(legal(after('hands OH KB, 9H 9L; pile 8A', 'OH:L'))).toBe('9L draw');
  });

  test('a served debt is not added to the next one', () => {
    const game = after('hands 7A 7H KB, 9L; pile 8A', '7A draw 7H');
    expect(game.owed).toBe(2);
    game.play(game.pass);
    expect(held(game)).toEqual([1, 5]);
  });

  test.each([
    ['9H', 2],
    ['7A', 4],
  ])('the red seven brings back a player who went out on %s, with %i cards', (last, cards) => {
    const game = after(`hands ${last}, 7H KB; pile 9A`, `${last} 7H`, { redSevenReturns: true });
    expect(legal(game)).toBe('draw');
    game.play(game.pass);
    expect([held(game), game.over, game.seat]).toEqual([[cards, 1], false, 1]);
  });

  test('the red seven hits the next player, not whoever went out', () => {
    const game = after('hands 9H, 7H KB, 8L; pile 9A', '9H 7H draw', { redSevenReturns: true });
    expect([held(game), game.winner, game.over]).toEqual([[0, 1, 3], 0, true]);
  });

  test('with 31 cards in hands, a player who can play must, and one who cannot takes nothing', () => {
    const game = after('hands KB, *; pile 9H', 'draw');
    expect([held(game), game.seat, game.canPass]).toEqual([[1, 30], 1, false]);
  });

  test('the ace of bells, the sign bit, is a card like any other', () => {
    expect(legal(after('hands AB 9L, KH; pile 8B', ''))).toBe('AB draw');
    expect(after('hands AB, KH; pile 8B', 'AB').winner).toBe(0);
    const game = after('hands AB 8H, KH; pile 8B', '8H');
    expect([hand(game, 0), game.over]).toEqual(['AB', false]);
    expect(hand(after('hands 9L, KH; pile 8B; talon AB *', 'draw'), 0)).toBe('9L AB');
  });
});

describe('legal moves', () => {
  const overs = 'OL:H OL:L OL:A OL:B';
  test.each([
    ['hands 9H 8B KA OL, ?; pile 8H', {}, `9H ${overs} 8B draw`],
    ['hands 9H 7B OL, ?; pile 7H; owed 2', {}, '7B draw'],
    ['hands 9H 7B OL, ?; pile 7H', {}, `9H ${overs} 7B draw`],
    ['hands 9H AB OL, ?; pile AH; stopped', {}, 'AB stand'],
    ['hands 9H 7B, ?; pile 7H; owed 2', { sevenCounter: false }, 'draw'],
    ['hands 9H AB, ?; pile AH; stopped', { aceCounter: false }, 'stand'],
    ['hands 9L OL, ?; pile OH:L', {}, `9L ${overs} draw`],
    ['hands 9L OL, ?; pile OH:L', { overOnOver: false }, '9L draw'],
    ['hands 9H KB, ?; pile 8H', { voluntaryDraw: false }, '9H'],
    ['hands 7B KB, ?; pile 7H; owed 2', { voluntaryDraw: false }, '7B'],
    ['hands AB KB, ?; pile AH; stopped', { voluntaryDraw: false }, 'AB'],
    ['hands 7L KB, ?; pile KL; owed 4', { greenKing: 'draw' }, 'draw'],
    ['hands 7L 7B KB, ?; pile KL; owed 4', { greenKing: 'stack', sevenCounter: false }, '7L draw'],
    ['hands KL 7B, ?; pile 7L; owed 2', { greenKing: 'stack', sevenCounter: false }, 'KL draw'],
    ['hands KL 7B, ?; pile 7H; owed 2', { greenKing: 'stack' }, '7B draw'],
    ['hands 9L KB, ?; pile 8H', { eightReverses: true }, '9L KB draw'],
    ['hands 7H, ?; pile 8H', { noSevenLast: true }, 'draw'],
    ['hands 7H, ?; pile 7B; owed 2', { noSevenLast: true }, 'draw'],
    ['hands 7H KB, ?; pile 8H', { noSevenLast: true }, '7H draw'],
  ])('%s under %j: %s', (position, rules, moves) => {
    expect(legal(parsePosition(position, rules))).toBe(moves);
  });

  test.each([parseCard('KB'), parseCard('OH'), parseMove('stand'), 162, 34, -1, 2.5, Number.NaN, '9H', null])(
    '%j is refused, and changes nothing',
    (move) => {
      const game = parsePosition('hands 9H OH KB, ?; pile 8H');
      expect(() => game.play(move)).toThrow(/is not legal here. Legal moves: 9H OH:H/);
      expect([game.turns, hand(game, 0)]).toEqual([0, '9H OH KB']);
    },
  );
});

describe('effects', () => {
  test('debts add up', () => {
    expect(after('hands 7H KB, 7L KA; pile 8H', '7H 7L', { sevenPenalty: 3 }).owed).toBe(6);
    expect(after('hands 7L KB, KL KA; pile 8L', '7L KL', { greenKing: 'stack' }).owed).toBe(6);
    expect(after('hands KL KB, KA; pile 8L', 'KL').owed).toBe(0);
  });

  test('a debt lapses when the cards run out', () => {
    const game = after('hands 7H KB, 9L, *; pile 8H', '7H draw');
    expect([hand(game, 1), game.owed, game.seat]).toEqual(['8H 9L', 0, 2]);
  });

  test('one player stands, however many aces were played', () => {
    const game = after('hands AH KB, AL KA, 9B; pile 8H', 'AH AL stand');
    expect([game.seat, game.stopped, game.turns]).toEqual([0, false, 3]);
  });

  test('playAfterDraw offers the drawn card alone, and only after an ordinary draw', () => {
    const rules = { playAfterDraw: true, sevenPenalty: 1 };
    const position = 'hands KH, ?; pile 7H; talon 9H *';
    expect(legal(after(position, 'draw', rules))).toBe('9H stand');
    expect(legal(after('hands KB, ?; pile 7H; talon 9H *', 'draw', { ...rules, voluntaryDraw: false }))).toBe(
      '9H',
    );
    expect(legal(after('hands KB, *; pile 7H; talon 9H', 'draw', rules))).toBe('9H stand');
    expect(after(`${position}; owed 1`, 'draw', rules).seat).toBe(1);
    expect(after('hands KH, ?; pile 7H; talon 9B *', 'draw', rules).seat).toBe(1);
  });

  test.each([
    ['7B', { owed: 2 }],
    ['AB', { stopped: true }],
    ['KL', { owed: 4 }],
    ['8B', { direction: -1 }],
    ['OB', { suit: 3 }],
  ])('a turned-up %s has its effect only if firstCard is active', (card, effect) => {
    const rules = { greenKing: 'draw', eightReverses: true };
    const active = new Game(rules);
    let deal = 0;
    while (cardText(active.deal('1', deal).top) !== card) deal++;
    const inert = new Game({ ...rules, firstCard: 'inert' }).deal('1', deal);
    const calm = { seat: 0, owed: 0, stopped: false, direction: 1, suit: parseCard(card) >> 3 };
    expect(inert).toMatchObject(calm);
    expect(active).toMatchObject({ ...calm, ...effect });
  });

  test('an eight reverses play', () => {
    expect(after('hands 8H KB, ?, ?; pile 9H', '8H', { eightReverses: true }).seat).toBe(2);
  });

  test('a debt passes over finished players, and places follow the order of finishing', () => {
    const position = 'hands 7H 7A, -, 9L; pile 9H; finished 1';
    expect(after(position, '7H', { finish: 'places' })).toMatchObject({ seat: 2, owed: 2, over: false });
    expect(places(after(position, '7H draw 7A', { finish: 'places' }))).toEqual([2, 1, 3]);
  });

  test('maxTurns stops the game, but a finish on the last move counts', () => {
    const position = 'hands 9H, KH KB; pile 8H';
    expect(after(position, 'draw', { maxTurns: 1 })).toMatchObject({ over: true, winner: -1 });
    expect(after(position, '9H', { maxTurns: 1 })).toMatchObject({ over: true, winner: 0 });
    expect(after(position, '9H KH', { maxTurns: 2, redSevenReturns: true }).winner).toBe(0);
    expect(after(position, '9H', { maxTurns: 1, redSevenReturns: true }).winner).toBe(-1);
    expect(() => after(position, '9H KH')).toThrow('the game is over');
  });
});

describe('rule sets', () => {
  test.each([
    ['standard', {}],
    ['klein', { aceCounter: false }],
    ['krejca', { handSize: 5, recycle: 'flip' }],
    ['pub', { recycle: 'flip', redSevenReturns: true }],
  ])('preset %s', (preset, changes) => {
    expect(resolveRules({}, preset)).toEqual({ ...resolveRules(), ...changes });
    expect(describeRules(resolveRules({ players: 3 }, preset))).toBe(`${preset}, players=3`);
  });

  test.each([
    { players: 1 },
    { players: 7 },
    { handSize: 0 },
    { handSize: 9 },
    { players: 4, handSize: 8 },
    { sevenPenalty: 5 },
    { maxTurns: 100_001 },
    { recycle: 'never' },
    { jokers: true },
  ])('%j is refused', (rules) => {
    expect(() => new Game(rules)).toThrow(InputError);
  });

  test.each([[[4]], [[0, 4]], [[16, 16]], [[1.5, 4]]])('hand sizes %j are refused', (sizes) => {
    expect(() => new Game().deal('1', 0, sizes)).toThrow(InputError);
  });
});
