import assert from 'node:assert/strict';
import { cardsOf, cardText, createRng, Game, moveText } from 'prsi-sim';
import { positionOf } from '../../dist/src/engine/position.js';
import { ReferenceGame } from './reference-game.js';

export const textsOf = (set) => cardsOf(set).map(cardText);
export const seatsOf = (game) => [...Array(game.rules.players).keys()];

export function pickMove(game, rng, passChance) {
  if (game.canPass && rng.fraction() < passChance) return game.pass;
  const plays = game.legalMoves().filter((move) => move !== game.pass);
  return plays.length === 0 ? game.pass : plays[rng.below(plays.length)];
}

/** Plays a scenario on the engine and the reference together, and yields them after the deal and each move. */
export function* playBoth({ rules, handSizes, seed, passChance }) {
  const game = new Game(rules).deal(seed, 0, handSizes);
  const rng = createRng(`moves ${seed}`);
  const { hands, pile, talon } = positionOf(game);
  const reference = new ReferenceGame(
    rules,
    hands.map((hand) => hand.map(cardText)),
    [...pile, ...talon].map(cardText),
  );
  // The order of a reshuffle is all that the reference takes from the engine after the deal.
  const shuffle = (cards) => {
    const rest = positionOf(game).talon.map(cardText);
    assert(rest.every((card) => cards.includes(card)));
    return [
      ...game
        .lastDrawn()
        .map(cardText)
        .filter((card) => cards.includes(card)),
      ...rest,
    ];
  };
  yield { game, reference };
  while (!game.over) {
    const move = pickMove(game, rng, passChance);
    game.play(move);
    reference.move(moveText(move), shuffle);
    yield { game, reference };
  }
}

/** The scenario's game after that share of its moves, from 0 to 1. It is never over. */
export function gamePartWay(scenario, share) {
  const length = [...playBoth(scenario)][0].game.turns;
  for (const { game } of playBoth(scenario)) if (game.turns >= Math.floor(share * (length - 1))) return game;
}
