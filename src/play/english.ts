import { type Card, type CardName, cardOf, rankOf, type Suit, suitOf } from '../engine/cards.js';
import { anyOfRank, RANK_NAMES, SUIT_NAMES } from '../engine/notation.js';
import type { Rules } from '../engine/rules.js';
import { type CardRule, cardRulesOf, hasAgain, hasMixedRanks } from './card-rules.js';
import { capital, type Language, type Paint, type Who } from './language.js';
import type { Refusal } from './refusal.js';

const cards = (count: number): string => `${count} card${count === 1 ? '' : 's'}`;
const does = (who: Who, verb: string): string => (who === undefined ? `You ${verb}` : `${who} ${verb}s`);

const named = ({ rank, suit }: CardName): string =>
  suit === undefined ? anyOfRank(rank) : `the ${RANK_NAMES[rank]} of ${SUIT_NAMES[suit]}`;

const overRule = (rules: Rules): string =>
  `An over goes on any card${rules.overOnOver ? '' : ' but an over'}, and names the suit to follow.`;

function cardRule(rule: CardRule): string {
  if (rule.effect === 'partners')
    return `${capital(rule.names.map(named).join(' and '))} answer each other, and the debts add up.`;
  const subject = capital(named(rule.name));
  const another = 'answers' in rule ? rule.answers.map(named).join(' or ') : '';
  switch (rule.effect) {
    case 'draw':
      return `${subject} makes the next player draw ${cards(rule.owed)}${another ? `, unless they add ${another}` : ''}.`;
    case 'skip':
      return `${subject} makes the next player stand${another ? `, unless they pass it on with ${another}` : ''}.`;
    case 'again':
      return `${subject} lets its player move again.`;
    case 'joker':
      return `${subject} goes on any card while no debt or stop is pending. Its own suit is then the one to follow.`;
    case 'cancel':
      return `${subject} answers any debt, and nobody draws. It does not answer a stop.`;
    case 'single':
      return `${subject} is always played alone.`;
    case 'reverse':
      return `${subject} reverses the direction of play.`;
    case 'open':
      return `Any card goes on ${named(rule.name)}.`;
    case 'openLater':
      return `Any card goes on ${named(rule.name)}, once its own debt or stop is over.`;
    case 'notLast':
      return `Nobody may go out on ${named(rule.name)}.`;
    case 'return':
      return `${subject} brings back the next player, if they have just gone out.`;
  }
}

export function rulesInForce(rules: Rules): string[] {
  const lines = [
    `Each of ${rules.players} players is dealt ${cards(rules.handSize)}. The first with none left wins.`,
    rules.finish === 'places' && 'The others play on for the places.',
    "Follow the suit or the top card's rank, or draw a card.",
    !rules.voluntaryDraw && 'If you can play, you must.',
    rules.playAfterDraw ? 'A drawn card that goes may be played at once.' : 'Drawing ends your turn.',
    overRule(rules),
    !rules.overOnOver && rules.several !== 'off' && 'You may still play your own overs together.',
    rules.several !== 'off' &&
      'Several cards of one rank may be played in one turn. Their debts add up, but only one player stands.',
    rules.several === 'burn' &&
      'A player who lays all four cards of a rank takes another turn, and nobody draws or stands for them.',
    hasMixedRanks(rules) &&
      'Cards go together only if all of them or none make the next player draw, and likewise stand.',
    ...cardRulesOf(rules).map(cardRule),
    `The turned-up card has ${rules.firstCard === 'active' ? 'its' : 'no'} effect${rules.firstCard === 'active' && hasAgain(rules) ? ', but gives nobody another move' : ''}.`,
    `When the talon runs out, the pile is ${rules.recycle === 'flip' ? 'turned over as it is' : 'shuffled'}.`,
    `The game stops after ${rules.maxTurns} turns.`,
  ];
  return lines.filter((line) => line !== false);
}

