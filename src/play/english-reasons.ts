// Reasons in English. "It" is the better of two moves that have just been named.
import { nameOf, suitOf } from '../engine/cards.js';
import { SUIT_NAMES } from '../engine/notation.js';
import { named } from './english-rules.js';
import type { Happening } from './outlook.js';
import type { Reason } from './reasons.js';

const HAPPENS: Record<Exclude<Happening, 'strong-draw'>, (soon: string) => string> = {
  'rival-out': (soon) => `an opponent goes out ${soon}`,
  'own-out': (soon) => `you go out ${soon}`,
  penalty: (soon) => `you take a penalty ${soon}`,
  'own-stuck': () => 'you have nothing to play next turn',
  'rival-stuck': () => 'the next player has nothing to play',
};

export function reasonInWords(reason: Reason): string {
  switch (reason.kind) {
    case 'keeps-answer':
      return `It keeps your only answer to ${named(reason.to)}.`;
    case 'keeps-over':
      return `It keeps ${named(nameOf(reason.card))}, to change the suit when you need to.`;
    case 'keeps-attack':
      return `It keeps ${named(nameOf(reason.card))}, to hold an opponent up later.`;
    case 'keeps-suit':
      return `It keeps your only card of ${SUIT_NAMES[suitOf(reason.card)]}, overs aside.`;
    case 'own-suit':
      return `After it the suit is ${SUIT_NAMES[reason.suit]}, and you hold ${reason.better}; after the other, ${reason.other || 'none'} of the suit.`;
    case 'few-follow':
      return `Of the cards that you cannot see, ${reason.better || 'none'} would go on it; on the other, ${reason.other}.`;
    case 'last-card':
      return 'It is your last card.';
    case 'forced':
      return 'There is no other move.';
    case 'close':
      return 'It is close: the other is about as good.';
    case 'long-term':
      return 'Nothing stands out in the next few turns: it is a matter of long-term play.';
    default: {
      const soon = ['within one turn', 'within two turns', 'within three turns'][reason.turns - 1];
      const deals = `${reason.better} deal${reason.better === 1 ? '' : 's'} of 10`;
      if (reason.kind === 'strong-draw') return `It brings an over or an attacking card in ${deals}.`;
      return `After it, ${HAPPENS[reason.kind](soon)} in ${deals}; after the other, in ${reason.other}.`;
    }
  }
}
