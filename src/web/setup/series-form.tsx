import type { JSX } from 'preact';
import { SERIES_MODES, type SeriesMode } from '../../formats/constants.js';
import type { SeriesFormat } from '../../formats/parts.js';
import { capital } from '../../play/language.js';
import {
  DEFAULT_LIMIT,
  DEFAULT_SERIES_GAMES,
  DEFAULT_VALUES,
  MAX_LIMIT,
  MAX_SERIES_GAMES,
  MAX_VALUE,
} from '../../sim/series.js';
import { type Control, Select, WholeNumber } from '../parts/fields.js';
import { useWording } from '../words/wording.js';

export function SeriesForm({ value: series, onChange }: Control<SeriesFormat | undefined>): JSX.Element {
  const { words } = useWording();
  const { limit = DEFAULT_LIMIT, values = DEFAULT_VALUES, maxGames = DEFAULT_SERIES_GAMES } = series ?? {};
  const kind = series?.mode ?? 'none';
  const setKind = (mode: SeriesMode | 'none'): void =>
    onChange(mode === 'none' ? undefined : { mode, maxGames, ...(mode === 'points' && { limit, values }) });
  const change = (changes: Partial<SeriesFormat>): void => onChange(series && { ...series, ...changes });
  return (
    <section>
      <h3>{words.seriesHeading}</h3>
      <Select
        label={words.seriesKind}
        value={kind}
        note={words.series[kind][1]}
        options={(['none', ...SERIES_MODES] as const).map((mode) => [mode, words.series[mode][0]])}
        onChange={setKind}
      />
      {series && (
        <WholeNumber
          label={words.maxGames}
          value={maxGames}
          min={1}
          max={MAX_SERIES_GAMES}
          onChange={(games) => change({ maxGames: games })}
        />
      )}
      {kind === 'points' && (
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
        </>
      )}
    </section>
  );
}
