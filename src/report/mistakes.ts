// The words for a review's kinds of mistake and situations.
import { OVERS } from '../engine/cards.js';
import { describeCards } from '../engine/notation.js';
import { ruleTableOf } from '../engine/rule-table.js';
import type { Rules } from '../engine/rules.js';
import type { MoveClass, Situation } from '../formats/constants.js';
import type { GameReviewResult, ReviewResult } from '../formats/results.js';
import { DEFAULT_JUDGE, lineupFlags, ruleFlags } from '../sim/flags.js';
import type { Interval } from '../stats/intervals.js';

type Kind = { played: MoveClass; best: MoveClass };
type CardClass = Exclude<MoveClass, 'pass'>;

function cardsOfClass(rules: Rules, name: 'debt' | 'stop'): string {
  const { draw, skip } = ruleTableOf(rules).cards;
  return describeCards((name === 'debt' ? draw : skip & ~draw) & ~OVERS);
}

/** Debt and stop cards go by their rank, if they are just that. */
function cardName(rules: Rules, name: CardClass): string {
  if (name === 'over') return 'an over';
  const cards = name === 'plain' ? '' : cardsOfClass(rules, name);
  return /^an? \w+$/.test(cards) ? cards : `a ${name} card`;
}

/** The rest of a sentence about the player. */
export function mistakeText(rules: Rules, { played, best }: Kind): string {
  if (played === 'pass') return best === 'pass' ? 'draws' : `draws where ${cardName(rules, best)} is better`;
  const card = cardName(rules, played);
  if (played === best)
    return played === 'over' ? 'names the wrong suit' : `plays the wrong ${card.replace(/^an? /, '')}`;
  return `plays ${card} where ${best === 'pass' ? 'drawing' : cardName(rules, best)} is better`;
}

/** What the words of these kinds leave unsaid. */
export function classNotes(rules: Rules, kinds: Kind[]): string[] {
  const isUsed = (name: MoveClass): boolean =>
    kinds.some(({ played, best }) => played === name || best === name);
  const notes = [
    ...(isUsed('pass') ? ['Drawing includes standing.'] : []),
    ...(['debt', 'stop'] as const)
      .filter(
        (name) => isUsed(name) && cardName(rules, name) === `a ${name} card` && cardsOfClass(rules, name),
      )
      .map((name) => `A ${name} card is ${cardsOfClass(rules, name)}.`),
  ];
  return notes.length > 0 ? [notes.join(' ')] : [];
}

export const SITUATION_TEXTS: Record<Situation, string> = {
  'opponent:1': 'An opponent has 1 card',
  'opponent:2': 'An opponent has 2 cards',
  'opponent:3-4': 'An opponent has 3 or 4',
  'opponent:5+': 'Opponents have 5 or more',
  'pending:nothing': 'Nothing is pending',
  'pending:debt': 'It owes cards',
  'pending:stop': 'It is stopped',
  'pending:run': 'Its run may go on',
  'pending:drawn': 'It has just drawn',
  'hand:1-2': 'It holds 1 or 2 cards',
  'hand:3-4': 'It holds 3 or 4',
  'hand:5-7': 'It holds 5 to 7',
  'hand:8+': 'It holds 8 or more',
};

/** A fraction of a win in points, with its interval if it has one. */
export function points(
  value: number,
  interval?: Interval,
  show = (x: number): string => x.toFixed(1),
): string {
  const [middle, low, high] = [value, ...(interval ?? [])].map((share) => show(100 * share));
  return interval ? `${middle} (${low} to ${high})` : middle;
}

type Judged = ReviewResult | GameReviewResult;

export const judgeNote = ({ judge }: Judged): string =>
  `The judge, ${judge.label}, sees only what the player saw. It is not perfect, and its best move supposes good play afterwards.`;

/** The arguments that name a review's games: a file, or the match that plays them. */
export function gamesFlags(result: Judged, file: string | undefined): string[] {
  if (file === undefined) return [...lineupFlags(result.players), ...ruleFlags(result)];
  return [file, ...(result.match === undefined ? [] : ['--match', String(result.match)])];
}

export const judgeFlags = ({ player, judge }: Judged): string[] => [
  ...(player === 0 ? [] : ['--player', String(player)]),
  ...(judge.spec === DEFAULT_JUDGE ? [] : ['--judge', judge.spec]),
];
