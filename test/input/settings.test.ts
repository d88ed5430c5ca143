import { InputError, resolveRules } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { readNumber, readValue, splitAssignment } from '../../dist/src/engine/input/settings.js';
import { readRules } from '../../dist/src/engine/rules.js';

describe('numbers', () => {
  const games = (raw) => readNumber('games', { min: 1, max: 1e12, integer: true }, raw);

  test.each([
    ['100000', 1e5],
    ['100_000', 1e5],
    ['100 000', 1e5],
    ['1\u00a0000\u00a0000', 1e6],
    ['100k', 1e5],
    ['1.1K', 1100],
    ['1e6', 1e6],
    ['2M', 2e6],
    [' 7\r\n', 7],
    [12, 12],
  ])('%j is %i', (raw, value) => {
    expect(games(raw)).toBe(value);
  });

  test.each([
    '',
    'many',
    '0',
    '-5',
    '1.5',
    '0x10',
    '1 2',
    '1__0',
    '1e13',
    '1e999',
    'Infinity',
    Number.NaN,
    true,
    null,
  ])('%j is refused with the range', (raw) => {
    expect(() => games(raw)).toThrow('games must be a whole number from 1 to 1000000000000');
  });

  test.each(['100,000', '100.000', '1,5'])('%j is refused as ambiguous', (raw) => {
    expect(() => games(raw)).toThrow('thousands or decimals');
  });

  test('fractions and signs are read where they are allowed', () => {
    expect(['.5', '-1.250', '+2', '1e-3', '-0'].map((raw) => readNumber('x', {}, raw))).toEqual([
      0.5, -1.25, 2, 0.001, 0,
    ]);
  });
});

describe('switches and choices', () => {
  const flag = (raw) => readValue('flag', { default: true }, raw);

  test('booleans are read in English and Czech, in any case', () => {
    expect([true, 'true', 'TRUE', ' yes', 'on', 'Ano'].map(flag)).toEqual(Array(6).fill(true));
    expect([false, 'false', 'False', 'no', 'OFF', 'ne'].map(flag)).toEqual(Array(6).fill(false));
  });

  test.each(['', 'maybe', 2, null, {}])('%j is not a boolean', (raw) => {
    expect(() => flag(raw)).toThrow('flag must be true or false');
  });

  test('false stands for a choice called off, but true for none', () => {
    expect(readRules([['greenKing', false]])).toEqual({ greenKing: 'off' });
    expect(() => readRules([['greenKing', true]])).toThrow('off or draw or stack');
  });
});

describe('names', () => {
  test.each(['handSize', 'handsize', 'hand-size', 'HAND_SIZE', ' hand size '])('%j is handSize', (key) => {
    expect(readRules([[key, '5']])).toEqual({ handSize: 5 });
  });

  test('presets and choices are read in any case, with or without accents', () => {
    expect(resolveRules({ recycle: 'SHUFFLE' }, 'Krejča')).toMatchObject({ handSize: 5, recycle: 'shuffle' });
  });

  test.each([
    ['handSise', '5', 'handSize'],
    ['green', 'draw', 'greenKing'],
    ['recycle', 'flipp', 'flip'],
  ])('%s=%s suggests %s', (key, value, nearest) => {
    expect(() => readRules([[key, value]])).toThrow(`Did you mean ${nearest}?`);
  });

  test.each(['', '__proto__', 'constructor'])('%j is no rule', (key) => {
    expect(() => readRules([[key, '1']])).toThrow(InputError);
  });

  test('a rule set twice under two spellings is refused', () => {
    expect(() => resolveRules({ handSize: 4, hand_size: 5 })).toThrow('handSize is set twice');
  });

  test('an assignment splits at its first equals sign', () => {
    expect(splitAssignment(' a = b=c ')).toEqual(['a', 'b=c']);
    for (const text of ['a', '=1']) expect(() => splitAssignment(text)).toThrow('expected key=value');
  });
});
