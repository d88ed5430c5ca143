// A review's gains are those of real code, and of real matches.
import { writeFileSync } from 'node:fs';
import {
  cardsOf,
  countCards,
  createPlayer,
  firstCard,
  isPlay,
  longestSuit,
  namedSuit,
  play,
  playedCard,
  Rank,
  rankOf,
  rankSet,
  runMatch,
  runReview,
  suitSet,
} from 'prsi-sim';
import aceFirst from 'prsi-sim/strategies/ace-first';
import grandmaster from 'prsi-sim/strategies/grandmaster';
import greedy from 'prsi-sim/strategies/greedy';
import krejca from 'prsi-sim/strategies/krejca';
import { expect, test } from 'vitest';
import { advisedIn } from '../../dist/src/report/kinds/review/changes.js';
import { documentOf } from '../../dist/src/report/present.js';
import { onAce, quickPlugin } from '../support/bots.js';
import { folderWith, timeless, workIn } from '../support/cli.js';

const HERE = { seed: 'gains', inProcess: true };
const [SEVENS, OVERS] = [Rank.Seven, Rank.Over].map(rankSet);
const rankIn = (move) => (isPlay(move) ? rankOf(playedCard(move)) : undefined);
const isPlain = (move) => ![undefined, Rank.Seven, Rank.Over, Rank.Ace].includes(rankIn(move));
const overOf = (view) => play(firstCard(view.playable & OVERS), longestSuit(view.hand & ~OVERS));

const changed = (strategy, instead) => ({
  name: 'changed',
  create({ rules, rng }) {
    const [base, judge] = [strategy, grandmaster].map((one) => createPlayer(one, { rules, rng }));
    return { choose: (view) => instead(view, base.choose(view), judge) };
  },
});

const starter = {
  name: 'starter',
  create: () => ({
    choose(view) {
      const cards = cardsOf(view.playable);
      if (cards.length === 0) return view.pass;
      return play(cards.find((card) => rankOf(card) !== Rank.Over) ?? cards[0], longestSuit(view.hand));
    },
  }),
};

const winRateOf = async (player, games, seed) =>
  (await runMatch({ ...HERE, players: [player, 'greedy'], games, seed })).players[0].winRate;

/** What a match measures on the deals of the review's gains. */
async function realGain({ changeGames, seed }, before, after) {
  const [then, now] = await Promise.all(
    [before, after].map((one) => winRateOf(one, changeGames, `${seed}/confirm`)),
  );
  return now - then;
}

test.each([
  [
    krejca,
    2000,
    'When it would draw or stand and can play an over, play that instead, and name the suit that it holds most cards of, not counting overs.',
    (view, move) => (!isPlay(move) && view.playable & OVERS ? overOf(view) : move),
  ],
  [
    aceFirst,
    10_000,
    'When it would play a plain card (no seven, over or ace) and can play a seven, play that instead.',
    (view, move) => (isPlain(move) && view.playable & SEVENS ? firstCard(view.playable & SEVENS) : move),
  ],
  [
    starter,
    4000,
    'When it holds 1 or 2 cards, and it would play an over, name the suit that it holds most cards of, not counting overs.',
    (view, move) => (countCards(view.hand) <= 2 && rankIn(move) === Rank.Over ? overOf(view) : move),
  ],
])(
  'the first advice for a bot, written as code, gains what the review says (%#) @slow',
  async (strategy, games, sentence, instead) => {
    const review = await runReview({ ...HERE, players: [strategy, 'greedy'], games });
    const [{ gain, needsJudge }] = advisedIn(review);
    expect(documentOf(review).details[0]).toContain(`1. ${sentence} That gains`);
    expect(needsJudge).toBe(false);
    const better = changed(strategy, instead);
    // The sentence leaves ties open.
    expect(Math.abs((await realGain(review, strategy, better)) - gain.value)).toBeLessThan(0.006);
    expect(await winRateOf(better, 20_000, 'fresh')).toBeGreaterThan(
      (await winRateOf(strategy, 20_000, 'fresh')) + 0.01,
    );
  },
);

test("greedy's costliest kind loses when it is mended alone, and both gains are exactly those of matches @slow", async () => {
  const review = await runReview({ ...HERE, players: ['greedy', 'greedy'], games: 2000 });
  const gains = review.kinds.slice(0, 8).map(({ gain }) => gain.value);
  expect(gains).toEqual(gains.toSorted((a, b) => b - a));
  expect(review.kinds[8].gain).toBeUndefined();
  const last = review.kinds[7];
  expect(last).toMatchObject({ played: 'plain', best: 'pass' });
  expect(last.lossPerGame).toBe(Math.max(...review.kinds.map((kind) => kind.lossPerGame)));
  expect(last.gain.interval[1]).toBeLessThan(-0.05);
  const drawing = changed(greedy, (view, move, judge) =>
    isPlain(move) && !isPlay(judge.choose(view)) ? view.pass : move,
  );
  expect(last.gain.value).toBeCloseTo(await realGain(review, greedy, drawing), 9);
  expect(review.winRate + review.judgeGain.value).toBeCloseTo(
    await winRateOf('grandmaster', 2000, review.seed),
    9,
  );
  const { details } = documentOf(review);
  expect(details).toContain('No change was found that clearly gains without a judge.');
  expect(details.join('\n')).toMatch(/do not pay alone, but lose: .*drawing in place of a plain card/);
});

