// The grandmaster's WebAssembly against the engine, and against the same arithmetic written plainly.
import {
  cardsOf,
  cardText,
  countCards,
  createRng,
  DRAW,
  Game,
  isPlay,
  Observer,
  parsePosition,
} from 'prsi-sim';
import { expect, test } from 'vitest';
import { PLAYABLE } from '../../dist/src/engine/observation-layout.js';
import { hasFurtherRules } from '../../dist/src/engine/rule-table.js';
import * as at from '../../dist/src/learn/network/layout.js';
import { Network } from '../../dist/src/learn/network/network.js';
import { LearningNetwork, OptimisedNetwork } from '../../dist/src/learn/train/grandmaster/networks.js';
import { atEveryTurn } from '../support/positions.js';

const range = (length, from = 0) => Array.from({ length }, (_, index) => from + index);
const AFTERSTATE = 'hand incoming stock talonSize pile top suit owed isStopped answers followers next'.split(
  ' ',
);
const [RIVAL_MOVES, MAY_PLAY_DRAWN] = [0, 3];

/** The group that all ranks share. */
const [RANKS_FROM, RANKS_TO] = [1892, 2292];

const network = new Network();
const observer = new Observer();

function afterstateOf(move) {
  network.call.setAfterstate(move);
  return Object.fromEntries(
    AFTERSTATE.map((name, index) => [name, network.words[at.AFTERSTATE / 4 + index]]),
  );
}

function ratingOf({ words }, index) {
  const rating = at.RATINGS + index * at.RATING_BYTES;
  const count = words[(rating + at.RATED_COUNT) / 4];
  return {
    features: [...new Uint16Array(words.buffer, rating, count)],
    stack: words[(rating + at.RATED_STACK) / 4],
  };
}

test('an afterstate agrees with the engine, and guesses no card', () => {
  atEveryTurn((game) => {
    const next = new Game(game.rules);
    return () => {
      network.rate(observer.observe(game.view));
      for (const move of game.legalMoves()) {
        const after = afterstateOf(move);
        next.copyFrom(game);
        next.play(move);
        const hand = next.handOf(game.seat);
        const keepsTurn = after.next !== RIVAL_MOVES && after.next !== MAY_PLAY_DRAWN;
        // Where a seat is out or about to be, the turn may come round at once.
        const isQuiet = !next.over && range(game.rules.players).every((seat) => next.handOf(seat) !== 0);
        const { notLast } = game.ruleTable.cards;
        // How long a draw goes on is only estimated, unless its cards are known.
        const isLong = move === DRAW && game.owed === 0 && game.rules.drawUntilPlayable;
        const isKnown = range(next.history[next.turns - 1] >> 11).every(
          (index) => index < 16 && game.view.talonCard(index) >= 0,
        );
        if (isLong && !isKnown) {
          if (countCards(after.hand) + after.incoming <= countCards(game.hand))
            expect.fail('it drew nothing');
          continue;
        }
        const agrees = [
          (after.hand & ~hand) === 0 && countCards(after.hand) + after.incoming === countCards(hand),
          after.talonSize === next.view.talonSize && after.pile === next.view.pile,
          after.top === next.top && after.suit === next.suit,
          after.owed === next.owed + next.runDebt,
          !isQuiet ||
            (next.drawn >= 0 ? after.next === MAY_PLAY_DRAWN : keepsTurn === (next.seat === game.seat)),
          !isQuiet ||
            next.seat === game.seat ||
            (((next.hand & after.answers) ^ next.playable) & ~notLast) === 0,
          !isQuiet || next.seat === game.seat || after.isStopped === Number(next.stopped),
        ];
        if (agrees.includes(false)) expect.fail(`${agrees} after move ${move} of turn ${game.turns}`);
      }
    };
  });
});

