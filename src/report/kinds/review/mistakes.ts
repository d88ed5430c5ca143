// The words for a review's kinds of mistake and situations.
import { OVERS } from '../../../engine/cards.js';
import { describeCards } from '../../../engine/notation.js';
import { ruleTableOf } from '../../../engine/rule-table.js';
import type { Rules } from '../../../engine/rules.js';
import type { MoveClass, Situation } from '../../../formats/constants.js';
import type { Kind } from '../../../formats/parts.js';
import type { GameReviewResult, ReviewResult } from '../../../formats/results.js';
import { DEFAULT_JUDGE, lineupFlags, ruleFlags } from '../../../sim/flags.js';

type CardClass = Exclude<MoveClass, 'pass'>;

function cardsOfClass(rules: Rules, name: 'debt' | 'stop'): string {
  const { draw, skip } = ruleTableOf(rules).cards;
  return describeCards((name === 'debt' ? draw : skip & ~draw) & ~OVERS);
}

/** Debt and stop cards go by their rank, if they are just that. */
export function cardName(rules: Rules, name: CardClass): string {
  if (name === 'over') return 'an over';
  const cards = name === 'plain' ? '' : cardsOfClass(rules, name);
  return /^an? \w+$/.test(cards) ? cards : `a ${name} card`;
}

/** For example `no seven, over or ace`. */
export function plainCards(rules: Rules): string {
  const { draw, skip } = ruleTableOf(rules).cards;
  const names = describeCards(draw | skip | OVERS).replace(/\ban? /g, '');
  return `no ${names.replace(/ or (?=.* or )/g, ', ')}`;
}

const another = (card: string): string => card.replace(/^an? /, 'another ');

/** Where the overs differ, two moves with one may name the same suit. */
export const otherOver = (rules: Rules, [play, name]: [string, string]): string =>
  `${ruleTableOf(rules).oversDiffer ? `${play} another over or ` : ''}${name} another suit`;

/** The rest of a sentence about the player. Whether the judge's move is better is for play to say. */
export function mistakeText(rules: Rules, { played, best }: Kind): string {
  if (played === 'pass')
    return best === 'pass' ? 'draws' : `draws where the judge plays ${cardName(rules, best)}`;
  const card = cardName(rules, played);
  if (played === best)
    return `${played === 'over' ? otherOver(rules, ['plays', 'names']) : `plays ${another(card)}`} than the judge`;
  return `plays ${card} where the judge ${best === 'pass' ? 'draws' : `plays ${cardName(rules, best)}`}`;
}

/** The judge's preference, as in `drawing in place of an over`. */
export function insteadText(rules: Rules, { played, best }: Kind): string {
  const [own, other] = [played, best].map((name) => (name === 'pass' ? 'drawing' : cardName(rules, name)));
  if (played === best) return played === 'over' ? otherOver(rules, ['playing', 'naming']) : another(own);
  return `${other} in place of ${own}`;
}

/** Which cards are meant, where a class cannot go by a rank's name. */
export const classFacts = (rules: Rules, kinds: Kind[]): string[] =>
  (['debt', 'stop'] as const)
    .filter((name) => kinds.some(({ played, best }) => played === name || best === name))
    .filter((name) => cardName(rules, name) === `a ${name} card` && cardsOfClass(rules, name))
    .map((name) => `A ${name} card is ${cardsOfClass(rules, name)}.`);

const PENDING: Record<string, string> = {
  nothing: 'nothing is pending',
  debt: 'it owes cards',
  stop: 'it is stopped',
  run: 'its run may go on',
  drawn: 'it has just drawn a card that goes',
};

export function situationText({ players }: Rules, situation: Situation): string {
  const [group, which] = situation.split(':');
  if (group === 'pending') return PENDING[which];
  const opponent = players === 2 ? 'the opponent' : 'the opponent with the fewest';
  const cards = `${which.replace('-', which === '5-7' ? ' to ' : ' or ').replace('+', ' or more')} card${which === '1' ? '' : 's'}`;
  return `${group === 'hand' ? 'it' : opponent} holds ${cards}`;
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
