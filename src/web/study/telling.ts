// A recorded game in words.
import { FORFEIT } from '../../engine/moves.js';
import { HUMAN } from '../../formats/constants.js';
import { dealtIn, type Event, gameOver, PERSON, playMove } from '../../play/events.js';
import { narrate, playerNames } from '../../play/narration.js';
import { momentOf } from '../../sim/logged-game.js';
import { gameAt, type Studied } from '../state/studied.js';
import { playerName, type Wording } from '../words/wording.js';

/** `names` go by seat. Sentence n says what has just happened after n moves. */
export function tell(studied: Studied, { say, words }: Wording): { names: string[]; sentences: string[] } {
  const { players, record } = studied;
  const person = players.findIndex(({ spec }) => spec === HUMAN.spec);
  // Sentences address `PERSON`, whom a log of bots does not have.
  const lineup = record.lineup.map((player) => (player === person ? PERSON : player + 1));
  const names = playerNames(
    players.map(({ spec, label }) => playerName(words, spec, label) || '?'),
    say,
  );
  const game = gameAt(studied, 0);
  const told = (events: Event[]): string[] => events.flatMap((event) => narrate(event, names, say));
  const sentences = [told([dealtIn(game, lineup[0])]).join(' ')];
  for (const move of momentOf(record).moves) {
    const player = lineup[game.seat];
    const events = playMove(game, move, player);
    const lines = move === FORFEIT ? [words.forfeits(names[player])] : told(events);
    sentences.push([...lines, ...told(game.over ? [gameOver(game, lineup)] : [])].join(' '));
  }
  return { names: lineup.map((player) => names[player]), sentences };
}