/** Seat 0 owes four cards. Of the four that it cannot see, two are in the talon. */
function drawPast(pile) {
  const hand = cardsOf(-1)
    .map(cardText)
    .filter((card) => !pile.includes(card))
    .slice(4);
  const game = parsePosition(`hands ${hand.join(' ')}, ??; pile ${pile}; owed 4`, {});
  network.rate(observer.observe(game.view));
  const { hand: after, incoming } = afterstateOf(DRAW);
  return {
    talon: game.view.talonSize,
    unseen: countCards(game.view.unseen),
    sure: cardsOf(after & ~game.view.hand).map(cardText),
    incoming,
  };
}

test('a debt that outlasts the talon is not taken for all the unseen cards', () => {
  expect(drawPast('8B 9B TB 7L 7B')).toEqual({ talon: 2, unseen: 4, sure: [], incoming: 4 });
  expect(drawPast('8B 7B 7L')).toEqual({ talon: 2, unseen: 4, sure: ['7B', '8B'], incoming: 2 });
});

test('it rates every legal move but overs that are alike, with features that fit the layout', () => {
  const stacks = new Set();
  const start = (game) => () => {
    const count = network.rate(observer.observe(game.view));
    const { notLast, single } = game.ruleTable.cards;
    const kindOf = (move) =>
      isPlay(move) && move >= 32 && !game.view.oversDiffer
        ? `${move >> 5} ${(notLast >> move) & 1} ${(single >> move) & 1}`
        : `${move}`;
    const rated = range(count).map((index) => network.moveAt(index));
    if (
      `${rated.map(kindOf).sort()}` !== `${[...new Set(game.legalMoves().map(kindOf))].sort()}` ||
      !rated.every((move) => game.isLegal(move))
    )
      expect.fail(`it rated ${rated}`);
    for (const { features, stack } of range(count).map((index) => ratingOf(network, index))) {
      if (features.length >= at.MAX_ACTIVE || features.some((feature) => feature >= at.FEATURES))
        expect.fail(`${features}`);
      // A value that overflows its group would sooner or later pass the next feature.
      if (
        features
          .slice(1)
          .some(
            (feature, index) => feature <= features[index] && (feature < RANKS_FROM || feature >= RANKS_TO),
          )
      )
        expect.fail(`${features}`);
      stacks.add(stack);
    }
    if (network.call.countFeatures() !== (hasFurtherRules(game.rules) ? at.FEATURES : at.FURTHER_FEATURE))
      expect.fail(`there are ${network.call.countFeatures()} features`);
  };
  atEveryTurn(start);
  atEveryTurn(start, { runs: 40, changes: { players: 2, several: 'off', voluntaryDraw: true } });
  expect([...stacks].sort()).toEqual(range(at.STACKS));
});

function forward(weights, { features, stack }) {
  const layer = (inputs, start, width) =>
    range(width).map((unit) =>
      [...inputs.map((level) => Math.max(0, level)), 1].reduce(
        (sum, level, from) => sum + level * weights[stack * at.STACK + start + from * width + unit],
        0,
      ),
    );
  const wide = range(at.WIDE).map((unit) =>
    features.reduce((sum, feature) => sum + weights[at.FIRST + feature * at.WIDE + unit], 0),
  );
  return layer(layer(layer(wide, at.SECOND, at.NARROW), at.THIRD, at.NARROW), at.OUTPUT, at.HEADS);
}

/** Its first layer needs no rounding, and no unit's sum is exactly zero, where a slope has two values. */
function ratedAtRandom() {
  const learner = new LearningNetwork();
  const rng = createRng('network');
  learner.setWeights(
    learner.weights.map((_, index) =>
      index < at.FIRST ? 0.5 * rng.fraction() - 0.25 : (rng.below(401) - 200) / at.FIRST_UNIT,
    ),
  );
  learner.rate(observer.observe(new Game({ players: 3 }).deal('2').view));
  return { learner, rating: ratingOf(learner, 0) };
}

test('forward', () => {
  const { learner, rating } = ratedAtRandom();
  for (const [head, logOdds] of forward(learner.weights, rating).entries()) {
    expect(learner.logOddsAt(0, head)).toBeCloseTo(logOdds, 5);
    expect(learner.chanceAt(0, head)).toBeCloseTo(1 / (1 + Math.exp(-logOdds)), 3);
  }
});

