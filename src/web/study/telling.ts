// A recorded game in words.
import { FORFEIT } from '../../engine/moves.js';
import { HUMAN } from '../../formats/constants.js';
import type { Studied } from '../../formats/page.js';
import { dealtIn, type Event, gameOver, PERSON, playMove } from '../../play/events.js';
import { narrate } from '../../play/narration.js';
import { momentOf } from '../../sim/logged-game.js';
import type { Persona } from '../board/scene.js';
import { isOpponent } from '../state/opponents.js';
import { gameAt } from '../state/studied.js';
import { labelledPersonas, personasOf, type Wording } from '../words/wording.js';

/** `personas` go by seat. Sentence n says what has just happened after n moves. */
export function tell(studied: Studied, wording: Wording): { personas: Persona[]; sentences: string[] } {
  const { say, words } = wording;
  const { players, record } = studied;
  const person = players.findIndex(({ spec }) => spec === HUMAN.spec);
  const bots = players.slice(1).map(({ spec }) => spec);
  const isOfPage = person === PERSON && bots.every(isOpponent);
  // Sentences address `PERSON`, whom a log of bots does not have.
  const lineup = record.lineup.map((player) => (player === person ? PERSON : player + Number(!isOfPage)));
  const personas = isOfPage ? personasOf(wording, bots) : labelledPersonas(wording, players);
  const names = personas.map(({ name }) => name);
  const game = gameAt(studied, 0);
  const told = (events: Event[]): string[] => events.flatMap((event) => narrate(event, names, say));
  const sentences = [told([dealtIn(game, lineup[0])]).join(' ')];
  for (const move of momentOf(record).moves) {
    const player = lineup[game.seat];
    const events = playMove(game, move, player);
    const lines = move === FORFEIT ? [words.forfeits(names[player])] : told(events);
    sentences.push([...lines, ...told(game.over ? [gameOver(game, lineup)] : [])].join(' '));
  }
  return { personas: lineup.map((player) => personas[player]), sentences };
}
