import { join } from 'node:path';
import fc from 'fast-check';
import {
  advise,
  cardsOf,
  countCards,
  createPlayer,
  DRAW,
  firstCard,
  hasCard,
  isPlay,
  play,
  playedCard,
  Rank,
  rankOf,
  rankSet,
  reviewGame,
  runMatch,
  runReview,
  suitSet,
} from 'prsi-sim';
import greedy from 'prsi-sim/strategies/greedy';
import { describe, expect, test } from 'vitest';
import { anyRules } from '../support/arbitraries.js';
import { folderWith, timeless } from '../support/cli.js';

const HERE = { seed: 'review', inProcess: true };
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** `greedy`, but `instead` may overrule its move. */
const flawed = (instead) => ({
  name: 'flawed',
  create({ rules, rng }) {
    const base = createPlayer(greedy, { rules, rng });
    return { choose: (view) => instead(view, base.choose(view)) };
  },
});

const shortestSuit = (hand) =>
  [0, 1, 2, 3].sort((a, b) => countCards(hand & suitSet(a)) - countCards(hand & suitSet(b)))[0];

test.each([
  [
    'names its shortest suit',
    { played: 'over', best: 'over' },
    (view, move) =>
      isPlay(move) && rankOf(playedCard(move)) === Rank.Over
        ? play(playedCard(move), shortestSuit(view.hand & ~rankSet(Rank.Over)))
        : move,
  ],
  ['never answers a seven', { played: 'pass', best: 'debt' }, (view, move) => (view.owed > 0 ? DRAW : move)],
  [
    'never plays an ace',
    { played: 'pass', best: 'stop' },
    (view, move) => (isPlay(move) && hasCard(view.cardsWith('skip'), playedCard(move)) ? view.pass : move),
  ],
  [
    'spends an over at the first chance',
    { played: 'over' },
    (view, move) => {
      const overs = view.playable & rankSet(Rank.Over);
      return overs === 0 ? move : play(firstCard(overs), 3 - shortestSuit(view.hand));
    },
  ],
])('what sets a bot that %s apart from greedy is that, above all @slow', async (_, kind, instead) => {
  const { compared } = await runReview({
    ...HERE,
    players: [flawed(instead), 'greedy'],
    compare: 'greedy',
    games: 1000,
  });
  expect(compared.kinds[0]).toMatchObject(kind);
  expect(compared.kinds[0].change.interval[0]).toBeGreaterThan(0);
  expect(compared.lossPerGame.change.interval[0]).toBeGreaterThan(0);
});

test('the loss a game orders players as their win rates do, and the judge loses nothing @slow', async () => {
  const log = join(folderWith(), 'games.jsonl');
  const reviews = [];
  for (const name of ['random', 'ace-first', 'greedy', 'champion', 'grandmaster']) {
    await runMatch({ ...HERE, players: [name, 'greedy'], games: name === 'grandmaster' ? 400 : 2000, log });
    reviews.push(await runReview({ ...HERE, file: log }));
  }
  const [judge] = reviews.splice(-1);
  for (const [at, better] of reviews.slice(1).entries()) {
    expect(better.winRate).toBeGreaterThan(reviews[at].winRate);
    expect(better.lossPerGame).toBeLessThan(reviews[at].lossPerGame);
  }
  expect(judge).toMatchObject({ lossPerGame: 0, kinds: [], worst: [] });
  expect(judge.choices).toBeGreaterThan(400);
});

