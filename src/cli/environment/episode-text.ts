import { actionOfMove, PASS_ACTION } from '../../engine/actions.js';
import { cardsOf } from '../../engine/cards.js';
import { cardText, moveText } from '../../engine/notation.js';
import { GOING, ILLEGAL } from '../../kernel/slot-layout.js';
import type { Episode } from '../../learn/environment/environment.js';
import { LEARNER, type SlotSetup } from '../../learn/environment/slots.js';
import { positionIn, startGame } from '../../learn/environment/start.js';
import { english } from '../../play/english.js';
import { dealtIn, type Event, gameOver, playMove } from '../../play/events.js';
import { narrate, playerNames } from '../../play/narration.js';
import { lineupOf } from '../../sim/seating.js';
import type { Table } from '../../sim/table.js';
import { tableLines } from '../play/screen.js';

const say = english((_, text) => text);

/** What has happened since the learner's last move, and the table, as it sees them. Without a learner, the player to move is shown. */
export function episodeText(
  table: Table,
  setup: SlotSetup,
  { start, number, moves }: Episode,
  outcome: number,
): string {
  const seated = lineupOf(setup.rules.players, number);
  const last = startGame(table, start, number);
  for (const move of moves) last.playUnchecked(move);
  const seat = setup.hasLearner ? seated.indexOf(LEARNER) : last.seat;
  const lineup = setup.hasLearner
    ? seated
    : seated.map((_, at) => (at - seat + seated.length) % seated.length);
  const labels = setup.lineup.map(({ label }, at) =>
    setup.hasLearner ? label : `seat ${lineup.indexOf(at)}`,
  );
  const names = playerNames(labels.slice(1), say);
  const game = startGame(table, start, number);
  let events: Event[] = positionIn(start, number) ? [] : [dealtIn(game, lineup[0])];
  for (const move of moves) {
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
