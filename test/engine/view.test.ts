import assert from 'node:assert/strict';
import fc from 'fast-check';
import { cardsOf, cardText, createRng, Game, moveText, NO_CARD, parsePosition, positionText } from 'prsi-sim';
import { expect, test } from 'vitest';
import { EFFECTS } from '../../dist/src/engine/effects.js';
import { gameAt, positionOf } from '../../dist/src/engine/position.js';
import { anyScenario } from '../support/arbitraries.js';
import { CardCounter } from '../support/reference-counter.js';
import { gamePartWay, pickMove, playBoth, seatsOf, textsOf } from '../support/reference-play.js';
import { expectUniform } from '../support/reference-uniform.js';

const upTo = (count) => [...Array(count).keys()];
const anyGame = fc
  .tuple(anyScenario, fc.nat(10))
  .map(([scenario, tenths]) => gamePartWay(scenario, tenths / 10));
const BY_INDEX = ['pileCard', 'talonCard'];
const BY_SEAT = ['cardsHeld', 'placeOf', 'knownCards'];
const BY_CARD = ['debtOf', 'answersTo', 'followersOf', 'joinersOf'];
/** `serial` counts the games that the object has held. */
const UNREAD = ['constructor', 'sample', 'serial'];
const HISTORY = ['historyLength', 'moveAt', 'seatAt', 'drawnAt'];

/** Everything that a view tells, apart from the history. A new member is read too, or fails here. */
function shownBy({ view }) {
  const members = Object.getOwnPropertyNames(Object.getPrototypeOf(view));
  const read = (name) => {
    if (BY_INDEX.includes(name)) return upTo(34).map((index) => view[name](index - 1));
    if (BY_CARD.includes(name)) return view[name](view.top);
    if (name === 'cardsWith') return EFFECTS.map((effect) => view.cardsWith(effect));
    if (BY_SEAT.includes(name)) return upTo(view.players).map((seat) => view[name](seat));
    return typeof view[name] === 'function' ? view[name]() : view[name];
  };
  const shown = members.filter((name) => ![...UNREAD, ...HISTORY].includes(name));
  return Object.fromEntries(shown.map((name) => [name, read(name)]));
}

function sampleOf(game, rng, world = new Game(game.rules)) {
  game.view.sample(world, rng);
  return world;
}

/** Plays seeded moves to the end of the game. */
function playOn(game) {
  const rng = createRng('on');
  const moves = [];
  while (!game.over) {
    moves.push(pickMove(game, rng, 0.4));
    game.play(moves.at(-1));
  }
  return { moves, end: positionOf(game), winner: game.winner };
}

/** The same position, with the unseen cards of each shuffled pack moved on by one place. */
function withHiddenCardsMoved(game) {
  const position = positionOf(game);
  const packOf = (card) => position.reshuffled.findIndex((pack) => pack.includes(card));
  const unseen = cardsOf(game.view.unseen);
  const moved = (card) => {
    const mates = unseen.filter((other) => packOf(other) === packOf(card));
    return unseen.includes(card) ? mates[(mates.indexOf(card) + 1) % mates.length] : card;
  };
  const hands = position.hands.map((hand) => hand.map(moved));
  return gameAt({ ...position, hands, talon: position.talon.map(moved) }, game.rules, 'other');
}

