// The message `move` of docs/reference/protocol.md. It is put together as text, which is quicker than making objects for `JSON.stringify`.
import { type CardSet, DECK_SIZE, firstCard, NO_CARD, withoutFirst } from '../../engine/cards.js';
import { FORFEIT, type Move } from '../../engine/moves.js';
import { cardText, moveText, suitText } from '../../engine/notation.js';
import type { View } from '../../engine/view.js';

const CARDS = Array.from({ length: DECK_SIZE }, (_, card) => `"${cardText(card)}"`);
const MOVES = Array.from({ length: FORFEIT + 1 }, (_, move) => `"${moveText(move)}"`);

function list(length: number, item: (at: number) => string | number | null): string {
  let items = '';
  for (let at = 0; at < length; at++) items += at === 0 ? item(at) : `,${item(at)}`;
  return `[${items}]`;
}

function cardList(cards: CardSet): string {
  let items = '';
  for (let rest = cards; rest !== 0; rest = withoutFirst(rest))
    items += rest === cards ? CARDS[firstCard(rest)] : `,${CARDS[firstCard(rest)]}`;
  return `[${items}]`;
}

/** `told` moves have been sent before. Sending only the new ones keeps a long game linear. */
export function moveLine(view: View, told: number, legal: Move[]): string {
  const { players, talonSize } = view;
  const turn = (at: number): string =>
    `{"seat":${view.seatAt(at)},"move":${MOVES[view.moveAt(at)]},"drew":${view.drawnAt(at)}}`;
  return (
    `{"type":"move","view":{"seat":${view.seat},"hand":${cardList(view.hand)},` +
    `"top":${CARDS[view.top]},"suit":"${suitText(view.suit)}","owed":${view.owed},"stopped":${view.stopped},` +
    `"drawn":${view.drawn === NO_CARD ? null : CARDS[view.drawn]},"run":${view.run},"runDebt":${view.runDebt},` +
    `"direction":${view.direction},"turns":${view.turns},` +
    `"cardsHeld":${list(players, (seat) => view.cardsHeld(seat))},` +
    `"places":${list(players, (seat) => view.placeOf(seat) || null)},` +
    `"known":${list(players, (seat) => cardList(view.knownCards(seat)))},` +
    `"pile":${list(view.pileSize, (at) => CARDS[view.pileCard(at)])},"talonSize":${talonSize},` +
    `"talon":${view.talonCard(0) === NO_CARD ? null : list(talonSize, (at) => CARDS[view.talonCard(at)])},` +
    `"newMoves":${list(view.historyLength - told, (at) => turn(told + at))}},` +
    `"legal":${list(legal.length, (at) => MOVES[legal[at]])}}\n`
  );
}
