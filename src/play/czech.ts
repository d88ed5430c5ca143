// In the present tense throughout, which spares us the gender of every player.

import { type Card, type CardName, nameOf, rankOf, type Suit, suitOf } from '../engine/cards.js';
import { type Case, cardsAsObject, counted, nameIn, suitIn } from './czech-grammar.js';
import { reasonInWords } from './czech-reasons.js';
import { cardRule, overRule, rulesInForce } from './czech-rules.js';
import type { Language } from './english.js';
import { capital, type Paint, type Who } from './language.js';

const cards = (count: number): string => counted(count, 'karta', 'karty', 'karet');
const does = (who: Who, you: string, they: string): string => (who === undefined ? you : `${who} ${they}`);

export function czech(paint: Paint): Language {
  const suit = (of: Suit, form: 'nominative' | 'accusative' = 'nominative'): string =>
    paint(of, suitIn(form, of));
  const painted = (form: Case, name: CardName): string =>
    name.suit === undefined ? nameIn(form, name) : paint(name.suit, nameIn(form, name));
  const card = (of: Card): string => painted('nominative', nameOf(of));
  const object = (of: Card): string => painted('accusative', nameOf(of));
  const plays = (names: CardName[]): string[] =>
    names.length > 0 ? [`zahraj ${names.map((name) => painted('accusative', name)).join(' nebo ')}`] : [];
  const stops = (top: Card): string => `Platí na tebe ${nameIn('nominative', { rank: rankOf(top) })}`;
  const either = (...ways: (string | false)[]): string => ways.filter(Boolean).join(', nebo ');

  return {
    you: 'ty',
    card,
    suit: (of) => suit(of),
    cards,
    draw: 'líznout',
    drawUntil: 'lízat, než přijde vhodná karta',
    stand: 'stát',
    opening: (seed) => `Prší, seed ${seed}. Kdykoli můžeš napsat pomoc.`,
    covered: (under) => `Otočeno a překryto: ${under.map(card).join(', ')}.`,
    starts: (who, top) => `První karta je ${card(top)}. ${does(who, 'Začínáš', 'začíná')}.`,
    table: (top, follow, talon) =>
      `Nahoře: ${card(top)}. Barva: ${suit(follow)}. V balíčku: ${cards(talon)}.`,
    owes: (count) => `Máš brát ${cardsAsObject(count)}.`,
    stopped: (top) => `${stops(top)}.`,
    mayPlayDrawn: (drawn) => `Můžeš hned zahrát ${object(drawn)}.`,
    mayGoOn: (debt) =>
      `Můžeš přidat další kartu stejné hodnoty, nebo stát a tím tah ukončit.${debt > 0 ? ` Další hráč má zatím brát ${cardsAsObject(debt)}.` : ''}`,
    opponents: 'Proti tobě',
    finished: 'dohráno',
    hand: 'Tvoje karty (* můžeš zahrát):',
    played: (who, played, change) => {
      const changing =
        change === undefined
          ? ''
          : ` a ${who === undefined ? 'měníš' : 'mění'} na ${suit(change, 'accusative')}`;
      return `${does(who, 'Hraješ', 'hraje')} ${object(played)}${changing}.`;
    },
    drew: (who, count) =>
      count === 0 ? `${who} si nemá co líznout.` : `${who} bere ${cardsAsObject(count)}.`,
    youDrew: (drawn) => (drawn.length === 0 ? 'Není co líznout.' : `Bereš ${drawn.map(object).join(', ')}.`),
    stood: (who) => `${does(who, 'Stojíš', 'stojí')}.`,
    endedRun: (who) => `${does(who, 'Už nic nepřidáváš', 'už nic nepřidává')}.`,
    cancelled: 'Braní se ruší.',
    debtGrows: (debt) => `Braní roste na ${cardsAsObject(debt)}.`,
    debtPassed: (debt, isBack) => `Braní (${cards(debt)}) jde ${isBack ? 'zpět' : 'dál'}.`,
    cameBack: (who) => `${does(who, 'Vracíš se', 'se vrací')} do hry.`,
    movesAgain: (who, isBurnt) => `${isBurnt ? 'Spáleno! ' : ''}${does(who, 'Hraješ', 'hraje')} znovu.`,
    wentOut: (who, returners) => {
      const cards = returners.map((name) => painted('nominative', name)).join(' nebo ');
      return `${does(who, 'Už nemáš', 'už nemá')} žádné karty${cards && `, ale ${cards} může ještě znamenat návrat do hry`}.`;
    },
    recycled: (isFlipped) =>
      `Odhozené karty se ${isFlipped ? 'otáčejí' : 'míchají'} a je z nich nový balíček.`,
    refusals: {
      unknown: (typed) => `„${typed}“ neznám. Napiš pomoc a uvidíš, co můžeš zadat.`,
      noSuchNumber: (held) => `Máš jen ${cardsAsObject(held)}, takové číslo tu není.`,
      notHeld: (tried) => `V ruce nemáš ${object(tried)}.`,
      noOver: 'Nemáš žádného svrška.',
      owed: (owed, answers, canPass) =>
        `Máš brát ${cardsAsObject(owed)}: ${either(...plays(answers), canPass && 'ber')}.`,
      stopped: (top, answers, canPass) => `${stops(top)}: ${either(...plays(answers), canPass && 'stůj')}.`,
      onlyDrawn: (drawn, canPass) =>
        `Líznuto už máš: ${either(`zahraj ${object(drawn)}`, canPass && 'stůj')}.`,
      onlyRun: (joiners) =>
        `Teď můžeš jen přidat kartu: ${either(...plays(joiners), 'stůj, a tím tah ukonči')}.`,
      mustPlay: 'Teď si líznout nemůžeš: máš co hrát, a tak hrát musíš.',
      noStops: 'V této hře se nestojí. Zahraj kartu, nebo si lízni.',
      notStopped: (stoppers) =>
        `Stojí se jen po ${stoppers.map((name) => nameIn('locative', name)).join(' nebo ')}. Zahraj kartu, nebo si lízni.`,
      notLast: (name) => `${capital(nameIn('instrumental', name))} končit nesmíš.`,
      overOnOver: 'Svršek na svrška nejde.',
      mismatch: (tried, follow, top, rankGoes) =>
        `Sem se ${card(tried)} nehodí: zahraj ${suit(follow, 'accusative')}${rankGoes ? `, nebo ${nameIn('accusative', { rank: rankOf(top) })}` : ''}.`,
    },
    askMove: (pass) => `Tvůj tah${pass ? ` (0 = ${pass})` : ''}: `,
    askWhichOver: (overs) => `Kterého svrška? (${overs.map((over) => suit(suitOf(over))).join(', ')}): `,
    askSuit: `Na jakou barvu měníš? (${[0, 1, 2, 3].map((of) => `${of + 1} ${suit(of)}`).join(', ')}): `,
    askRules: 'Zobrazit pravidla? [a/N] ',
    askHandSize: (usual, most) => `Kolik karet rozdat, 1 až ${most}? [${usual}] `,
    askReview: 'Chceš rozbor svých tahů? [a/N] ',
    askAgain: 'Ještě jednu hru? [a/N] ',
    yesOrNo: 'Odpověz prosím a, nebo n.',
    help: [
      'Kartu zahraješ číslem nebo jménem: 2, červená sedma, kule-8, ZELENA OSMA, 7H.',
      'Se svrškem můžeš rovnou říct barvu: zelený svršek na kule. Samotné SVRSEK se zeptá, který.',
      '0 znamená líznout nebo stát, podle toho, co zrovna jde. Stejně tak KARTA a STOJIM.',
      'Slovo rada ohodnotí tvoje tahy, pravidla vypíše pravidla a konec ukončí hru.',
      'Slovo auto zapne nebo vypne hraní za tebe, když máš jen jeden možný tah.',
    ],
    rules: rulesInForce,
    cardRule,
    overRule,
    automatic: (isOn) =>
      isOn ? 'Od příštího tahu zahraju za tebe, když nebudeš mít na výběr.' : 'Zase se zeptám na každý tah.',
    hint: 'Tvoje šance na výhru podle velmistra, když po daném tahu všichni hrají dobře:',
    best: (move, other) => `Nejlepší: ${move}${other ? `, až pak ${other}` : ''}.`,
    reason: reasonInWords,
    drawingPlan:
      'Plán je nalízat si silné karty a schovat je na konec. Vyplatí se jen tomu, kdo pak hraje jako mistr.',
    wasBestCard: 'Z karet byla ta tvoje nejlepší.',
    bestCard: (move) => `Nejlepší karta: ${move}.`,
    chanceNote:
      'Procenta jsou šance na výhru po daném tahu, když dál všichni hrají dobře. Rozdání odpovídají tomu, co vidíš, a dohrávají se zjednodušeně.',
    review: 'Tahy, které tě podle velmistra stály nejvíc:',
    mistake: (turn, top, made, better) =>
      `${turn}. tah, nahoře ${card(top)}. Tvoje volba: ${made}. Lepší: ${better}.`,
    noMistakes: 'Velmistr nenašel žádný zřetelně lepší tah.',
    places: (names) => `Pořadí: ${names.join(', ')}.`,
    winner: (name) => (name === undefined ? 'Bez vítěze: hra dosáhla limitu tahů.' : `Vítěz: ${name}.`),
    countsTwice: 'Kvůli poslední kartě vítěze se tato hra počítá dvakrát.',
    seriesScore: (game, held) => `Počty karet po ${game}. hře: ${held}.`,
    seriesPoints: (game, points, limit, areWon) =>
      `${areWon ? 'Body' : 'Trestné body'} po ${game}. hře, hraje se do ${limit}: ${points}.`,
    seriesEnd: (winners, leaders) => {
      if (winners.length > 0) return `Vítěz série: ${winners.join(', ')}.`;
      return leaders.length > 0
        ? `Série dosáhla limitu her. Na konci v čele: ${leaders.join(', ')}.`
        : 'Bez vítěze: série dosáhla limitu her nerozhodně.';
    },
    goodbye: 'Na shledanou.',
  };
}
