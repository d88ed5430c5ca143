import type { JSX } from 'preact';
import type { RatedMove } from '../../formats/review.js';
import { costliestOf, estimatesIn } from '../../play/review.js';
import { accountFor } from '../../sim/review/one-game.js';
import { ratedText } from '../play/prompts.js';
import type { Studied } from '../state/studied.js';
import { useWording } from '../words/wording.js';
import { Graph } from './graph.js';

const SHOWN = 5;

interface Props {
  studied: Studied;
  rated: RatedMove[];
  seat: number;
  name: string;
  turn: number;
  onTurn(turn: number): void;
}

/** What the judge makes of one seat's game. */
export function Findings({ studied, rated, seat, name, turn, onTurn }: Props): JSX.Element {
  const wording = useWording();
  const { code, words } = wording;
  const { account } = accountFor(seat, rated, studied.record);
  const own = rated.flatMap(({ chance, loss = 0, ...move }) =>
    move.seat === seat && chance !== undefined ? { ...move, chance, loss } : [],
  );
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
      <Graph
        label={words.graph(name)}
        points={own.map((move) => ({ ...move, turn: move.turn - 1 }))}
        start={account.start}
        end={account.isCutShort ? undefined : account.end}
        {...{ turn, onTurn }}
        turns={rated.length}
      />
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
              <button
                type="button"
                aria-current={move.turn - 1 === turn}
                onClick={() => showOnBoard(move.turn - 1)}
              >
                <b>{points(-(move.loss ?? 0))}</b>
                <span>
                  {words.turn} {move.turn}: {made}. {words.better(better)}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      <p class="aside">{words.judgeNote}</p>
    </>
  );
}