test('a change is narrowed to the situation in which it pays', async () => {
  // It names its longest suit while it holds few cards, and otherwise its shortest.
  const analyse = (view) =>
    view.legalMoves().map((move) => {
      const held = countCards(view.hand & ~OVERS & suitSet(namedSuit(move))) / 100;
      const sign = countCards(view.hand) <= 2 ? 1 : -1;
      return { move, chance: rankIn(move) === Rank.Over ? 0.5 + sign * held : 0 };
    });
  const judge = { name: 'fickle', create: () => ({ choose: (view) => view.legalMoves()[0], analyse }) };
  const { changes } = await runReview({ ...HERE, players: ['random', 'greedy'], judge, games: 10_000 });
  const [best, ...others] = changes.filter(({ played, needsJudge }) => played === 'over' && needsJudge);
  expect(best).toMatchObject({ best: 'over', situation: 'hand:1-2', verdict: 'gains' });
  expect(others.find(({ situation }) => !situation).gain.value).toBeLessThan(best.gain.value);
});

test('a bot with luck and a memory is measured as real code would play @slow', async () => {
  const moody = {
    name: 'moody',
    create({ rng }) {
      let asked = 0;
      return {
        newGame() {
          asked = 0;
        },
        choose: (view) => view.legalMoves().at((asked++ + rng.below(2)) % view.legalMoves().length),
      };
    },
  };
  const review = await runReview({ ...HERE, players: [moody, 'greedy'], games: 400 });
  const { gain } = review.kinds.find(({ played, best }) => played === 'pass' && best === 'plain');
  const playing = changed(moody, (view, move, judge) => {
    const judged = judge.choose(view);
    return !isPlay(move) && isPlain(judged) ? judged : move;
  });
  expect(gain.value).toBeCloseTo(await realGain(review, moody, playing), 9);
  expect(gain.interval[0]).toBeGreaterThan(0);
});

test('a bot that cannot bear a replaced move gets its review without gains @slow', async () => {
  const touchy = {
    name: 'touchy',
    create() {
      let last = null;
      return {
        newGame() {
          last = null;
        },
        choose(view) {
          if (last && view.moveAt(last.turn) !== last.move) throw new Error('not my move');
          last = { turn: view.turns, move: view.legalMoves()[0] };
          return last.move;
        },
      };
    },
  };
  const review = await runReview({ ...HERE, players: [touchy, 'greedy'], games: 200 });
  expect(review.changes).toBeUndefined();
  expect(review.judgeGain.value).toBeGreaterThan(0);
  expect(review.warnings).toEqual([
    expect.stringMatching(/moves were replaced, touchy threw Error: not my move/),
  ]);
  expect(documentOf(review).details[0]).toContain('promises no gain');
  const { changes, warnings } = await runReview({
    ...HERE,
    players: [touchy, 'greedy'],
    games: 200,
    onFault: 'forfeit',
  });
  expect(changes.length).toBeGreaterThan(0);
  expect(warnings).toEqual([expect.stringContaining('were forfeited')]);
});

test("forfeits that only the judge's play brings about are said @slow", async () => {
  const jumpy = {
    name: 'jumpy',
    create: () => ({
      choose(view) {
        if (view.turns > 60) throw new Error('too long');
        return view.legalMoves()[0];
      },
    }),
  };
  const review = await runReview({ ...HERE, players: ['greedy', jumpy], games: 200, onFault: 'forfeit' });
  const judged = await runMatch({ ...HERE, players: ['grandmaster', jumpy], games: 200, onFault: 'forfeit' });
  const { error } = judged.players[1].faults;
  expect(documentOf(review).caveats.join(' ')).toContain(
    `With the judge in the player's seat, jumpy forfeited ${error} of 200 games`,
  );
});

test('a bot that hangs forfeits in the games of a change too @slow', async () => {
  workIn(folderWith());
  writeFileSync('bot.cjs', quickPlugin(onAce('if (view.turns > 8) for (;;);')));
  const review = await runReview({
    players: ['./bot.cjs', 'greedy'],
    seed: '7',
    games: 2,
    onFault: 'forfeit',
    moveTimeout: 0.2,
  });
  expect(review.changes.length).toBeGreaterThan(0);
});

test('a checkpoint that goes on to more games measures its changes anew @slow', async () => {
  workIn(folderWith());
  const options = { ...HERE, players: ['krejca', 'greedy'] };
  await runReview({ ...options, games: 100, checkpoint: 'run.json' });
  expect(timeless(await runReview({ ...options, games: 300, checkpoint: 'run.json' }))).toEqual(
    timeless(await runReview({ ...options, games: 300 })),
  );
});

test('a comparison leads with the win rate, although the stronger player has the higher loss @slow', async () => {
  const review = await runReview({ ...HERE, players: ['champion', 'greedy'], compare: 'mcts', games: 400 });
  expect(review.compared.lossPerGame.change.value).toBeGreaterThan(0);
  expect(documentOf(review).verdict).toMatch(/^champion wins more than mcts: /);
});
