import type { JSX } from 'preact';
import type { SeriesFormat } from '../../formats/parts.js';
import { narrate } from '../../play/narration.js';
import type { ScoreRow } from '../state/sitting.js';
import { useWording } from '../words/wording.js';

interface Props {
  rows: ScoreRow[];
  /** By player. */
  names: string[];
  series: SeriesFormat | undefined;
}

export function ScoreSheet({ rows, names, series }: Props): JSX.Element {
  const { say, words } = useWording();
  if (rows.length === 0) return <p>{words.noGames}</p>;
  const { end } = rows[rows.length - 1];
  const meaning =
    series?.limit === undefined ? words.cardsNext : words.pointsTo(series.limit, series.scoring === 'winner');
  return (
    <>
      {end && <p class="verdict">{narrate(end, names, say)}</p>}
      <table class="sheet">
        {series && <caption>{meaning}</caption>}
        <thead>
          <tr>
            <th scope="col">{words.game}</th>
            {names.map((name) => (
              <th key={name} scope="col">
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ winner, scores, isDoubled }, game) => (
            <tr key={game}>
              <th scope="row">{isDoubled ? `${game + 1} (×2)` : game + 1}</th>
              {names.map((name, player) => (
                <td key={name}>
                  {player === winner && (
                    <span class="star" role="img" aria-label={words.won}>
                      ★
                    </span>
                  )}
                  {scores?.[player]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{words.wins}</th>
            {names.map((name, player) => (
              <td key={name}>{rows.filter(({ winner }) => winner === player).length}</td>
            ))}
          </tr>
        </tfoot>
      </table>
    </>
  );
}
