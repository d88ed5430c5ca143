import type { JSX } from 'preact';
import { parseCard } from '../../engine/notation.js';
import type { SeriesFormat } from '../../formats/parts.js';
import { capital } from '../../play/language.js';
import {
  DEFAULT_LIMIT,
  DEFAULT_SERIES_GAMES,
  DEFAULT_VALUES,
  MAX_LIMIT,
  MAX_SERIES_GAMES,
  MAX_VALUE,
  valuesByCard,
} from '../../sim/series.js';
import { type Control, Select, WholeNumber } from '../parts/fields.js';
import { kindOf, SERIES_KINDS, type SeriesKind } from '../state/series-kinds.js';
import { useWording } from '../words/wording.js';
import { CardList, keysIn } from './card-lists.js';

export function SeriesForm({ value: series, onChange }: Control<SeriesFormat | undefined>): JSX.Element {
  const wording = useWording();
  const { words } = wording;
  const { limit = DEFAULT_LIMIT, values = DEFAULT_VALUES, maxGames = DEFAULT_SERIES_GAMES } = series ?? {};
  const { cardValues = {}, double = [] } = series ?? {};
  const kind = kindOf(series);
  const keys = keysIn(wording);
  function setKind(next: SeriesKind): void {
    const points = { ...series, mode: 'points', maxGames, limit, values } as const;
    if (next === 'points') onChange({ ...points, scoring: 'penalty' });
    else if (next === 'winners-points') onChange({ ...points, scoring: 'winner' });
    else onChange(next === 'none' ? undefined : { mode: next, maxGames });
  }
  const worth = (card: string): number => valuesByCard({ values, cardValues })[parseCard(card)];
  const change = (changes: Partial<SeriesFormat>): void => onChange(series && { ...series, ...changes });
  return (
    <section>
      <h3>{words.seriesHeading}</h3>
      <Select
        label={words.seriesKind}
        value={kind}
        note={words.series[kind][1]}
        options={SERIES_KINDS.map((one) => [one, words.series[one][0]])}
        onChange={setKind}
      />
      {series && (
        <WholeNumber
          label={words.maxGames}
          note={words.maxGamesNote}
          value={maxGames}
          min={1}
          max={MAX_SERIES_GAMES}
          onChange={(games) => change({ maxGames: games })}
        />
      )}
      {series?.mode === 'points' && (
        <>
          <WholeNumber
            label={words.limit}
            value={limit}
            min={1}
            max={MAX_LIMIT}
            onChange={(points) => change({ limit: points })}
          />
          <fieldset class="values">
            <legend>{words.values}</legend>
            {words.ranks.map((name, rank) => (
              <WholeNumber
                key={name}
                label={capital(name)}
                value={values[rank]}
                min={0}
                max={MAX_VALUE}
                onChange={(value) => change({ values: values.with(rank, value) })}
              />
            ))}
          </fieldset>
          <CardList
            legend={words.cardValues}
            items={keys.filter(({ key }) => key.length > 1)}
            value={Object.keys(cardValues)}
            onChange={(cards) =>
              change({ cardValues: Object.fromEntries(cards.map((card) => [card, worth(card)])) })
            }
            show={({ key, name }) => (
              <WholeNumber
                label={capital(name)}
                value={worth(key)}
                min={0}
                max={MAX_VALUE}
                onChange={(value) => change({ cardValues: { ...cardValues, [key]: value } })}
              />
            )}
          />
          <CardList
            legend={words.double}
            items={keys}
            value={double}
            onChange={(cards) => change({ double: cards })}
          />
        </>
      )}
    </section>
  );
}
