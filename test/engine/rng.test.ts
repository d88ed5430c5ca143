import { cardsOf, createRng, Game, parsePosition, positionText } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { positionOf } from '../../dist/src/engine/position.js';
import { highWord, keyOf, lowWord, Stream, streamHigh, TALON_LANE } from '../../dist/src/engine/rng.js';
import { expectUniform } from '../support/reference-uniform.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const KEY = keyOf('streams');

function streamOf(deal, lane = 0, round = 0) {
  const stream = new Stream();
  stream.start(KEY, lowWord(deal), streamHigh(highWord(deal), lane, round));
  return stream;
}

describe('shuffles', () => {
  test('every card is equally likely in every place of a deal', () => {
    const game = new Game({ handSize: 1 });
    const decks = times(2000, (deal) => {
      const { hands, pile, talon } = positionOf(game.deal('uniform', deal));
      return [...hands.flat(), ...pile, ...talon];
    });
    for (let place = 0; place < 32; place++)
      expectUniform(
        decks.map((deck) => deck[place]),
        32,
      );
    expectUniform(
      decks.map((deck) => `${deck[0] >> 3} ${deck[1] & 1}`),
      8,
    );
  });

  test('every order of a reshuffled pile is equally likely', () => {
    const start = parsePosition('hands KB, *; pile 8H 9H TH UH 9A');
    const game = new Game(start.rules);
    const rng = createRng('reshuffle');
    const orders = times(2400, () => {
      start.view.sample(game, rng);
      game.play(game.pass);
      return `${cardsOf(game.handOf(0))} ${positionOf(game).talon}`;
    });
    expectUniform(orders, 24);
  });

  test('a seed and a number always give the same deal, and no other pair gives it', () => {
    const numbers = [0, 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, 2 ** 33, 1e12];
    const seeds = ['', ' ', '0', '1', '01', '11', '111', '2', 'a', 'A', 'ž', '1\0'];
    const deals = () => seeds.flatMap((seed) => numbers.map((n) => positionText(new Game().deal(seed, n))));
    expect(new Set(deals()).size).toBe(seeds.length * numbers.length);
    expect(deals()).toEqual(deals());
  });
});

describe('streams', () => {
  test.each([
    ['neighbouring seeds', (n) => [createRng(`${2 * n}`), createRng(`${2 * n + 1}`)]],
    ['a seed and the same twice over', (n) => [createRng(`${n}`), createRng(`${n}${n}`)]],
    ['neighbouring deals', (n) => [streamOf(2 * n), streamOf(2 * n + 1)]],
    ['neighbouring seats', (n) => [streamOf(n, 0), streamOf(n, 1)]],
    ['a seat and the talon', (n) => [streamOf(n, n % 6), streamOf(n, TALON_LANE)]],
    ['rounds of a series', (n) => [streamOf(0, 0, 2 * n), streamOf(0, 0, 2 * n + 1)]],
    ['deals 2³² apart', (n) => [streamOf(n), streamOf(n + 2 ** 32)]],
    ['deals on both sides of 2³²', (n) => [streamOf(2 ** 32 - 1 - n), streamOf(2 ** 32 + n)]],
  ])('are independent for %s', (_, pairOf) => {
    const pairs = times(4000, pairOf);
    for (let draw = 0; draw < 4; draw++) {
      expectUniform(
        pairs.map(([one, other]) => 8 * one.below(8) + other.below(8)),
        64,
      );
    }
  });

  test('successive draws are independent from the first one on', () => {
    const streams = times(10_000, (deal) => streamOf(deal));
    expectUniform(
      streams.map((rng) => 36 * rng.below(6) + 6 * rng.below(6) + rng.below(6)),
      216,
    );
  });

  test.each([2, 3, 7, 32])('below(%i) gives each of its values equally often', (n) => {
    const rng = createRng('below');
    const values = times(5000, () => rng.below(n));
    expect([Math.min(...values), Math.max(...values)]).toEqual([0, n - 1]);
    expectUniform(values, n);
  });

  test.each([1, 2 ** 31])('below(%i) stays in its range', (n) => {
    const rng = createRng('wide');
    expect(times(100, () => rng.below(n)).filter((value) => value < 0 || value >= n)).toEqual([]);
  });

  test('a closed stream refuses to draw', () => {
    const stream = streamOf(0);
    stream.close();
    expect(() => stream.below(2)).toThrow('outside a game');
  });
});