export function english(paint: Paint): Language {
  const suit = (of: Suit): string => paint(of, SUIT_NAMES[of]);
  const card = (of: Card): string =>
    paint(suitOf(of), `${RANK_NAMES[rankOf(of)]} of ${SUIT_NAMES[suitOf(of)]}`);
  const either = (...ways: (string | false)[]): string => ways.filter(Boolean).join(' or ');
  const painted = (name: CardName): string =>
    name.suit === undefined ? named(name) : `the ${card(cardOf(name.suit, name.rank))}`;
  const plays = (names: CardName[]): string[] =>
    names.length > 0 ? [`play ${names.map(painted).join(' or ')}`] : [];
  const stops = (top: Card): string => `${capital(anyOfRank(rankOf(top)))} stops you`;

  function refusal(reason: Refusal): string {
    switch (reason.why) {
      case 'unknown':
        return `I do not understand "${reason.typed}". Type help to see what you can say.`;
      case 'no-such-number':
        return `You hold ${cards(reason.held)}, so no card has that number.`;
      case 'not-held':
        return `You do not hold the ${card(reason.card)}.`;
      case 'no-over':
        return 'You hold no over.';
      case 'owed':
        return `You owe ${cards(reason.owed)}: ${either(...plays(reason.answers), reason.canPass && 'draw')}.`;
      case 'stopped':
        return `${stops(reason.top)}: ${either(...plays(reason.answers), reason.canPass && 'stand')}.`;
      case 'only-drawn':
        return `You have drawn already: ${either(`play the ${card(reason.card)}`, reason.canPass && 'stand')}.`;
      case 'only-run':
        return `You can only add to your run: ${either(...plays(reason.joiners), 'stand to end it')}.`;
      case 'must-play':
        return 'You cannot draw now: you have a card that goes, and must play it.';
      case 'nothing-to-stand':
        if (reason.stops.length === 0) return 'No card stops a player in this game. Play a card or draw.';
        return `You stand only after ${either(...reason.stops.map(named))}. Play a card or draw.`;
      case 'not-last':
        return `You may not go out on ${named(reason.name)}.`;
      case 'over-on-over':
        return 'An over may not go on an over.';
      case 'mismatch':
        return `The ${card(reason.card)} does not go: follow ${suit(reason.suit)}${reason.rankGoes ? `, or match the ${RANK_NAMES[rankOf(reason.top)]}` : ''}.`;
    }
  }

  return {
    you: 'you',
    card,
    suit,
    cards,
    draw: 'draw',
    stand: 'stand',
    opening: (seed) => `Prší, seed ${seed}. Type help at any time.`,
    starts: (who, top) => `The ${card(top)} is turned up. ${does(who, 'start')}.`,
    table: (top, follow, talon) =>
      `Top card: ${card(top)}. Suit to follow: ${suit(follow)}. Talon: ${cards(talon)}.`,
    owes: (count) => `You owe ${cards(count)}.`,
    stopped: (top) => `${stops(top)}.`,
    mayPlayDrawn: (drawn) => `You may play the ${card(drawn)} at once.`,
    mayGoOn: (debt) =>
      `You may add a card of that rank, or stand to end your run.${debt > 0 ? ` So far the next player owes ${cards(debt)}.` : ''}`,
    opponents: 'Against you',
    finished: 'finished',
    hand: 'Your hand (* can be played):',
    played: (who, played, change) => {
      const naming = change === undefined ? '' : ` and name${who === undefined ? '' : 's'} ${suit(change)}`;
      return `${does(who, 'play')} the ${card(played)}${naming}.`;
    },
    drew: (who, count) => (count === 0 ? `${who} has nothing to draw.` : `${who} draws ${cards(count)}.`),
    youDrew: (drawn) =>
      drawn.length === 0 ? 'There is nothing to draw.' : `You draw: ${drawn.map(card).join(', ')}.`,
    stood: (who) => `${does(who, 'stand')}.`,
    endedRun: (who) => `${does(who, 'end')} the run.`,
    cancelled: 'The debt is cancelled.',
    movesAgain: (who, isBurnt) => `${isBurnt ? 'All four: a burn. ' : ''}${does(who, 'move')} again.`,
    wentOut: (who) => `${does(who, 'hold')} no more cards.`,
    recycled: (isFlipped) => `The pile is ${isFlipped ? 'turned over' : 'shuffled'} into a new talon.`,
    refusal,
    askMove: (pass) => `Your move${pass ? ` (0 to ${pass})` : ''}: `,
    askWhichOver: (overs) => `Which over? (${overs.map((over) => suit(suitOf(over))).join(', ')}): `,
    askSuit: `Which suit do you name? (${[0, 1, 2, 3].map((of) => `${of + 1} ${suit(of)}`).join(', ')}): `,
    askRules: 'Show the rules? [y/N] ',
    askHandSize: (usual, most) => `How many cards each, 1 to ${most}? [${usual}] `,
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
    cardRule,
    overRule,
    automatic: (isOn) =>
      isOn
        ? 'From your next turn on, a move is made for you when there is no other.'
        : 'You are asked for every move again.',
    hint: "The grandmaster's estimate of your chance of winning:",
    review: "Where you lost the most, by the grandmaster's estimate:",
    mistake: (turn, top, made, better) =>
      `Turn ${turn}, on the ${card(top)}: you chose ${made}; better was ${better}.`,
    noMistakes: 'The grandmaster found no move that was clearly better than yours.',
    places: (names) => `Places: ${names.join(', ')}.`,
    winner: (name) =>
      name === undefined ? 'No winner: the game reached its turn limit.' : `Winner: ${name}.`,
    seriesScore: (game, held) => `Cards after game ${game}: ${held}.`,
    seriesPoints: (game, points, limit) =>
      `Penalty points after game ${game}, playing to ${limit}: ${points}.`,
    seriesWinner: (names) =>
      names.length === 0
        ? 'No winner: the series reached its limit.'
        : `Winner of the series: ${names.join(', ')}.`,
    goodbye: 'Goodbye.',
  };
}