test('states that differ only in hidden cards give the same view and the same sampled worlds', () => {
  let different = 0;
  const property = fc.property(anyGame, (game) => {
    const twin = withHiddenCardsMoved(game);
    if (positionText(twin) !== positionText(game)) different++;
    assert.deepEqual(shownBy(twin), shownBy(game));
    const [world, twinWorld] = [game, twin].map((source) => sampleOf(source, createRng('world')));
    assert.equal(positionText(twinWorld), positionText(world));
    assert.deepEqual(playOn(twinWorld), playOn(world));
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
  expect(different).toBeGreaterThan(40);
});

test('a view has no property that leads to the game', () => {
  expect(Reflect.ownKeys(new Game().view)).toEqual([]);
});

test('the view knows exactly what a card counter works out from the history', () => {
  const knowing = new Set();
  const property = fc.property(anyScenario, (scenario) => {
    let counter: CardCounter | undefined;
    for (const { game, reference } of playBoth(scenario)) {
      const { view } = game;
      const seats = seatsOf(game);
      counter ??= new CardCounter(
        view.rules,
        seats.map((seat) => view.cardsHeld(seat)),
        reference.pile,
      );
      const last = view.historyLength - 1;
      if (last >= 0) {
        const record = {
          seat: view.seatAt(last),
          move: moveText(view.moveAt(last)),
          drew: view.drawnAt(last),
        };
        assert.deepEqual(record, reference.history.at(-1));
        counter.watch(record);
      }
      const talon = upTo(view.talonSize).map((index) => view.talonCard(index));
      const shown = {
        known: seats.map((seat) => textsOf(view.knownCards(seat))),
        talon: talon.map((card) => (card === NO_CARD ? null : cardText(card))),
        unseen: textsOf(view.unseen),
      };
      assert.deepEqual(shown, counter.knowledge(view.seat, textsOf(view.hand)));
      assert.deepEqual(
        upTo(view.pileSize).map((index) => cardText(view.pileCard(index))),
        counter.pile,
      );
      assert.deepEqual(textsOf(view.pile).sort(), counter.pile.toSorted());
      const knowsOthers = shown.known.some((cards, seat) => seat !== view.seat && cards.length > 0);
      if (knowsOthers && view.talonSize > 0) knowing.add(view.rules.recycle);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
  expect([...knowing].sort()).toEqual(['flip', 'shuffle']);
});

test('the moves of an earlier game cannot be read', () => {
  const game = new Game().deal('1');
  playOn(game);
  expect(() => game.deal('1').view.moveAt(0)).toThrow(RangeError);
});

test('a sampled world keeps all that the player knows, holds each card once, and leaves the game alone', () => {
  const property = fc.property(anyGame, (game) => {
    const before = positionOf(game);
    const rng = createRng('worlds');
    const world = new Game(game.rules);
    const packCounts = ({ hands, reshuffled }) =>
      hands.map((hand) => reshuffled.map((pack) => hand.filter((card) => pack.includes(card)).length));
    for (let sample = 0; sample < 2; sample++) {
      const position = positionOf(sampleOf(game, rng, world));
      assert.deepEqual(shownBy(world), shownBy(game));
      assert.deepEqual(packCounts(position), packCounts(before));
      const cards = position.pile.concat(position.talon, ...position.hands);
      assert.deepEqual(
        cards.sort((a, b) => a - b),
        upTo(32),
      );
      playOn(world);
    }
    assert.deepEqual(positionOf(game), before);
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
});

test.each([
  // Five hidden cards in a hand of two, a hand of one and an ordered talon: 5! / 2.
  ['hands *, 8H 9H, TH; talon UH KH; pile 8L', 60],
  // Two of the deck in two hands, and three reshuffled ones in a hand and the talon: 2! × 3!.
  ['hands *, 8H 9H, TH; talon UH KH; pile 8L; reshuffled 9H UH KH', 12],
])('the worlds of %s are equally likely', (position, layouts) => {
  const game = parsePosition(position);
  const world = new Game(game.rules);
  const rng = createRng('uniform');
  expectUniform(
    upTo(3000).map(() => positionText(sampleOf(game, rng, world))),
    layouts,
  );
});

test('a world with other rules is refused', () => {
  const { view } = new Game({ players: 3 }).deal('1');
  expect(() => view.sample(new Game(), createRng('1'))).toThrow('players differs');
});

test('a copy plays on as the original does, and apart from it', () => {
  const property = fc.property(anyGame, (game) => {
    const copy = new Game(game.rules).deal('used');
    playOn(copy);
    copy.copyFrom(game);
    assert.deepEqual(shownBy(copy), shownBy(game));
    assert.equal(copy.view.historyLength, 0);
    assert.deepEqual(playOn(copy), playOn(game));
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});
