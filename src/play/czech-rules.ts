// A rule set in Czech sentences.
import type { CardName } from '../engine/cards.js';
import { MAX_DOUBLED } from '../engine/rule-table.js';
import type { Rules } from '../engine/rules.js';
import { type CardRule, cardRulesOf, type PlainEffect, traitsOf } from './card-rules.js';
import { type Case, cardsAsObject, counted, nameIn, unlessCountered } from './czech-grammar.js';
import type { AnswerName, DebtRule, Fate } from './debt-rules.js';
import { capital, listWith } from './language.js';

const anyOf = (form: Case, names: CardName[]): string =>
  listWith(
    'nebo',
    names.map((name) => nameIn(form, name)),
  );

export const overRule = (rules: Rules): string =>
  `Svršek jde na cokoli${rules.overOnOver ? '' : ' kromě svrška'}, když se zrovna nemá brát ani stát. Vždy se jím volí barva.`;

/** Each with the case that it needs the card in. */
const PLAIN_RULES: Record<PlainEffect, [Case, (card: string) => string]> = {
  again: ['locative', (card) => `Po ${card} hraje stejný hráč znovu.`],
  joker: [
    'nominative',
    (card) => `${card} jde na cokoli, když se zrovna nemá brát ani stát. Barvu si přitom nevolíš.`,
  ],
  cancel: ['nominative', (card) => `${card} ruší každé braní, ale stání ne.`],
  cancelSome: ['nominative', (card) => `${card} ruší jen takové braní, na které se smí zahrát.`],
  single: ['nominative', (card) => `${card} se hraje vždy samostatně.`],
  reverse: ['nominative', (card) => `${card} obrací směr hry.`],
  open: ['accusative', (card) => `Na ${card} jde cokoli.`],
  openLater: ['accusative', (card) => `Na ${card} jde cokoli, jakmile se už nemá brát ani stát.`],
  notLast: ['instrumental', (card) => `${card} se nesmí končit.`],
  return: ['nominative', (card) => `${card} vrací do hry dalšího hráče, který právě dohrál.`],
  returnHanded: [
    'nominative',
    (card) => `${card} vrací do hry hráče, který právě dohrál, pokud na něj posílá braní.`,
  ],
};

const FATES: Record<Fate, string> = {
  added: 'k němu přidá své karty',
  doubled: 'ho zdvojnásobí',
  ended: 'ho zruší',
  handedOn: 'ho beze změny pošle dál',
  sentBack: 'ho beze změny pošle zpět',
};

function debtRule({ names, isHandedOn, isOnOver, ways }: DebtRule): string {
  const debt = isHandedOn
    ? `Braní poslané ${anyOf('instrumental', names)}`
    : `Braní po ${anyOf('locative', names)}`;
  if (ways.length === 0) return `${debt} se přebít nedá.`;
  const answer = (name: AnswerName): string =>
    nameIn('nominative', name) + (name.isSame ? ` stejné ${isOnOver ? 'natištěné ' : ''}barvy` : '');
  const deeds = ways.map((way) => `${listWith('nebo', way.names.map(answer))} ${FATES[way.fate]}`);
  return `${debt} se dá přebít: ${deeds.join('; ')}.`;
}

export function cardRule(rule: CardRule): string {
  if (rule.effect === 'answered') return debtRule(rule);
  if (rule.effect === 'partners') {
    const both = rule.names.map((name) => nameIn('nominative', name)).join(' a ');
    return `${capital(both)} se navzájem přebíjejí a karty se sčítají.`;
  }
  const { name } = rule;
  if (!('answers' in rule)) {
    const [form, sentence] = PLAIN_RULES[rule.effect];
    return capital(sentence(nameIn(form, name)));
  }
  const unless = rule.answers.length > 0 ? `, ${unlessCountered(name.rank, rule.answers)}` : '';
  return rule.effect === 'draw'
    ? `Po ${nameIn('locative', name)} bere další hráč ${cardsAsObject(rule.owed)}${unless}.`
    : `Po ${nameIn('locative', name)} další hráč stojí${unless}.`;
}

function afterDrawing({ playAfterDraw, playAfterDebt }: Rules): string {
  if (playAfterDebt)
    return `Kdo bere trestné karty, pak ještě normálně hraje. ${playAfterDraw ? 'Po obyčejném líznutí smíš líznutou kartu hned zahrát, pokud se hodí.' : 'Obyčejným líznutím tah končí.'}`;
  return playAfterDraw
    ? 'Pokud se líznutá karta hodí, smíš ji hned zahrát. Pro trestné karty to neplatí.'
    : 'Líznutím tah končí.';
}

function firstCardRule(rules: Rules): string {
  const { hasAgain, open, covered } = traitsOf(rules);
  if (rules.firstCard === 'plain')
    return `Když se jako první otočí ${anyOf('nominative', covered)}, otáčejí se další karty, dokud není nahoře jiná nebo nedojde balíček.`;
  return rules.firstCard === 'active'
    ? `První otočená karta platí${hasAgain ? ', ale tah navíc nikomu nedává' : ''}.`
    : `První otočená karta nemá účinek${open.length > 0 ? `, jen na ${anyOf('accusative', open)} jde i tak cokoli` : ''}.`;
}

export function rulesInForce(rules: Rules): string[] {
  const { hasReturns, doubles, oversJoin, hasMixedRanks } = traitsOf(rules);
  const lines = [
    `Každý hráč dostane ${cardsAsObject(rules.handSize)}. Vyhrává, kdo se jich zbaví první${hasReturns ? ', pokud ho nikdo nevrátí do hry' : ''}.`,
    rules.finish === 'places' && 'Ostatní dohrávají o pořadí.',
    `Zahraj kartu stejné barvy nebo hodnoty, anebo ${rules.drawUntilPlayable ? 'lízej, dokud ti nepřijde karta, která se hodí' : 'si lízni'}.`,
    !rules.voluntaryDraw && 'Kdo může hrát, hrát musí.',
    afterDrawing(rules),
    overRule(rules),
    !rules.overOnOver && oversJoin && 'Své vlastní svršky ale v jednom tahu zahrát smíš.',
    rules.several !== 'off' &&
      `Karty stejné hodnoty smíš zahrát v jednom tahu. ${doubles ? 'Každá další, po které se bere, braní zdvojnásobí' : 'Braní se sčítá'}, ale stojí vždy jen jeden hráč.`,
    rules.several === 'burn' &&
      'Kdo vyloží všechny čtyři, spálí je a hraje znovu. Nikdo pak nebere ani nestojí.',
    hasMixedRanks &&
      'Karty, po kterých se bere, se přitom nesmějí míchat s ostatními. Stejně tak karty, po kterých se stojí.',
    ...cardRulesOf(rules).map(cardRule),
    doubles && `Braní se zdvojnásobuje nejvýš na ${cardsAsObject(MAX_DOUBLED)}.`,
    firstCardRule(rules),
    `Když dojde balíček, odhozené karty se ${rules.recycle === 'flip' ? 'otočí bez míchání' : 'zamíchají'}.`,
    `Hra končí nejpozději po ${counted(rules.maxTurns, 'tahu', 'tazích', 'tazích')}.`,
  ];
  return lines.filter((line) => line !== false);
}
