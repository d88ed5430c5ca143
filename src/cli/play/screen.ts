// What the person at the table sees. It is drawn from their view alone, so it cannot show a hidden card.

import { stripVTControlCharacters } from 'node:util';
import { cardsOf, hasCard, NO_CARD } from '../../engine/cards.js';
import { cardText } from '../../engine/notation.js';
import type { View } from '../../engine/view.js';
import type { Language } from '../../play/english.js';
import type { Event } from '../../play/events.js';
import { bestText, chanceText, moveName, narrate, planLines, reasonLines } from '../../play/narration.js';
import { explain } from '../../play/reasons.js';
import type { Estimate } from '../../strategy/contract.js';

const COLUMNS = 3;
const COLUMN_WIDTH = 26;

function handLines(view: View, say: Language): string[] {
  const cells = cardsOf(view.hand).map((card, at) => {
    const text = `${hasCard(view.playable, card) ? '*' : ' '}${String(at + 1).padStart(2)}) ${cardText(card)} ${say.card(card)}`;
    return text + ' '.repeat(Math.max(0, COLUMN_WIDTH - stripVTControlCharacters(text).length));
  });
  const rows = Math.ceil(cells.length / COLUMNS);
  return Array.from({ length: rows }, (_, row) =>
    cells
      .slice(row * COLUMNS, (row + 1) * COLUMNS)
      .join('')
      .trimEnd(),
  );
}

/** `names` go seat by seat. The opponents are listed in the order in which they play. */
export function tableLines(view: View, names: string[], say: Language): string[] {
  const opponents = Array.from({ length: view.players - 1 }, (_, at) => {
    const seat = (view.seat + view.direction * (at + 1) + view.players) % view.players;
    return `${names[seat]} (${view.placeOf(seat) > 0 ? say.finished : say.cards(view.cardsHeld(seat))})`;
  });
  return [
    say.table(view.top, view.suit, view.talonSize),
    `${say.opponents}: ${opponents.join(', ')}.`,
    ...(view.owed > 0 ? [say.owes(view.owed)] : []),
    ...(view.stopped ? [say.stopped(view.top)] : []),
    ...(view.drawn !== NO_CARD ? [say.mayPlayDrawn(view.drawn)] : []),
    ...(view.run > 0 ? [say.mayGoOn(view.runDebt)] : []),
  ];
}

export const turnLines = (view: View, names: string[], say: Language): string[] => [
  '',
  ...tableLines(view, names, say),
  say.hand,
  ...handLines(view, say),
];

export function hintLines(view: View, estimates: Estimate[], say: Language): string[] {
  const why = explain(view, estimates);
  return [
    say.hint,
    ...estimates.map(({ move, chance }) => `${chanceText(chance).padStart(7)}  ${moveName(move, say)}`),
    bestText(why, say),
    ...reasonLines(why, say),
    ...planLines(why, say),
  ];
}

/** A game's start and its end each follow a blank line. */
export const eventLines = (events: Event[], names: string[], say: Language): string[] =>
  events.flatMap((event) => [
    ...(event.type === 'dealt' || event.type === 'game-over' ? [''] : []),
    ...narrate(event, names, say),
  ]);
