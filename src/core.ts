// prsi-sim/core: what a bot or a game needs, with no Node API. A name that is exported here stays for good.
export {
  type Card,
  type CardSet,
  cardOf,
  cardSet,
  cardsOf,
  countCards,
  firstCard,
  hasCard,
  longestSuit,
  NO_CARD,
  nthCard,
  Rank,
  rankOf,
  rankSet,
  Suit,
  setOf,
  suitOf,
  suitSet,
  withoutFirst,
} from './engine/cards.js';
export type { Effect } from './engine/effects.js';
export { Game } from './engine/game.js';
export { InputError } from './engine/input/errors.js';
export { DRAW, isPlay, type Move, namedSuit, play, playedCard, STAND } from './engine/moves.js';
export { cardText, moveText, parseCard, parseMove } from './engine/notation.js';
export { Observer } from './engine/observation.js';
export * as OBSERVATION from './engine/observation-layout.js';
export { parsePosition, positionText } from './engine/position-text.js';
export { createRng, type Rng } from './engine/rng.js';
export { answersTo, debtOf, followersOf } from './engine/rule-table.js';
export { type Preset, type Rules, resolveRules } from './engine/rules.js';
export type { View } from './engine/view.js';
export { countWins } from './kernel/playouts.js';
export {
  type Context,
  defineStrategy,
  type Estimate,
  type Player,
  type Strategy,
} from './strategy/contract.js';
export { createPlayer } from './strategy/player.js';
