// Czech cards in the cases that sentences about them need.
import type { CardName, Rank, Suit } from '../engine/cards.js';

const CASES = ['nominative', 'accusative', 'locative', 'instrumental'] as const;
export type Case = (typeof CASES)[number];

const FEMININE = { endings: ['á', 'ou', 'é', 'ou'], it: 'ji', another: 'další' };
const MASCULINE = { endings: ['ý', 'ého', 'ém', 'ým'], it: 'ho', another: 'dalším' };
const NEUTER = { ...MASCULINE, endings: ['é', 'é', 'ém', 'ým'] };

const RANKS = [
  { ...FEMININE, forms: ['sedma', 'sedmu', 'sedmě', 'sedmou'] },
  { ...FEMININE, forms: ['osma', 'osmu', 'osmě', 'osmou'] },
  { ...FEMININE, forms: ['devítka', 'devítku', 'devítce', 'devítkou'] },
  { ...FEMININE, forms: ['desítka', 'desítku', 'desítce', 'desítkou'] },
  { ...MASCULINE, forms: ['spodek', 'spodka', 'spodkovi', 'spodkem'] },
  { ...MASCULINE, forms: ['svršek', 'svrška', 'svrškovi', 'svrškem'] },
  { ...MASCULINE, forms: ['král', 'krále', 'králi', 'králem'] },
  { ...NEUTER, forms: ['eso', 'eso', 'esu', 'esem'] },
];
const SUIT_STEMS = ['červen', 'zelen', 'žaludov', 'kulov'];
const SUITS = {
  nominative: ['červená', 'zelená', 'žaludy', 'kule'],
  accusative: ['červenou', 'zelenou', 'žaludy', 'kule'],
};

export const suitIn = (form: keyof typeof SUITS, suit: Suit): string => SUITS[form][suit];

/** For example `sedmu` or `zeleném králi`. */
export function nameIn(form: Case, { rank, suit }: CardName): string {
  const { forms, endings } = RANKS[rank];
  const at = CASES.indexOf(form);
  return suit === undefined ? forms[at] : `${SUIT_STEMS[suit]}${endings[at]} ${forms[at]}`;
}

/** For example `pokud ji nepřebije další sedmou`. */
export function unlessCountered(rank: Rank, answers: CardName[]): string {
  const another = (name: CardName): string => (name.suit === undefined ? `${RANKS[rank].another} ` : '');
  const cards = answers.map((name) => another(name) + nameIn('instrumental', name));
  return `pokud ${RANKS[rank].it} nepřebije ${cards.join(' nebo ')}`;
}

export const counted = (count: number, one: string, few: string, many: string): string =>
  `${count} ${count === 1 ? one : count >= 2 && count <= 4 ? few : many}`;

export const cardsAsObject = (count: number): string => counted(count, 'kartu', 'karty', 'karet');
