// A rule set in English sentences.
import type { CardName } from '../engine/cards.js';
import { anyOfRank, RANK_NAMES, SUIT_NAMES } from '../engine/notation.js';
import { MAX_DOUBLED } from '../engine/rule-table.js';
import type { Rules } from '../engine/rules.js';
import { type CardRule, cardRulesOf, type PlainEffect, traitsOf } from './card-rules.js';
import type { AnswerName, DebtRule, Fate } from './debt-rules.js';
import { capital, listWith } from './language.js';

export const cards = (count: number): string => `${count} card${count === 1 ? '' : 's'}`;

export const named = ({ rank, suit }: CardName): string =>
  suit === undefined ? anyOfRank(rank) : `the ${RANK_NAMES[rank]} of ${SUIT_NAMES[suit]}`;

const anyOf = (names: CardName[]): string => listWith('or', names.map(named));

export const overRule = (rules: Rules): string =>
  `An over goes on any card${rules.overOnOver ? '' : ' but an over'} while no debt or stop is pending. It always names the suit to follow.`;

const PLAIN_RULES: Record<PlainEffect, (card: string) => string> = {
  again: (card) => `${card} lets its player move again.`,
  joker: (card) =>
    `${card} goes on any card while no debt or stop is pending. Its own suit is then the one to follow.`,
  cancel: (card) => `${card} answers any debt, and nobody draws. It does not answer a stop.`,
  cancelSome: (card) => `${card} ends only a debt that it may be played onto. Nobody draws then.`,
  single: (card) => `${card} is always played alone.`,
  reverse: (card) => `${card} reverses the direction of play.`,
  open: (card) => `Any card goes on ${card}.`,
  openLater: (card) => `Any card goes on ${card}, once its own debt or stop is over.`,
  notLast: (card) => `Nobody may go out on ${card}.`,
  return: (card) => `${card} brings back the next player, if they have just gone out.`,
  returnHanded: (card) => `${card} brings back a player who has just gone out, if it hands them a debt.`,
};

const FATES: Record<Fate, string> = {
  added: 'adds its own cards to it',
  doubled: 'doubles it',
  ended: 'ends it',
  handedOn: 'hands it on unchanged',
  sentBack: 'sends it back unchanged',
};

function debtRule({ names, isHandedOn, isOnOver, ways }: DebtRule): string {
  const debt = `a debt ${isHandedOn ? 'that was passed with' : 'on'} ${anyOf(names)}`;
  if (ways.length === 0) return `Nothing answers ${debt}.`;
  const answer = (name: AnswerName): string =>
    name.isSame ? `the ${RANK_NAMES[name.rank]} of the same ${isOnOver ? 'printed ' : ''}suit` : named(name);
  const deeds = ways.map((way) => `${listWith('or', way.names.map(answer))} ${FATES[way.fate]}`);
  return `${capital(debt)} can be answered: ${deeds.join('; ')}.`;
}

export function cardRule(rule: CardRule): string {
  if (rule.effect === 'answered') return debtRule(rule);
  if (rule.effect === 'partners')
    return `${capital(rule.names.map(named).join(' and '))} answer each other, and the debts add up.`;
  if (!('answers' in rule)) return capital(PLAIN_RULES[rule.effect](named(rule.name)));
  const subject = capital(named(rule.name));
  const another = anyOf(rule.answers);
  return rule.effect === 'draw'
    ? `${subject} makes the next player draw ${cards(rule.owed)}${another ? `, unless they add ${another}` : ''}.`
    : `${subject} makes the next player stand${another ? `, unless they pass it on with ${another}` : ''}.`;
}

function afterDrawing({ playAfterDraw, playAfterDebt }: Rules): string {
  if (playAfterDebt)
    return `After drawing for a debt you take an ordinary turn. ${playAfterDraw ? 'After any other draw, a drawn card that goes may be played at once.' : 'Any other draw ends your turn.'}`;
  return playAfterDraw
    ? 'A drawn card that goes may be played at once, unless it was drawn for a debt.'
    : 'Drawing ends your turn.';
}

function firstCardRule(rules: Rules): string {
  const { hasAgain, open, covered } = traitsOf(rules);
  if (rules.firstCard === 'plain')
    return `If the turned-up card is ${anyOf(covered)}, more are turned onto it until another kind is on top or the talon runs out.`;
  return rules.firstCard === 'active'
    ? `The turned-up card has its effect${hasAgain ? ', but gives nobody another move' : ''}.`
    : `The turned-up card has no effect${open.length > 0 ? `, except that any card goes on ${anyOf(open)}` : ''}.`;
}

export function rulesInForce(rules: Rules): string[] {
  const { hasReturns, doubles, oversJoin, hasMixedRanks } = traitsOf(rules);
  const lines = [
    `Each of ${rules.players} players is dealt ${cards(rules.handSize)}. The first with none left wins${hasReturns ? ', unless they are brought back' : ''}.`,
    rules.finish === 'places' && 'The others play on for the places.',
    `Follow the suit or the top card's rank, or draw ${rules.drawUntilPlayable ? 'until you get a card that goes' : 'a card'}.`,
    !rules.voluntaryDraw && 'If you can play, you must.',
    afterDrawing(rules),
    overRule(rules),
    !rules.overOnOver && oversJoin && 'You may still play your own overs together.',
    rules.several !== 'off' &&
      `Several cards of one rank may be played in one turn. ${doubles ? 'Each further one that makes the next player draw doubles the debt' : 'Their debts add up'}, but only one player stands.`,
    rules.several === 'burn' &&
      'A player who lays all four cards of a rank takes another turn, and nobody draws or stands for them.',
    hasMixedRanks &&
      'Cards go together only if all of them or none make the next player draw, and likewise stand.',
    ...cardRulesOf(rules).map(cardRule),
    doubles && `A debt stops doubling at ${MAX_DOUBLED} cards.`,
    firstCardRule(rules),
    `When the talon runs out, the pile is ${rules.recycle === 'flip' ? 'turned over as it is' : 'shuffled'}.`,
    `The game stops after ${rules.maxTurns} turns.`,
  ];
  return lines.filter((line) => line !== false);
}
