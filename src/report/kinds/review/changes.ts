// What a review measured by play, in sentences that an author can turn into code.
import type { Change } from '../../../formats/parts.js';
import type { ReviewResult } from '../../../formats/results.js';
import type { TriedChange } from '../../../formats/review.js';
import { isSameKind } from '../../../sim/review/kinds.js';
import { isWholeKind } from '../../../sim/review/proposals.js';
import type { Measured } from '../../../stats/jackknife.js';
import { points, signed } from '../../figures.js';
import { nameOf } from '../../labels.js';
import { cardName, insteadText, otherOver, plainCards, situationText } from './mistakes.js';

/** Of each sort: with the judge, and without. */
const MOST_ADVISED = 3;
const LONGEST = 'the suit that it holds most cards of, not counting overs';

export const gainText = ({ value, interval }: Measured): string => points(value, interval, signed);

function ruleText({ rules }: ReviewResult, { played, best }: Change): [condition: string, deed: string] {
  if (best === 'pass') return [' and may draw or stand', 'do that instead'];
  const card = cardName(rules, best);
  if (played === best) return ['', best === 'over' ? `name ${LONGEST}` : `choose one of ${LONGEST}`];
  const which = { over: `, and name ${LONGEST}`, plain: `, if possible of ${LONGEST}`, debt: '', stop: '' }[
    best
  ];
  return [` and can play ${card}`, `play that instead${which}`];
}

function judgedText(
  { rules, judge }: ReviewResult,
  { played, best }: Change,
): [condition: string, deed: string] {
  const same = best === 'over' ? otherOver(rules, ['play', 'name']) : 'play another';
  const other = best === 'pass' ? 'draw or stand' : `play ${cardName(rules, best)}`;
  return [` and ${judge.label} would ${played === best ? same : other}`, `do as ${judge.label} does`];
}

export function changeText(result: ReviewResult, change: Change): string {
  const { rules } = result;
  const { played, situation } = change;
  const [condition, deed] = (change.needsJudge ? judgedText : ruleText)(result, change);
  const own = played === 'pass' ? 'draw or stand' : `play ${cardName(rules, played)}`;
  const sentence = `When ${situation ? `${situationText(rules, situation)}, and ` : ''}it would ${own}${condition}, ${deed}.`;
  return sentence.replace('a plain card', `a plain card (${plainCards(rules)})`);
}

/** One form of each kind that gains. Those that need no judge come first, because an author can act on them. */
export function advisedIn({ changes = [] }: ReviewResult): TriedChange[] {
  // A condition is worth adding only if it gains more beyond doubt.
  const worth = ({ gain, situation }: TriedChange): number => (situation ? gain.interval[0] : gain.value);
  const gaining = changes
    .filter(({ verdict }) => verdict === 'gains')
    .sort((a, b) => Number(a.needsJudge) - Number(b.needsJudge) || worth(b) - worth(a));
  const best = changes.filter((change) => gaining.find((one) => isSameKind(one, change)) === change);
  return [false, true].flatMap((sort) =>
    best.filter(({ needsJudge }) => needsJudge === sort).slice(0, MOST_ADVISED),
  );
}

function unpaidLines({ changes = [], rules }: ReviewResult, advised: Change[]): string[] {
  const others = changes.filter(
    (change) => isWholeKind(change) && !advised.some((one) => isSameKind(one, change)),
  );
  return (['loses', 'unclear'] as const).flatMap((verdict) => {
    const names = others.flatMap((change) => (change.verdict === verdict ? insteadText(rules, change) : []));
    const fate = verdict === 'loses' ? 'do not pay alone, but lose' : 'bring no clear gain alone';
    return names.length > 0 ? `The judge's preferences that ${fate}: ${names.join('; ')}.` : [];
  });
}

export function changeLines(result: ReviewResult): string[] {
  const advised = advisedIn(result);
  const name = nameOf(result, result.player);
  if (advised.length === 0)
    return [
      `No change was found that clearly makes ${name} win more. More --games may show a small gain.`,
      ...unpaidLines(result, advised),
    ];
  return [
    `${advised.length === 1 ? 'This change makes' : 'Each of these changes makes'} ${name} win more:`,
    ...advised.map((change, at) => {
      const sort = change.needsJudge ? 'but needs the judge to say when' : 'and needs no judge';
      return `${at + 1}. ${changeText(result, change)} That gains ${points(change.gain.value, change.gain.interval)} points, ${sort}.`;
    }),
    ...(advised[0].needsJudge ? ['No change was found that clearly gains without a judge.'] : []),
    ...unpaidLines(result, advised),
  ];
}
