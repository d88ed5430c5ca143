import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { replay, runSeries } from 'prsi-sim';
import { expect, test } from 'vitest';
import { replayText } from '../../dist/src/report/replay.js';
import { seriesFlags } from '../../dist/src/sim/flags.js';
import { gamesOf } from '../support/batch.js';
import { folderWith, timeless } from '../support/cli.js';

const SETUP = { players: ['greedy', 'random'], count: 60, seed: '1', inProcess: true };

/** Checks one series' games by the specification, and returns the player who won or lost it, if any. */
function follow(rounds, { rules, series }) {
  const cards = Array(rules.players).fill(rules.handSize);
  let decided: number | undefined;
  for (const [at, { round, lineup, hands, winner, places }] of rounds.entries()) {
    expect([round, decided]).toEqual([at, undefined]);
    expect(lineup).toEqual(lineup.map((_, seat) => rounds[0].lineup[(seat + at) % rules.players]));
    expect(hands.map((hand) => hand.length)).toEqual(lineup.map((player) => cards[player]));
    const isFewer = series.mode === 'winner-fewer';
    const player = lineup[isFewer ? winner : places.indexOf(rules.players)];
    if (player === undefined) continue;
    cards[player] += isFewer ? -1 : 1;
    if (cards[player] === 0 || cards[player] > 8 || cards.reduce((sum, held) => sum + held) > 31)
      decided = player;
  }
  if (decided === undefined) expect(rounds).toHaveLength(series.maxGames);
  return decided;
}

test.each([
  ['winner-fewer', {}, 200],
  ['winner-fewer', { players: 3, maxTurns: 15 }, 12],
  ['loser-more', {}, 200],
  ['loser-more', { players: 3, maxTurns: 40 }, 15],
  ['loser-more', { players: 6 }, 200],
])('%s under %j, for at most %d games, follows the specification', async (series, rules, maxGames) => {
  const log = join(folderWith(), 'games.jsonl');
  const result = await runSeries({ ...SETUP, series, rules, maxGames, log });
  const games = gamesOf(readFileSync(log, 'utf8'));
  const outcomes = Array.from({ length: 60 }, (_, number) =>
    follow(
      games.filter(({ game }) => game === number),
      result,
    ),
  );
  const decided = outcomes.filter((player) => player !== undefined);
  const winsOf = (player) => decided.filter((one) => (one === player) === (series === 'winner-fewer')).length;
  expect(result.players.map(({ wins }) => wins)).toEqual(result.players.map((_, player) => winsOf(player)));
  expect(result.unfinished).toBe(60 - decided.length);
  expect(result.unfinished > 0).toBe(maxGames < 200);
  expect(result.length.mean).toBeCloseTo(games.length / 60, 10);
});

test('a series replays from its options, its log and its result', async () => {
  const folder = folderWith();
  const [log, saved] = [join(folder, 'games.jsonl'), join(folder, 'result.json')];
  writeFileSync(saved, JSON.stringify(await runSeries({ ...SETUP, series: 'loser-more', log })));
  const logged = gamesOf(readFileSync(log, 'utf8')).filter(({ game }) => game === 7);
  const { players, seed } = SETUP;
  for (const source of [{ players, seed, series: 'loser-more' }, { file: log }, { file: saved }])
    expect((await replay({ ...source, game: 7, inProcess: true })).games).toEqual(logged);
});

const VALUES = { 7: 7, 8: 8, 9: 9, T: 10, U: 2, O: 3, K: 4, A: 11 };

/** The points that each seat is left with. */
function pointsOf({ hands, moves }, values) {
  const worth = (cards) =>
    cards.reduce((sum, card) => sum + (values[card.slice(0, 2)] ?? values[card[0]]), 0);
  return hands.map((hand, seat) => {
    const own = moves.filter((move) => move.seat === seat);
    const played = own.map(({ move }) => move).filter((move) => !['draw', 'stand'].includes(move));
    return worth([...hand, ...own.flatMap(({ drawn = [] }) => drawn)]) - worth(played);
  });
}

