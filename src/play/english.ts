import { type Card, type CardName, cardOf, rankOf, type Suit, suitOf } from '../engine/cards.js';
import { anyOfRank, RANK_NAMES, SUIT_NAMES } from '../engine/notation.js';
import { reasonInWords } from './english-reasons.js';
import { cardRule, cards, named, overRule, rulesInForce } from './english-rules.js';
import { capital, type Paint, type Who } from './language.js';

const does = (who: Who, verb: string): string => (who === undefined ? `You ${verb}` : `${who} ${verb}s`);

export function english(paint: Paint) {
  const suit = (of: Suit): string => paint(of, SUIT_NAMES[of]);
  const card = (of: Card): string =>
    paint(suitOf(of), `${RANK_NAMES[rankOf(of)]} of ${SUIT_NAMES[suitOf(of)]}`);
  const either = (...ways: (string | false)[]): string => ways.filter(Boolean).join(' or ');
  const painted = (name: CardName): string =>
    name.suit === undefined ? named(name) : `the ${card(cardOf(name.suit, name.rank))}`;
  const plays = (names: CardName[]): string[] =>
    names.length > 0 ? [`play ${names.map(painted).join(' or ')}`] : [];
  const stops = (top: Card): string => `${capital(anyOfRank(rankOf(top)))} stops you`;

  return {
    you: 'you',
    card,
    suit,
    cards,
    draw: 'draw',
    drawUntil: 'draw until a card goes',
    stand: 'stand',
    opening: (seed: string) => `Prší, seed ${seed}. Type help at any time.`,
    covered: (under: Card[]) => `Turned up and covered: ${under.map(card).join(', ')}.`,
    starts: (who: Who, top: Card) => `The ${card(top)} is turned up. ${does(who, 'start')}.`,
    table: (top: Card, follow: Suit, talon: number) =>
      `Top card: ${card(top)}. Suit to follow: ${suit(follow)}. Talon: ${cards(talon)}.`,
    owes: (count: number) => `You owe ${cards(count)}.`,
    stopped: (top: Card) => `${stops(top)}.`,
    mayPlayDrawn: (drawn: Card) => `You may play the ${card(drawn)} at once.`,
    mayGoOn: (debt: number) =>
      `You may add a card of that rank, or stand to end your run.${debt > 0 ? ` So far the next player owes ${cards(debt)}.` : ''}`,
    opponents: 'Against you',
    finished: 'finished',
    hand: 'Your hand (* can be played):',
    played: (who: Who, played: Card, change: Suit | undefined) => {
      const naming = change === undefined ? '' : ` and name${who === undefined ? '' : 's'} ${suit(change)}`;
      return `${does(who, 'play')} the ${card(played)}${naming}.`;
    },
    drew: (who: string, count: number) =>
      count === 0 ? `${who} has nothing to draw.` : `${who} draws ${cards(count)}.`,
    youDrew: (drawn: Card[]) =>
      drawn.length === 0 ? 'There is nothing to draw.' : `You draw: ${drawn.map(card).join(', ')}.`,
    stood: (who: Who) => `${does(who, 'stand')}.`,
    endedRun: (who: Who) => `${does(who, 'end')} the run.`,
    cancelled: 'The debt is cancelled.',
    debtGrows: (debt: number) => `The debt grows to ${cards(debt)}.`,
    debtPassed: (debt: number, isBack: boolean) =>
      `The debt of ${cards(debt)} is ${isBack ? 'sent back' : 'handed on'}.`,
    cameBack: (who: Who) => `${who === undefined ? 'You are' : `${who} is`} back in the game.`,
    movesAgain: (who: Who, isBurnt: boolean) =>
      `${isBurnt ? 'All four: a burn. ' : ''}${does(who, 'move')} again.`,
    wentOut: (who: Who, returners: CardName[]) =>
      returners.length === 0
        ? `${does(who, 'hold')} no more cards.`
        : `${who === undefined ? 'You are' : `${who} is`} out, unless ${either(...returners.map(painted))} brings ${who === undefined ? 'you' : 'them'} back.`,
    recycled: (isFlipped: boolean) =>
      `The pile is ${isFlipped ? 'turned over' : 'shuffled'} into a new talon.`,
    refusals: {
      unknown: (typed: string) => `I do not understand "${typed}". Type help to see what you can say.`,
      noSuchNumber: (held: number) => `You hold ${cards(held)}, so no card has that number.`,
      notHeld: (tried: Card) => `You do not hold the ${card(tried)}.`,
      noOver: 'You hold no over.',
      owed: (owed: number, answers: CardName[], canPass: boolean) =>
        `You owe ${cards(owed)}: ${either(...plays(answers), canPass && 'draw')}.`,
      stopped: (top: Card, answers: CardName[], canPass: boolean) =>
        `${stops(top)}: ${either(...plays(answers), canPass && 'stand')}.`,
      onlyDrawn: (drawn: Card, canPass: boolean) =>
        `You have drawn already: ${either(`play the ${card(drawn)}`, canPass && 'stand')}.`,
      onlyRun: (joiners: CardName[]) =>
        `You can only add to your run: ${either(...plays(joiners), 'stand to end it')}.`,
      mustPlay: 'You cannot draw now: you have a card that goes, and must play it.',
      noStops: 'No card stops a player in this game. Play a card or draw.',
      notStopped: (stoppers: CardName[]) =>
        `You stand only after ${either(...stoppers.map(named))}. Play a card or draw.`,
      notLast: (name: CardName) => `You may not go out on ${named(name)}.`,
      overOnOver: 'An over may not go on an over.',
      mismatch: (tried: Card, follow: Suit, top: Card, rankGoes: boolean) =>
        `The ${card(tried)} does not go: follow ${suit(follow)}${rankGoes ? `, or match the ${RANK_NAMES[rankOf(top)]}` : ''}.`,
    },
    askMove: (pass: string | undefined) => `Your move${pass ? ` (0 to ${pass})` : ''}: `,
    askWhichOver: (overs: Card[]) => `Which over? (${overs.map((over) => suit(suitOf(over))).join(', ')}): `,
    askSuit: `Which suit do you name? (${[0, 1, 2, 3].map((of) => `${of + 1} ${suit(of)}`).join(', ')}): `,
    askRules: 'Show the rules? [y/N] ',
    askHandSize: (usual: number, most: number) => `How many cards each, 1 to ${most}? [${usual}] `,
    askReview: 'Review your moves? [y/N] ',
    askAgain: 'Another game? [y/N] ',
    yesOrNo: 'Please answer y or n.',
    help: [
      'Play a card by its number or its name: 2, 7H, seven of hearts, kule-8, ZELENA OSMA.',
      'An over can name its suit at once: OH:L. SVRSEK alone asks which one.',
      '0 draws or stands, whichever applies. So do draw (KARTA) and stand (STOJIM).',
      'hint rates your moves, rules shows the rules, and quit leaves.',
      'auto switches between asking and moving for you when you have only one move.',
    ],
    rules: rulesInForce,
    /** Two of its sentences, alone. */
    cardRule,
    overRule,
    automatic: (isOn: boolean): string =>
      isOn
        ? 'From your next turn on, a move is made for you when there is no other.'
        : 'You are asked for every move again.',
    hint: "The grandmaster's estimate of your chance of winning after each move, if all play well from there:",
    best: (move: string, other: string | undefined) => `Best: ${move}${other ? `, ahead of ${other}` : ''}.`,
    reason: reasonInWords,
    drawingPlan:
      'The plan is to draw for strong cards, and save them for the end. It pays only with expert play afterwards.',
    wasBestCard: 'Among the cards, yours was the best.',
    bestCard: (move: string) => `The best card to play: ${move}.`,
    chanceNote:
      'A percentage is the chance of winning after that move, if all play well from there. Deals are those that fit what you can see, played on simply.',
    review: "Where you lost the most, by the grandmaster's estimate:",
    mistake: (turn: number, top: Card, made: string, better: string) =>
      `Turn ${turn}, on the ${card(top)}: you chose ${made}; better was ${better}.`,
    noMistakes: 'The grandmaster found no move that was clearly better than yours.',
    places: (names: string[]) => `Places: ${names.join(', ')}.`,
    winner: (name: string | undefined) =>
      name === undefined ? 'No winner: the game reached its turn limit.' : `Winner: ${name}.`,
    countsTwice: "The winner's last card makes this game count twice.",
    seriesScore: (game: number, held: string) => `Cards after game ${game}: ${held}.`,
    seriesPoints: (game: number, points: string, limit: number, areWon: boolean) =>
      `${areWon ? 'Points' : 'Penalty points'} after game ${game}, playing to ${limit}: ${points}.`,
    seriesEnd: (winners: string[], leaders: string[]) => {
      if (winners.length > 0) return `Winner of the series: ${winners.join(', ')}.`;
      return leaders.length > 0
        ? `The series has run out of games. Ahead at the end: ${leaders.join(', ')}.`
        : 'No winner: the series has run out of games, with all level.';
    },
    goodbye: 'Goodbye.',
  };
}

/** Everything that the game says. */
export type Language = ReturnType<typeof english>;
