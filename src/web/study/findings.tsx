import type { JSX } from 'preact';
import { costliestOf, estimatesIn } from '../../play/review.js';
import { accountFor } from '../../sim/review/one-game.js';
import { Button } from '../parts/button.js';
import { ratedText } from '../play/prompts.js';
import type { Studied } from '../state/studied.js';
import { useWording } from '../words/wording.js';
import { type Course, Graph } from './graph.js';

const SHOWN = 5;

/** What the judge makes of one seat's game. */
export function Findings({ studied, ...course }: Course & { studied: Studied }): JSX.Element {
  const { rated, seat, turn, onTurn } = course;
  const wording = useWording();
  const { code, words } = wording;
  const { account } = accountFor(seat, rated, studied.record);
  const costliest = costliestOf(rated, seat, SHOWN);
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
          const [better, made] = estimatesIn(move).map((estimate) => ratedText(estimate, wording));
          return (
            <li key={move.turn}>
              <Button aria-current={move.turn - 1 === turn} onClick={() => showOnBoard(move.turn - 1)}>
                <b>{points(-(move.loss ?? 0))}</b>
                <span>
                  {words.turn} {move.turn}: {made}. {words.better(better)}
                </span>
              </Button>
            </li>
          );
        })}
      </ol>
      <p class="aside">{words.judgeNote}</p>
    </>
  );
}
