import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Studied } from '../../formats/page.js';
import { bestCardLines, ratedText, reasonLines } from '../../play/narration.js';
import { costliestOf } from '../../play/review.js';
import { accountFor } from '../../sim/review/one-game.js';
import type { Estimate } from '../../strategy/contract.js';
import { Button } from '../parts/button.js';
import { explanationAt } from '../state/studied.js';
import { useWording } from '../words/wording.js';
import { type Course, Graph } from './graph.js';

const SHOWN = 5;

/** What the judge makes of one seat's game. */
export function Findings({
  studied,
  estimates,
  ...course
}: Course & { studied: Studied; estimates: Estimate[][] }): JSX.Element {
  const { rated, seat, turn, onTurn } = course;
  const { code, say, words } = useWording();
  const { account } = accountFor(seat, rated, studied.record);
  const costliest = useMemo(
    () =>
      costliestOf(rated, seat, SHOWN).map((move) => ({
        ...move,
        why: explanationAt(studied, estimates, move.turn - 1),
      })),
    [rated, seat],
  );
  const points = (share: number): string =>
    (100 * share).toLocaleString(code, { maximumFractionDigits: 0, signDisplay: 'exceptZero' });
  const showOnBoard = (at: number): void => {
    onTurn(at);
    scrollTo(0, 0);
  };
  return (
    <>
      <h3>{words.chances}</h3>
      <Graph {...course} account={account} />
      <p class="aside">
        {words.graphNote}{' '}
        {words.account(points(-account.ownMistakes), points(account.othersMistakes), points(account.luck))}
      </p>
      <h3>{words.costliest}</h3>
      {costliest.length === 0 && <p>{words.noMistakes}</p>}
      <ol class="mistakes">
        {costliest.map((move) => {
          const { best, other } = move.why;
          return (
            <li key={move.turn}>
              <Button aria-current={move.turn - 1 === turn} onClick={() => showOnBoard(move.turn - 1)}>
                <b>{points(-(move.loss ?? 0))}</b>
                <span>
                  {words.turn} {move.turn}: {ratedText(other, say)}. {words.better(ratedText(best, say))}
                  <small>{[...reasonLines(move.why, say), ...bestCardLines(move.why, say)].join(' ')}</small>
                </span>
              </Button>
            </li>
          );
        })}
      </ol>
      <p class="aside">
        {costliest.some(({ why }) => why.bestCard) && say.drawingPlan} {say.chanceNote} {words.judgeNote}
      </p>
    </>
  );
}