test('a sum that saturates does so in the order of its features, whatever other moves the turn has', () => {
  const loud = new Network();
  const rng = createRng('saturation');
  loud.setWeights(
    loud.weights.map((_, index) => (index < at.FIRST ? 0 : (rng.below(24_001) - 12_000) / at.FIRST_UNIT)),
  );
  const game = parsePosition('hands 8H 9H OL KB, ? ? ?; pile TH', {});
  const count = loud.rate(observer.observe(game.view));
  let saturated = 0;
  for (const index of range(count)) {
    const { features } = ratingOf(loud, index);
    const units = new Float32Array(
      loud.words.buffer,
      at.RATINGS + index * at.RATING_BYTES + at.RATED_WIDE,
      at.WIDE,
    );
    for (const unit of range(at.WIDE)) {
      const terms = features.map(
        (feature) => loud.weights[at.FIRST + feature * at.WIDE + unit] * at.FIRST_UNIT,
      );
      const sum = terms.reduce((total, term) => Math.max(-32_768, Math.min(32_767, total + term)), 0);
      if (sum !== terms.reduce((total, term) => total + term)) saturated++;
      expect(units[unit] * at.FIRST_UNIT).toBe(sum);
    }
  }
  expect(count).toBeGreaterThan(2);
  expect(saturated).toBeGreaterThan(100);
});

test('a move is rated alike among others and alone', () => {
  atEveryTurn((game) => () => {
    const observation = observer.observe(game.view).slice();
    const ratings = (words) =>
      range(network.rate(words)).map(
        (index) => `${network.moveAt(index)} ${ratingOf(network, index).features}`,
      );
    const all = ratings(observation);
    const [card] = cardsOf(game.playable).slice(-1);
    if (card === undefined || (card & 7) === 5) return;
    observation[PLAYABLE] = 1 << card;
    if (ratings(observation).some((rating) => !all.includes(rating))) expect.fail(`in turn ${game.turns}`);
  });
});

test('backward gives the slope of every weight', () => {
  const { learner, rating } = ratedAtRandom();
  const misses = [0.5, -0.3, 0.2, 0];
  const weights = Float64Array.from(learner.weights);
  const output = () =>
    forward(weights, rating).reduce((sum, logOdds, head) => sum + logOdds * misses[head], 0);
  const before = output();
  learner.keep(7, 0);
  learner.teach(7, ...misses);
  const inStack = range(at.STACK, rating.stack * at.STACK).filter(
    (index) => index % 13 === 0 || index % at.STACK >= at.OUTPUT,
  );
  const rows = [rating.features[0], rating.features.at(-1), at.FEATURES - 1].flatMap((feature) =>
    range(at.WIDE, at.FIRST + feature * at.WIDE),
  );
  for (const index of [0, ...inStack, ...rows]) {
    weights[index] -= 1e-7;
    const slope = (before - output()) / 1e-7;
    weights[index] += 1e-7;
    expect(learner.gradient[index] / at.GRADIENT_UNIT).toBeCloseTo(slope, 4);
  }
  expect(inStack.filter((index) => learner.gradient[index] !== 0).length).toBeGreaterThan(100);
});

test('a step is Adam on the sum of the gradients, with decay', () => {
  const optimiser = new OptimisedNetwork();
  const gradientOf = (value) => new Int32Array(at.WEIGHTS).fill(value * at.GRADIENT_UNIT, -1);
  optimiser.weights[0] = 1;
  optimiser.step([gradientOf(3), gradientOf(-1)], 0.01);
  expect(optimiser.weights.at(-1)).toBeCloseTo((0.01 * 0.2 * 2) / (Math.sqrt(0.005 * 4) + 0.01), 6);
  expect(optimiser.weights[0]).toBeCloseTo(1 - 0.01 * 0.05, 6);
});
