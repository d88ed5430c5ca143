import assert from 'node:assert/strict';
import fc from 'fast-check';
import { cardText, Game, moveText, NO_CARD } from 'prsi-sim';
import { expect, test } from 'vitest';
import { positionOf } from '../../dist/src/engine/position.js';
import { anyScenario } from '../support/arbitraries.js';
import { DECK, inDeckOrder, SUITS } from '../support/reference-game.js';
import { gamePartWay, playBoth, seatsOf, textsOf } from '../support/reference-play.js';

function stateOf(game) {
  const { pile, talon } = positionOf(game);
  return {
    hands: seatsOf(game).map((seat) => textsOf(game.handOf(seat))),
    pile: pile.map(cardText),
    talon: talon.map(cardText),
    places: seatsOf(game).map((seat) => game.placeOf(seat)),
    winner: game.winner,
    turns: game.turns,
    moves: game.legalMoves().map(moveText),
    toMove: !game.over && {
      ...pending(game),
      suit: SUITS[game.suit],
      drawn: game.drawn === NO_CARD ? null : cardText(game.drawn),
      pass: moveText(game.pass),
      run: game.run,
    },
  };
}

const pending = ({ seat, direction, owed, stopped, canPass, runDebt }) => ({
  runDebt,
  seat,
  direction,
  owed,
  stopped,
  canPass,
});

function expectedStateOf(reference) {
  const { hands, pile, talon, finished, turns, over, suit, drawn, pass } = reference;
  return {
    hands: hands.map(inDeckOrder),
    pile,
    talon,
    places: hands.map((_, seat) => finished.indexOf(seat) + 1),
    winner: finished[0] ?? -1,
    turns,
    moves: over ? [] : reference.legalMoves(),
    toMove: !over && { ...pending(reference), suit, drawn, pass, run: reference.run.length },
  };
}

// The comparison means little unless the games get into these corners.
const CORNERS = {
  flip: (game) => game.rules.recycle === 'flip' && game.pile.length === 1 && game.history.some(isPlayRecord),
  reshuffle: (game) =>
    game.rules.recycle !== 'flip' && game.pile.length === 1 && game.history.some(isPlayRecord),
  mustPlay: (game) => game.nothingToDraw && game.rules.voluntaryDraw && !game.canPass,
  emptyDraw: (game) => game.history.at(-1)?.move === 'draw' && game.history.at(-1).drew === 0,
  lapsingDebt: (game) => game.owed > game.talon.length + game.pile.length - 1,
  calledBack: (game) => !game.over && game.hand.length === 0,
  greenStack: (game) => game.top === 'KL' && game.owed > 4,
  playAfterDraw: (game) => game.drawn !== null,
  debtAfterAFinish: (game) => !game.over && game.finished.length > 0 && game.owed > 0,
  runWithDebt: (game) => game.run.length > 1 && game.runDebt > 0,
  burn: (game) =>
    game.rules.several === 'burn' &&
    new Set(game.history.slice(-4).map(({ seat, move }) => seat + move[0])).size === 1 &&
    game.history.length > 3 &&
    game.history.slice(-4).every(isPlayRecord) &&
    game.seat === game.history.at(-1).seat,
  again: (game) => game.has(game.top, 'again') && game.seat === game.history.at(-1)?.seat,
  cancel: (game) => game.owed > 0 && game.playable.some((card) => game.has(card, 'cancel')),
  longDraw: (game) => game.drawn !== null && game.history.at(-1).drew > 1,
  afterDebt: ({ history, seat, drawn, over }) =>
    !over && !drawn && history.at(-1)?.move === 'draw' && history.at(-1).seat === seat,
  doubled: (game) => game.rules.debts === 'double' && game.owed >= 8 && game.has(game.top, 'draw2'),
  covered: (game) => game.turns === 0 && game.pile.length > 2,
  handedOn: (game) => game.owed > 0 && !game.has(game.top, 'draw'),
  overWithDebt: (game) => game.owed > 0 && game.top[0] === 'O',
  revived: (game) => !game.over && game.hand.length === 0 && game.top !== '7H',
  unfinished: (game) => game.over && game.finished.length === 0,
};
const isPlayRecord = ({ move }) => move !== 'draw' && move !== 'stand';

test('the engine matches the plain reference move for move, with each card in one place', () => {
  const unreached = new Set(Object.keys(CORNERS));
  const property = fc.property(anyScenario, (scenario) => {
    const { rules, handSizes } = scenario;
    for (const { game, reference } of playBoth(scenario)) {
      const state = stateOf(game);
      const expected = expectedStateOf(reference);
      // Comparing text first is several times quicker.
      if (JSON.stringify(state) !== JSON.stringify(expected)) assert.deepEqual(state, expected);
      const cards = state.pile.concat(state.talon, ...state.hands);
      assert(cards.length === DECK.length && new Set(cards).size === DECK.length);
      assert(game.over || state.moves.length > 0);
      if (game.turns === 0) {
        const sizes = state.hands.map((hand) => hand.length);
        assert.deepEqual(sizes, handSizes ?? Array(rules.players).fill(rules.handSize));
      }
      for (const corner of unreached) if (CORNERS[corner](reference)) unreached.delete(corner);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
  expect([...unreached]).toEqual([]);
});

test('a used game deals as a new one does', () => {
  const property = fc.property(anyScenario, (scenario) => {
    const used = gamePartWay(scenario, 1).deal('next');
    expect(positionOf(used)).toEqual(positionOf(new Game(scenario.rules).deal('next')));
    expect(stateOf(used)).toEqual(stateOf(new Game(scenario.rules).deal('next')));
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
});