test('under any rules, a match and its log give the same figures, which add up @slow', async () => {
  const log = join(folderWith(), 'games.jsonl');
  const property = fc.asyncProperty(anyRules, fc.nat(5), fc.boolean(), async (given, seat, isSearch) => {
    const rules = { ...given, maxTurns: Math.min(given.maxTurns, 150) };
    const common = {
      ...HERE,
      player: seat % rules.players,
      judge: isSearch ? 'mc:playouts=1' : 'grandmaster',
    };
    const match = { ...HERE, players: ['random:pass=true', 'greedy'], rules, games: 12 };
    const { matches, ...played } = timeless(await runReview({ ...match, ...common, log }));
    const review = timeless(await runReview({ ...common, file: log }));
    const { kinds, groups, matches: none, ...same } = review;
    expect(played).toMatchObject(same);
    expect(played.kinds.map(({ gain, ...kind }) => kind)).toEqual(expect.arrayContaining(kinds));
    expect(matches).toEqual([timeless(await runMatch(match))]);
    const { wins, interval } = matches[0].players[common.player];
    expect(review).toMatchObject({ wins, winInterval: interval.map((end) => expect.closeTo(end, 9)) });
    expect(sum(review.kinds.map((kind) => kind.lossPerGame))).toBeCloseTo(review.lossPerGame, 9);
    for (const group of ['opponent', 'pending', 'hand']) {
      const own = review.situations.filter(({ situation }) => situation.startsWith(group));
      expect(sum(own.map((one) => one.lossPerGame))).toBeCloseTo(review.lossPerGame, 9);
      expect(sum(own.map((one) => one.choices))).toBe(review.choices);
    }
    for (const { game, turn, played, best, loss, position } of review.worst.slice(0, 1)) {
      const asked = { inProcess: true, strategy: common.judge };
      const advice = await advise({ ...asked, position: { file: log, game, turn } });
      const chanceOf = (move) => advice.moves.find((rated) => rated.move === move).chance;
      expect(advice).toMatchObject({ position, played });
      expect(chanceOf(best) - chanceOf(played)).toBeCloseTo(loss, 5);
      expect((await advise({ ...asked, rules, position })).moves).toHaveLength(advice.moves.length);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

describe('a judge that likes low cards', () => {
  /** A card's chance is 1 less a hundredth of its number, and a pass has none. */
  const seen = [];
  const judge = {
    name: 'low',
    create: () => ({
      choose: (view) => view.legalMoves()[0],
      analyse(view) {
        seen.push(view.legalMoves().length);
        return view
          .legalMoves()
          .map((move) => ({ move, chance: isPlay(move) ? 1 - playedCard(move) / 100 : 0 }));
      },
    }),
  };

  test('charges just what it says, and is asked only about real choices', async () => {
    let lost = 0;
    let choices = 0;
    const highest = {
      name: 'highest',
      create: () => ({
        choose(view) {
          const cards = cardsOf(view.playable);
          choices += Number(view.legalMoves().length > 1);
          if (cards.length === 0) return view.pass;
          lost += (cards.at(-1) - cards[0]) / 100;
          return play(cards.at(-1), 0);
        },
      }),
    };
    const log = join(folderWith(), 'games.jsonl');
    await runMatch({ ...HERE, players: [highest, 'greedy'], games: 100, log });
    const review = await runReview({ ...HERE, file: log, judge });
    expect(review.lossPerGame).toBeCloseTo(lost / 100, 9);
    // Once for the figures, and once for the examples.
    expect([review.choices, seen.length, Math.min(...seen)]).toEqual([choices, 2 * choices, 2]);
    expect(review.worst.map(({ loss }) => loss)).toEqual(
      review.worst.map(({ loss }) => loss).sort((a, b) => b - a),
    );
  });
});

test("one game's losses are those of the whole review, and with luck they give its result", async () => {
  const run = { ...HERE, players: ['greedy', 'random', 'random'], player: 1 };
  const whole = await runReview({ ...run, games: 3 });
  const games = await Promise.all([0, 1, 2].map((game) => reviewGame({ ...run, game })));
  expect(sum(games.map(({ account }) => account.ownMistakes)) / 3).toBeCloseTo(whole.lossPerGame, 9);
  for (const { account, moves, lineup, winner } of games) {
    const own = moves.filter(({ seat }) => lineup[seat] === 1);
    const later = moves.slice(own.at(-1).turn).map(({ loss }) => loss / 2);
    const lastLuck = account.end - own.at(-1).chance - sum(later);
    expect(sum(own.map(({ luck }) => luck)) + lastLuck).toBeCloseTo(account.luck, 9);
    expect(account).toMatchObject({ start: 1 / 3, end: Number(lineup[winner] === 1) });
  }
});

test('a saved review compares as the strategy itself does, on its seed @slow', async () => {
  const common = { inProcess: true, games: 200 };
  const saved = await runReview({ ...common, players: ['random', 'greedy'], seed: 'old' });
  const now = { ...common, players: ['ace-first', 'greedy'] };
  const played = await runReview({ ...now, compare: 'random', seed: 'old' });
  expect((await runReview({ ...now, compare: saved })).compared).toEqual(played.compared);
  await expect(runReview({ ...now, compare: saved, judge: 'champion' })).rejects.toThrow('has another judge');
  const { warnings } = await runReview({
    ...common,
    players: ['ace-first', 'random'],
    preset: 'klein',
    compare: saved,
  });
  expect(warnings).toEqual([expect.stringContaining('had other rules and opponents')]);
});
