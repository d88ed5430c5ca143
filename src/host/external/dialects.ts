// The two ways in which a bot may be asked for its move: with the view as JSON, or with an observation.
import { actionOfMove, isAction, moveOfAction } from '../../engine/actions.js';
import { quote } from '../../engine/input/errors.js';
import { isMove, type Move, STAND } from '../../engine/moves.js';
import { findMove, moveText } from '../../engine/notation.js';
import { Observer } from '../../engine/observation.js';
import { BITS_VERSION, ruleBits, writePositionBits } from '../../engine/observation-bits.js';
import type { View } from '../../engine/view.js';
import { FaultError } from '../../strategy/player.js';
import { moveLine } from './move-line.js';

export interface Dialect {
  /** `told` moves of the game have been sent before. */
  question(view: View, told: number, legal: Move[]): string;
  /** The field of the reply that names the move. */
  field: string;
  moveOf(name: unknown, view: View): Move | undefined;
  nameOf(move: Move): string | number;
}

/** The usual spellings, which spares nearly every reply the search for its words. */
const MOVES_BY_TEXT = new Map(
  Array.from({ length: STAND + 1 }, (_, move) => move)
    .filter(isMove)
    .map((move) => [moveText(move), move]),
);

const VIEWS: Dialect = {
  question: moveLine,
  field: 'move',
  moveOf: (name) => (typeof name === 'string' ? (MOVES_BY_TEXT.get(name) ?? findMove(name)) : undefined),
  nameOf: moveText,
};

function observations(): Dialect {
  const observer = new Observer();
  let bits: Int32Array | undefined;
  return {
    question(view, _, legal): string {
      const words = observer.observe(view);
      bits ??= ruleBits(words);
      writePositionBits(words, view.players, bits, 0);
      const observation = Buffer.from(bits.buffer).toString('base64');
      return `{"type":"move","observation":"${observation}","actions":[${legal.map(actionOfMove)}]}\n`;
    },
    field: 'action',
    moveOf: (name, view) => (isAction(name) ? moveOfAction(name, view) : undefined),
    nameOf: actionOfMove,
  };
}

/** For one process. `layout` is the field `observation` of its reply to hello. */
export function dialectFor(layout: unknown): Dialect {
  if (typeof layout !== 'number') return VIEWS;
  if (layout === BITS_VERSION) return observations();
  throw new FaultError(
    'protocol',
    `asks for observations in layout ${quote(layout)}, but this prsi-sim has layout ${BITS_VERSION}`,
  );
}
