// Which changes are worth playing. Nothing here is shown: it only decides where the games go.
import { SITUATIONS } from '../../formats/constants.js';
import type { Change, Kind, SurveyTally, TrialTally } from '../../formats/parts.js';
import { KINDS, rowOf, totalOf } from './kinds.js';

/** The kinds whose changes without a judge are played because the judge likes them. */
const LIKED_KINDS = 6;
/** The changes that are confirmed beside the leading kinds. */
const FINALISTS = 6;

const distinct = (changes: Change[]): Change[] => [
  ...new Map(
    changes.map((one) => [[one.played, one.best, one.situation, one.needsJudge].join(), one]),
  ).values(),
];

const changeOf = ({ played, best }: Kind, needsJudge: boolean): Change => ({ played, best, needsJudge });

export const isWholeKind = ({ situation, needsJudge }: Change): boolean => needsJudge && !situation;

/** The judge's move for each leading kind, and rules that need no judge. */
export function proposalsFor(leading: Kind[], { offers }: SurveyTally): Change[] {
  const liked = KINDS.map((kind, at) => {
    const row = rowOf(offers, at);
    const [whole, most] = [totalOf(row), Math.max(...row)];
    const rule = changeOf(kind, false);
    const narrow = most > whole ? [{ ...rule, situation: SITUATIONS[row.indexOf(most)] }] : [];
    return { lead: Math.max(whole, most), rules: whole > 0 ? [rule, ...narrow] : narrow };
  })
    .filter(({ lead }) => lead > 0)
    .sort((a, b) => b.lead - a.lead);
  return distinct([
    ...leading.map((kind) => changeOf(kind, true)),
    // A judge underrates playing a card, because it would make more of a draw than a simple player does.
    ...leading.flatMap((kind) => (kind.best === 'pass' ? [] : changeOf(kind, false))),
    ...liked.slice(0, LIKED_KINDS).flatMap(({ rules }) => rules),
  ]);
}

/** The games that a change gained, and by how many luck alone would move that. */
const scoreOf = (won: number, lost: number): { gain: number; luck: number } => ({
  gain: won - lost,
  luck: Math.sqrt(won + lost),
});

/** The leading kinds, and the most promising of the other changes and of their narrower forms. */
export function finalistsOf(proposals: Change[], trial: TrialTally): Change[] {
  const promising = proposals.flatMap((change, at) => {
    const [won, lost] = [rowOf(trial.won, at), rowOf(trial.lost, at)];
    const whole = { change, ...scoreOf(totalOf(won), totalOf(lost)) };
    const narrower = (change.situation ? [] : SITUATIONS).flatMap((situation, cell) => {
      const own = scoreOf(won[cell], lost[cell]);
      return own.gain > Math.max(own.luck, whole.gain) ? { change: { ...change, situation }, ...own } : [];
    });
    return whole.gain > 0 && !isWholeKind(change) ? [whole, ...narrower] : narrower;
  });
  promising.sort((a, b) => b.gain - b.luck - (a.gain - a.luck));
  return [
    ...proposals.filter(isWholeKind),
    ...distinct(promising.map(({ change }) => change)).slice(0, FINALISTS),
  ];
}
