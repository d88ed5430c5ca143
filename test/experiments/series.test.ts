import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { replay, runSeries } from 'prsi-sim';
import { expect, test } from 'vitest';
import { gamesOf } from '../support/batch.js';
import { folderWith } from '../support/cli.js';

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
