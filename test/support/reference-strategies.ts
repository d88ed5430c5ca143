// The baselines in plain code. Each gives, for a ReferenceGame, the chance of every move that it may make.
import { isOver, SUITS } from './reference-game.js';

const count = (cards, test) => cards.filter(test).length;
const best = (items, score) => items.reduce((most, item) => (score(item) > score(most) ? item : most));
const longestSuit = (cards) => best(SUITS, (suit) => count(cards, (card) => card[1] === suit));

function anyOf(choices) {
  const share = 1 / choices.length;
  return Object.fromEntries(
    choices.flatMap((choice) =>
      isOver(choice) ? SUITS.map((suit) => [`${choice}:${suit}`, share / 4]) : [[choice, share]],
    ),
  );
}

export function random({ playable, pass, canPass }, options) {
  return anyOf(playable.length === 0 || (options.pass && canPass) ? [...playable, pass] : playable);
}

export function krejca({ playable, pass, canPass, suit, top }) {
  const candidates = playable.filter((card) => !isOver(card) || card[1] === suit || isOver(top));
  if (candidates.length > 0) return anyOf(candidates);
  return anyOf(canPass ? [pass] : playable);
}

const ACE_FIRST_ORDER = [
  ...SUITS.map((suit) => `A${suit}`),
  ...SUITS.flatMap((suit) => [...'89TUK7'].map((rank) => rank + suit)),
  ...SUITS.map((suit) => `O${suit}`),
];

export function aceFirst({ playable, pass, hand }) {
  const card = ACE_FIRST_ORDER.find((candidate) => playable.includes(candidate)) ?? pass;
  return { [isOver(card) ? `${card}:${longestSuit(hand.filter((held) => held !== card))}` : card]: 1 };
}

export function greedy({ playable, pass, hand }) {
  if (playable.length === 0) return { [pass]: 1 };
  const counted = hand.filter((card) => !isOver(card));
  const plain = playable.filter((card) => !isOver(card));
  if (plain.length === 0) return { [`${playable[0]}:${longestSuit(counted)}`]: 1 };
  const score = ([rank, suit]) =>
    2 * count(counted, (card) => card[1] === suit) - count(counted, (card) => card[0] === rank);
  return { [best(plain, score)]: 1 };
}
