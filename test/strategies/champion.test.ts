import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import {
  advise,
  countCards,
  createPlayer,
  createRng,
  DRAW,
  Game,
  resolveRules,
  runMatch,
  setOf,
} from 'prsi-sim';
import champion from 'prsi-sim/strategies/champion';
import { describe, expect, test } from 'vitest';
import { encodeWeights } from '../../dist/src/formats/weights.js';
import { chanceOf } from '../../dist/src/learn/logistic.js';
import { Afterstate } from '../../dist/strategies/champion/network/afterstate.js';
import { Encoder } from '../../dist/strategies/champion/network/features.js';
import { Inferences } from '../../dist/strategies/champion/network/inferences.js';
import { oddsGrade } from '../../dist/strategies/champion/network/odds.js';
import { FEATURES, MAX_ACTIVE } from '../../dist/strategies/champion/network/shape.js';
import { openWeights } from '../../dist/strategies/champion/network/weights.js';
import { shippedWeights } from '../../dist/strategies/champion/shipped.js';
import { anyRules, classic } from '../support/arbitraries.js';
import { folderWith, ROOT } from '../support/cli.js';

const PRESETS = join(ROOT, 'strategies/champion/presets.weights');
const GENERAL = join(ROOT, 'strategies/champion/general.weights');
const match = (players, options) =>
  runMatch({ players, seed: 'champion', games: 600, inProcess: true, ...options });

