import { actionOfMove, PASS_ACTION } from '../../engine/actions.js';
import { cardsOf } from '../../engine/cards.js';
import { cardText, moveText } from '../../engine/notation.js';
import type { Episode } from '../../learn/environment/environment.js';
import { GOING, ILLEGAL, LEARNER } from '../../learn/environment/slots.js';
import { english } from '../../play/english.js';
import { dealtIn, type Event, gameOver, playMove } from '../../play/events.js';
import { narrate, playerNames } from '../../play/narration.js';
import { lineupOf } from '../../sim/seating.js';
import type { Table } from '../../sim/table.js';
import { tableLines } from '../play/screen.js';

const say = english((_, text) => text);

/** What has happened since the learner's last move, and the table, as the learner sees them. */
export function episodeText(table: Table, labels: string[], { seed, moment, outcome }: Episode): string {
  const game = table.setUp(seed, { ...moment, moves: [] });
  const lineup = lineupOf(game.rules.players, moment.game);
  const seat = lineup.indexOf(LEARNER);
  const names = playerNames(labels, say);
  let events: Event[] = [dealtIn(game, lineup[0])];
  for (const move of moment.moves) {
    if (game.seat === seat) events = [];
    events.push(...playMove(game, move, lineup[game.seat]));
  }
  const isDecided = game.over || game.placeOf(seat) > 0;
  if (isDecided) events.push(gameOver(game, lineup));
  const namesBySeat = lineup.map((player) => names[player]);
  const actions = isDecided
    ? [`${PASS_ACTION} = pass`]
    : game.legalMoves().map((move) => `${actionOfMove(move)} = ${moveText(move)}`);
  const lines = [
    ...events.flatMap((event) => narrate(event, names, say)),
    ...(isDecided ? [] : tableLines(game.view, namesBySeat, say)),
    `Your hand: ${cardsOf(game.handOf(seat)).map(cardText).join(' ') || 'empty'}.`,
    ...(outcome === GOING ? [`Legal actions: ${actions.join(', ')}.`] : []),
    ...(outcome === ILLEGAL ? ['You lose by an illegal action.'] : []),
  ];
  return `${lines.join('\n')}\n`;
}
