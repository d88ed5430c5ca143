import fc from 'fast-check';
import { cardsOf, cardText, Game } from 'prsi-sim';
import { expect, test } from 'vitest';
import { addTallies, unfinishedIn } from '../../dist/src/sim/tally.js';
import { batchPlayer, gamesOf } from '../support/batch.js';

const sum = (values) => values.reduce((total, value) => total + value, 0);

test('tallies add up the same wherever the deals are split', async () => {
  const play = await batchPlayer(
    ['greedy', 'random', 'krejca', 'random'],
    { finish: 'places' },
    { measure: true },
  );
  const whole = play(0, 60).tally;
  const isSame = (cut) => void expect(addTallies(play(0, cut).tally, play(cut, 60).tally)).toEqual(whole);
  fc.assert(fc.property(fc.integer({ min: 0, max: 60 }), isSame), { seed: 1, numRuns: 20 });
});

test('a tally says what the log says', async () => {
  const play = await batchPlayer(
    ['greedy', 'random', 'ace-first'],
    { finish: 'places', maxTurns: 25 },
    { log: true },
  );
  const { tally, log } = play(0, 300);
  const games = gamesOf(log);
  const won = (player, some) => some.filter(({ winner, lineup }) => lineup[winner] === player).length;
  const deals = Array.from({ length: 300 }, (_, deal) => games.slice(3 * deal, 3 * deal + 3));
  expect(tally.wins).toEqual([0, 1, 2].map((player) => won(player, games)));
  expect(tally.seatWins).toEqual(
    [0, 1, 2].map((seat) => games.filter(({ winner }) => winner === seat).length),
  );
  expect(tally.winProducts[1]).toBe(sum(deals.map((deal) => won(0, deal) * won(1, deal))));
  expect(tally.lengths[25]).toBe(games.filter(({ moves }) => moves.length === 25).length);
  expect(unfinishedIn(tally)).toBe(games.filter(({ winner }) => winner === null).length);
  expect(unfinishedIn(tally)).toBeGreaterThan(0);
  // Those still playing at the limit share the places that are left.
  const placeOf = ({ places, lineup }) => places[lineup.indexOf(0)] ?? (places.includes(1) ? 2.5 : 2);
  expect(tally.doubledPlaces[0]).toBe(2 * sum(games.map(placeOf)));
});

test('a deal is played from every seat, and every seating occurs equally often', async () => {
  const play = await batchPlayer(['greedy', 'random', 'krejca', 'ace-first'], {}, { log: true });
  const games = gamesOf(play(0, 6).log);
  expect(new Set(games.map(({ lineup }) => lineup.join())).size).toBe(24);
  expect(games.map(({ hands }) => hands)).toEqual(games.map((_, at) => games[at - (at % 4)].hands));
});

test.each([2 ** 31, 2 ** 32, 4e11])('deal numbers do not wrap at %d', async (deal) => {
  const play = await batchPlayer(['greedy', 'random'], {}, { log: true });
  const games = gamesOf(play(deal - 1, deal + 1).log);
  expect(games.map(({ game }) => game)).toEqual([-2, -1, 0, 1].map((offset) => 2 * deal + offset));
  expect(games[2].hands).not.toEqual(gamesOf(play(deal % 2 ** 31, (deal % 2 ** 31) + 1).log)[0].hands);
  expect(games[2].hands[0]).toEqual(cardsOf(new Game().deal('batch', deal).handOf(0)).map(cardText));
});
