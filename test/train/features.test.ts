// A weights file names its features. The name is a hash of what they are in these games, so it changes when they do.
// After such a change, put the new name into FEATURE_SETS and train the shipped weights again.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRng, Game, Observer, resolveRules } from 'prsi-sim';
import { expect, onTestFinished, test } from 'vitest';
import { FEATURE_SETS } from '../../dist/src/formats/constants.js';
import { decodeWeights, encodeWeights } from '../../dist/src/formats/weights.js';
import * as at from '../../dist/src/learn/network/layout.js';
import { Network } from '../../dist/src/learn/network/network.js';
import { Inferences } from '../../dist/strategies/champion/network/inferences.js';
import { Network as ChampionNetwork } from '../../dist/strategies/champion/network/network.js';
import { Rater } from '../../dist/strategies/champion/network/rater.js';
import * as shape from '../../dist/strategies/champion/network/shape.js';
import { ROOT } from '../support/cli.js';

const OPTIONS = [
  {},
  { recycle: 'flip', redSevenReturns: true, handSize: 5 },
  { greenKing: 'stack', eightReverses: true, playAfterDraw: true, noSevenLast: true, finish: 'places' },
  { greenKing: 'draw', sevenCounter: false, aceCounter: false, overOnOver: false, sevenPenalty: 3 },
  { voluntaryDraw: false, handSize: 2, maxTurns: 15 },
];
const EFFECTS = [
  { several: 'on', cards: { 8: 'skip', UL: 'joker+open', 9: 'single', OH: 'notLast' } },
  {
    several: 'burn',
    recycle: 'flip',
    cards: { K: 'again', T: 'cancel', '9H': 'draw5+counter', U: 'reverse' },
  },
];
const FURTHER = [
  { drawUntilPlayable: true, playAfterDraw: true, recycle: 'flip', cards: { O: 'skip', 7: 'draw2+revive' } },
  { playAfterDebt: true, debts: 'double', cards: { OH: 'draw3', OL: 'cancel' } },
  { cards: { O: 'reverse' }, answers: { 7: '7+9:same+O' }, redSevenReturns: true },
];

/** `featuresUnder` gives, for one game, a function from a view to the features of its moves. */
function fingerprint(sizes, changes, featuresUnder) {
  const hash = createHash('sha256').update(`${sizes}`);
  const rng = createRng('features');
  for (const change of changes) {
    for (let number = 0; number < 40; number++) {
      const game = new Game(resolveRules({ ...change, players: Math.max(2, number % 7) }));
      const featuresOf = featuresUnder(game.rules);
      for (game.deal(rng); !game.over && game.turns < 150; ) {
        hash.update(JSON.stringify(featuresOf(game.view)));
        const moves = game.legalMoves();
        game.play(moves[rng.below(moves.length)]);
      }
    }
  }
  return hash.digest('hex').slice(0, 8);
}

test("the grandmaster's features have their name", () => {
  const network = new Network();
  const { words } = network;
  const observer = new Observer();
  const featuresOf = (view) =>
    Array.from({ length: network.rate(observer.observe(view)) }, (_, index) => {
      const rating = at.RATINGS + index * at.RATING_BYTES;
      const features = new Uint16Array(words.buffer, rating, words[(rating + at.RATED_COUNT) / 4]);
      return features.length > 0 && [words[(rating + at.RATED_STACK) / 4], ...features.toSorted()];
    });
  const nameOf = (features, changes) =>
    fingerprint([features, at.WIDE, at.NARROW, at.HEADS, at.STACKS], changes, () => featuresOf);
  expect(FEATURE_SETS.grandmaster).toBe(nameOf(at.FEATURES, [...OPTIONS, ...EFFECTS, ...FURTHER]));
  // Weights of these still open, so they must keep their meaning.
  expect(nameOf(at.FURTHER_FEATURE, [...OPTIONS, ...EFFECTS])).toBe('eda0bff2');
});

test("the champion's features have their name", () => {
  const network = new ChampionNetwork();
  const featuresUnder = (rules) => {
    const [rater, inferences] = [new Rater(network, rules), new Inferences()];
    return (view) => {
      rater.list(view);
      rater.score(view, inferences);
      return Array.from({ length: rater.count }, (_, index) => [
        ...network.lists.subarray(index * shape.MAX_ACTIVE, rater.ends[index]).toSorted(),
      ]);
    };
  };
  const sizes = [shape.FEATURES, shape.WIDE, shape.NARROW];
  expect(FEATURE_SETS.champion).toBe(fingerprint(sizes, OPTIONS, featuresUnder));
});

test('once the features change, a file is refused whether it names the earlier ones or none', () => {
  const unnamed = readFileSync(join(ROOT, 'test/fixtures/formats/weights-1.weights'));
  const open = (bytes) => decodeWeights('w', bytes, 'champion', shape.WEIGHTS);
  const named = encodeWeights(open(unnamed), 'champion');
  const { champion } = FEATURE_SETS;
  expect(Buffer.from(named).toString('latin1', 0, 100)).toContain(`"features":"${champion}"`);
  expect(open(named).command).toBe(open(unnamed).command);
  onTestFinished(() => Object.assign(FEATURE_SETS, { champion }));
  FEATURE_SETS.champion = 'later';
  for (const bytes of [named, unnamed])
    expect(() => open(bytes)).toThrow(
      `w was trained on the features ${champion}, and this prsi-sim has later`,
    );
});
