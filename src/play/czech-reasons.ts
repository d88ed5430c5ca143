// Reasons in Czech, about the better of two moves that have just been named.
import { nameOf } from '../engine/cards.js';
import { nameIn, suitIn } from './czech-grammar.js';
import type { Happening } from './outlook.js';
import type { Reason } from './reasons.js';

const HAPPENS: Record<Exclude<Happening, 'strong-draw'>, (soon: string) => string> = {
  'rival-out': (soon) => `Soupeř pak ${soon} dohraje`,
  'own-out': (soon) => `Pak ${soon} dohraješ`,
  penalty: (soon) => `Pak ${soon} bereš trestné karty`,
  'own-stuck': () => 'Příští tah pak nemáš co hrát jen',
  'rival-stuck': () => 'Další hráč pak nemá co hrát',
};

export function reasonInWords(reason: Reason): string {
  switch (reason.kind) {
    case 'keeps-answer':
      return `Zůstane ti jediná karta, kterou přebiješ ${nameIn('accusative', reason.to)}.`;
    case 'keeps-over':
      return `Necháš si ${nameIn('accusative', nameOf(reason.card))} na chvíli, kdy bude třeba změnit barvu.`;
    case 'keeps-attack':
      return `Necháš si ${nameIn('accusative', nameOf(reason.card))} na pozdější zdržení soupeře.`;
    case 'keeps-suit':
      return `Zůstane ti ${nameIn('nominative', nameOf(reason.card))}, tvoje jediná karta té barvy mimo svršky.`;
    case 'strong-draw':
      return `Svrška nebo útočnou kartu si lízneš ${reason.better}× z 10 rozdání.`;
    case 'own-suit':
      return `Hraje se pak barva ${suitIn('nominative', reason.suit)}, kterou máš ${reason.better}×; s druhou možností máš hranou barvu ${reason.other}×.`;
    case 'few-follow':
      return `Z karet, které nevidíš, jich pak jde přiložit ${reason.better}; s druhou možností ${reason.other}.`;
    case 'last-card':
      return 'Je to tvoje poslední karta.';
    case 'forced':
      return 'Jiný tah není.';
    case 'close':
      return 'Je to těsné: oba tahy jsou zhruba stejně dobré.';
    case 'long-term':
      return 'V nejbližších tazích se rozdíl neukáže: jde o dlouhodobou hru.';
    default: {
      const soon = ['do příštího tahu', 'do dvou tahů', 'do tří tahů'][reason.turns - 1];
      return `${HAPPENS[reason.kind](soon)} ${reason.better}× z 10 rozdání; s druhou možností ${reason.other}×.`;
    }
  }
}
