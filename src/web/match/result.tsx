import type { JSX } from 'preact';
import { LETTERS } from '../../sim/flags.js';
import { decimalsFor } from '../../stats/intervals.js';
import { Button } from '../parts/button.js';
import { Notice } from '../parts/notice.js';
import { playerName, useWording } from '../words/wording.js';
import type { MatchRun } from './use-match.js';

export function MatchResult({ run, onStop }: { run: MatchRun; onStop(): void }): JSX.Element {
  const { code, words } = useWording();
  const { games, isRunning, soFar, error } = run;
  const figure = (value: number, decimals = 0, style: 'decimal' | 'percent' = 'decimal'): string =>
    value.toLocaleString(code, { style, minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  const result = soFar?.result;
  const played = result?.games ?? 0;
  const names =
    result?.players.map(({ spec }, at) => `${LETTERS[at].toUpperCase()}:\u00a0${playerName(words, spec)}`) ??
    [];
  return (
    <section class="result">
      <h3>{words.result}</h3>
      <p class="verdict" role="status">
        {result && !isRunning && (result.best === null ? words.noneIsBest : words.isBest(names[result.best]))}
      </p>
      <p class="aside">
        {words.gamesOf(figure(played), figure(games))}.{' '}
        {!isRunning && played < games && !error && words.stoppedEarly}
      </p>
      {isRunning && (
        <div class="share">
          <progress aria-label={words.games} value={played} max={games} />
          <Button onClick={onStop}>{words.halt}</Button>
        </div>
      )}
      <Notice trouble="thinking" error={error} />
      {result && (
        <>
          <table>
            <thead>
              <tr>
                {[words.bot, words.wins, words.winRate, words.interval].map((head) => (
                  <th key={head} scope="col">
                    {head}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {result.players.map(({ wins, winRate, interval }, at) => {
                const decimals = decimalsFor([100 * interval[0], 100 * interval[1]]);
                return (
                  <tr key={at}>
                    <th scope="row">{names[at]}</th>
                    <td>{figure(wins)}</td>
                    <td>{figure(winRate, decimals, 'percent')}</td>
                    <td>{`${figure(100 * interval[0], decimals)}–${figure(interval[1], decimals, 'percent')}`}</td>
                  </tr>
                );
              })}
            </tbody>
          </table>
          <p class="aside">{words.lengths(figure(result.turns.mean, 1), figure(result.unfinished))}</p>
          <p class="aside">{words.sameCommand}</p>
          <pre>{soFar.command}</pre>
        </>
      )}
    </section>
  );
}