/** Calls `check` before every move of a random game, under many rule sets. */
function forAnyMove(check) {
  const property = fc.property(anyRules.map(classic), fc.nat(), (rules, deal) => {
    const game = new Game(rules).deal('any', deal);
    const rng = createRng(String(deal));
    const tools = { afterstate: new Afterstate(game.rules), inferences: new Inferences() };
    while (!game.over && game.turns < 120) {
      const move = game.legalMoves()[rng.below(game.legalMoves().length)];
      tools.inferences.catchUp(game.view);
      tools.afterstate.open(game.view);
      tools.afterstate.after(game.view, move);
      const afterwards = check(game, tools);
      game.play(move);
      afterwards?.(move);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
}

describe('what the network is shown', () => {
  test('every feature stays inside its group', () => {
    const faults = [];
    forAnyMove((game, { afterstate, inferences }) => {
      const encoder = new Encoder(new Int32Array(MAX_ACTIVE), afterstate);
      for (const name of ['put', 'putIf']) {
        encoder[name] = (...given) => {
          const [value, values] = given.slice(-2);
          const isInside = Number.isInteger(value) && value >= 0 && value < values;
          if (given[0] !== false && !isInside) faults.push(`${value} of ${values} at ${encoder.group}`);
          Encoder.prototype[name].apply(encoder, given);
        };
      }
      if (encoder.encode(game.view, inferences, 0) > MAX_ACTIVE) faults.push('too many');
      if (encoder.group !== FEATURES) faults.push(`${encoder.group} features`);
    });
    expect([...new Set(faults)]).toEqual([]);
  });

  test('the afterstate of a move is what the engine makes of it', () => {
    forAnyMove((game, { afterstate }) => {
      const { seat, view } = game;
      const mayGuess =
        view.talonSize > 0 && view.owed > view.talonSize && view.owed >= countCards(view.unseen);
      return (move) => {
        const { hand, incoming, top, suit, owed, stopped, pile, talonSize } = afterstate;
        expect([top, suit, owed, stopped, pile, talonSize]).toEqual([
          view.top,
          view.suit,
          view.owed,
          view.stopped,
          view.pile,
          view.talonSize,
        ]);
        // See the note in Afterstate.draw.
        if (!mayGuess) expect(game.handOf(seat) & hand).toBe(hand);
        expect(view.cardsHeld(seat) - incoming).toBe(countCards(hand));
        if (move !== DRAW) expect(incoming).toBe(0);
      };
    });
  });

  test('after a flip it knows the card that it would draw', () => {
    const game = new Game({ recycle: 'flip' }).deal('flip');
    const oldest = game.top;
    while (game.view.pileSize < 2) game.play(game.legalMoves()[0]);
    while (game.view.talonSize > 0) game.play(game.pass);
    const afterstate = new Afterstate(game.rules);
    afterstate.open(game.view);
    afterstate.after(game.view, DRAW);
    expect([afterstate.hand, afterstate.incoming]).toEqual([game.view.hand | setOf([oldest]), 0]);
  });

  test('odds run from never to surely', () => {
    // One of 10 unseen cards is among 5 held half of the time. Of 6, one must be.
    expect([oddsGrade(10, 5, 0), oddsGrade(10, 0, 3), oddsGrade(10, 5, 1), oddsGrade(10, 5, 6)]).toEqual([
      0, 0, 3, 7,
    ]);
    for (const x of [-40, -3, 0, 0.5, 3, 40]) expect(chanceOf(x)).toBeCloseTo(1 / (1 + Math.exp(-x)), 3);
  });
});

describe('the shipped player', () => {
  test.each([
    [['champion', 'random'], { preset: 'pub' }, 0.8],
    [['champion', 'greedy'], {}, 0.62],
    [['champion', 'greedy', 'greedy'], { games: 6000 }, 0.34],
    [['champion', 'greedy'], { rules: { greenKing: 'stack', playAfterDraw: true, handSize: 6 } }, 0.53],
    [['champion:search=8', 'greedy'], { games: 150 }, 0.55],
  ])('%j with %j wins more than %d @slow', async (players, options, least) => {
    expect((await match(players, options)).players[0].winRate).toBeGreaterThan(least);
  });

  test('search changes some of its moves, and a larger one rates them otherwise', () => {
    const rules = resolveRules();
    const [plain, searching, deeper] = [0, 8, 40].map((search) =>
      createPlayer(champion, { rules, rng: createRng('search'), options: { search } }),
    );
    const views = Array.from({ length: 60 }, (_, deal) => new Game(rules).deal('search', deal).view);
    const changed = views.filter((view) => deeper.choose(view) !== plain.choose(view));
    expect(changed.length).toBeGreaterThan(0);
    expect(changed.length).toBeLessThan(30);
    const chances = [plain, searching, deeper].map((player) => player.analyse(changed[0])[0].chance);
    expect(new Set(chances).size).toBe(3);
  });

  test('finishes its games against itself @slow', async () => {
    expect((await match(['champion', 'champion'], { games: 400 })).unfinished).toBeLessThan(4);
  });

  test('has weights for the presets, and others for all other rules', () => {
    const fileFor = (...rules) =>
      openWeights(shippedWeights(resolveRules(...rules))).name.match(/(\w+)\.weights$/)[1];
    for (const preset of ['standard', 'klein', 'krejca', 'pub'])
      expect(fileFor({ maxTurns: 5000 }, preset)).toBe('presets');
    for (const rules of [{ players: 3 }, { maxTurns: 20 }, { greenKing: 'draw' }])
      expect(fileFor(rules)).toBe('general');
  });

  test('its weights are small, and say how they were made', () => {
    expect(statSync(PRESETS).size + statSync(GENERAL).size).toBeLessThan(1_000_000);
    expect(openWeights(readFileSync(PRESETS)).command).toMatch(
      /^prsi-sim train --for champion --mix presets .* --seed presets$/,
    );
    expect(openWeights(readFileSync(GENERAL)).command).toMatch(
      /^prsi-sim train --for champion --mix random .* --seed polish$/,
    );
  });

  test.each(['champion', 'champion:search=50'])('%s sees a sure win', async (strategy) => {
    const { moves: estimates } = await advise({
      strategy,
      position: { hand: '9H', top: '8H', opponents: [1] },
      seed: '1',
    });
    expect(estimates[0]).toMatchObject({ move: '9H', chance: expect.closeTo(1) });
    expect(estimates[1].chance).toBeLessThan(0.95);
  });
});

describe('a weights file', () => {
  const good = readFileSync(PRESETS);
  function play(content, options = {}, rules = {}) {
    const weights = join(folderWith(content === undefined ? {} : { w: content }), 'w');
    return match([{ strategy: 'champion', options: { weights, ...options } }], { games: 2, rules });
  }
  const refusal = (reason) => ({ name: 'InputError', message: expect.stringContaining(reason) });

  test.each([
    ['does not exist', undefined],
    ['is some other kind of file', ''],
    ['is some other kind of file', '{"format":1,"kind":"match"}'],
    ['has format 2', Buffer.concat([Buffer.from('{"format":2'), good.subarray(11)])],
    ['is damaged', good.subarray(0, 100_000)],
    [
      'is damaged: it has the wrong length',
      encodeWeights({ values: [0], command: '', rules: 'any' }, 'champion'),
    ],
    ['is damaged: its checksum', good.map((byte, at) => (at === 50_000 ? byte ^ 1 : byte))],
  ])('is refused if it %s', async (reason, content) => {
    await expect(play(content)).rejects.toMatchObject(refusal(reason));
  });

  test('is refused under other rules, unless that is asked for', async () => {
    await expect(play(good, {}, { sevenPenalty: 3 })).rejects.toMatchObject(
      refusal('was trained for sevenPenalty=2, not 3'),
    );
    expect((await play(good, { anyRules: 'yes' }, { sevenPenalty: 3 })).games).toBe(2);
  });

  test('of format 1 still means what it did', async () => {
    const weights = join(ROOT, 'test/fixtures/formats/weights-1.weights');
    const { players, turns } = await match([{ strategy: 'champion', options: { weights } }, 'greedy'], {
      games: 200,
    });
    expect([players[0].wins, turns.mean]).toMatchInlineSnapshot(`
      [
        136,
        48.68,
      ]
    `);
  });
});