test.each([
  [{}, 100, VALUES],
  [{ preset: 'faraon', rules: { players: 3, maxTurns: 25 }, limit: 40 }, 40, VALUES],
  [
    { rules: { players: 4 }, limit: 2, values: '7=0, osma=0, 9=0, 10=0, K=0, eso=1' },
    2,
    { ...VALUES, 7: 0, 8: 0, 9: 0, T: 0, K: 0, A: 1 },
  ],
])(
  'the series points with %j goes to the sole player with the fewest, once the limit is reached',
  async (options, limit, values) => {
    const log = join(folderWith(), 'games.jsonl');
    const setup = { ...SETUP, ...options, series: 'points' };
    const result = await runSeries({ ...setup, log });
    const wins = result.players.map(() => 0);
    const games = gamesOf(readFileSync(log, 'utf8'));
    for (let series = 0; series < result.count; series++) {
      const points = result.players.map(() => 0);
      const isDecided = () =>
        Math.max(...points) >= limit && points.filter((own) => own === Math.min(...points)).length === 1;
      for (const round of games.filter(({ game }) => game === series)) {
        expect(isDecided()).toBe(false);
        if (round.winner === null) continue;
        for (const [seat, more] of pointsOf(round, values).entries()) points[round.lineup[seat]] += more;
      }
      expect(isDecided()).toBe(true);
      wins[points.indexOf(Math.min(...points))]++;
    }
    expect(result.players.map((player) => player.wins)).toEqual(wins);
    expect(timeless(await runSeries(setup))).toEqual(timeless(result));
    const file = join(folderWith({ 'series.json': JSON.stringify(result) }), 'series.json');
    expect((await replay({ file, game: 5, inProcess: true })).games).toEqual(
      games.filter(({ game }) => game === 5),
    );
  },
);

test.each(['winner', 'penalty'])(
  "under the scoring %s, the winner's own last card doubles a game, and a card has its own value",
  async (scoring) => {
    const log = join(folderWith(), 'games.jsonl');
    const typed = { scoring, double: 'Svršek, zelená devítka', values: 'král zelený=50, K=1' };
    // Under `pub`, the others play on after the winner's last card.
    const setup = { ...SETUP, ...typed, series: 'points', preset: 'pub', rules: { players: 3 } };
    const result = await runSeries({ ...setup, log });
    const games = gamesOf(readFileSync(log, 'utf8'));
    const wins = [0, 0, 0];
    let covered = 0;
    for (let series = 0; series < result.count; series++) {
      const points = [0, 0, 0];
      const best = () => Math[scoring === 'winner' ? 'max' : 'min'](...points);
      const isDecided = () =>
        Math.max(...points) >= 100 && points.filter((own) => own === best()).length === 1;
      for (const round of games.filter(({ game }) => game === series)) {
        expect(isDecided()).toBe(false);
        const last = round.moves.findLast(({ seat }) => seat === round.winner);
        const times = /^(O|9L)/.test(last.move) ? 2 : 1;
        if (times === 2 && round.moves.findLast(({ move }) => /^[^ds]/.test(move)) !== last) covered++;
        for (const [seat, more] of pointsOf(round, { ...VALUES, K: 1, KL: 50 }).entries())
          points[round.lineup[scoring === 'winner' ? round.winner : seat]] += times * more;
      }
      expect(isDecided()).toBe(true);
      wins[points.indexOf(best())]++;
      if (series > 0) continue;
      const totals = result.players.map(({ label }, player) => `${label} ${points[player]}`).join(', ');
      expect(
        replayText(await replay({ file: log, game: 0 }))
          .trimEnd()
          .split(': ')
          .at(-1),
      ).toBe(totals);
    }
    expect(covered).toBeGreaterThan(5);
    expect(result.players.map((player) => player.wins)).toEqual(wins);
    expect(timeless(await runSeries(setup))).toEqual(timeless(result));
    expect(seriesFlags(result.series).join(' ')).toBe(
      `--series points --values K=1,KL=50${scoring === 'winner' ? ' --scoring winner' : ''} --double O,9L`,
    );
  },
);

test('the usual scoring is stored as in 0.1.0', async () => {
  const { series } = await runSeries({ ...SETUP, series: 'points', scoring: 'Penalty', double: [] });
  expect(series).toStrictEqual({ mode: 'points', maxGames: 200, limit: 100, values: Object.values(VALUES) });
});

test.each([
  [{ series: 'points', rules: { finish: 'places' } }, 'needs finish=first'],
  [{ series: 'winner-fewer', limit: 50 }, 'only to the series points'],
  [{ series: 'points', values: 'Q=20' }, '"Q" is no rank or card'],
  [{ series: 'points', values: 'KL=20,zelený král=3' }, 'KL is given twice'],
  [{ series: 'points', double: 'O K' }, 'with commas between them'],
  [{ series: 'points', scoring: 'winer' }, 'Did you mean winner?'],
  [{ series: 'loser-more', double: 'O' }, 'double applies only to the series points'],
  [{ series: 'winner-fewer', scoring: 'winner' }, 'scoring applies only to the series points'],
  [{ series: 'points', values: { O: 20, over: 3 } }, 'given twice'],
  [{ series: 'points', limit: 0 }, 'limit must be'],
])('the series %j is refused', async (options, message) => {
  await expect(runSeries({ ...SETUP, ...options })).rejects.toThrow(message);
});
