import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Place, StudyScreen } from '../../formats/page.js';
import { Button } from '../parts/button.js';
import { type Control, Form, WholeNumber } from '../parts/fields.js';
import { useOutcome, useStateFor } from '../parts/hooks.js';
import { Notice } from '../parts/notice.js';
import type { Saved } from '../state/sitting.js';
import { inWorker } from '../state/worker.js';
import { useWording } from '../words/wording.js';
import type { Log, Query } from '../worker/logs.js';
import { Study } from './study.js';

interface PickerProps {
  place: Place;
  /** The player whose losses can be looked for. */
  player?: number;
  onQuery(query: Query): void;
}

function Picker({ place, player, onQuery }: PickerProps): JSX.Element {
  const { words } = useWording();
  const [typed = place, setTyped] = useStateFor<Place>(JSON.stringify(place));
  const fields = [
    ['match', words.logMatch],
    ['game', words.game],
    ['round', words.round],
  ] as const;
  return (
    <Form class="picker" onSend={() => onQuery({ ...typed })}>
      {fields
        .filter(([name]) => place[name] !== undefined)
        .map(([name, label]) => (
          <WholeNumber
            key={name}
            label={label}
            value={typed[name] ?? 0}
            min={0}
            onChange={(value) => setTyped({ ...typed, [name]: value })}
          />
        ))}
      <button type="submit">{words.open}</button>
      {player !== undefined && (
        <div class="buttons">
          <Button onClick={() => onQuery({ ...place, isAfter: true })}>{words.nextGame}</Button>
          <Button onClick={() => onQuery({ ...place, isAfter: true, lostBy: player })}>
            {words.nextLoss}
          </Button>
        </div>
      )}
    </Form>
  );
}

/** A picked file cannot be stored, so it is here until the page is reloaded. */
export const picked: { file?: File } = {};

interface Props extends Control<StudyScreen> {
  log: NonNullable<StudyScreen['log']>;
  onPlayOn(saved: Saved): void;
}

/** The game that is shown stays while another is looked for, and if that is not found. */
export function LogStudy({ log, value: screen, onChange, onPlayOn }: Props): JSX.Element {
  const { words } = useWording();
  const { name, isServed, place } = log;
  const { studied, player } = screen;
  const own = picked.file?.name === name ? picked.file : undefined;
  const source: Log | undefined = isServed ? { name, url: new URL('log', location.href).href } : own;
  const [query, setQuery] = useState<Query | undefined>(studied ? undefined : place);
  const { value, error } = useOutcome(query, async () =>
    query && source ? { found: await inWorker((work) => work.findGame(source, query)) } : undefined,
  );
  useEffect(() => {
    const { found } = value ?? {};
    if (found) onChange({ ...screen, studied: found.studied, turn: 0, log: { ...log, place: found.place } });
  }, [value]);
  const missing = query?.isAfter ? words.noMoreGames(place.match !== undefined) : words.noSuchGame;
  const status = value ? !value.found && missing : query && error === undefined && words.reading;
  const controls = (
    <section class="log">
      <h3>{name}</h3>
      {source && (studied || value) && (
        <Picker place={{ ...place, game: place.game ?? 0 }} player={studied && player} onQuery={setQuery} />
      )}
      <p role="status">{source ? status : words.openAgain}</p>
      <Notice trouble="log" error={error} />
    </section>
  );
  if (studied)
    return (
      <Study {...{ studied, onChange, onPlayOn }} value={screen}>
        {controls}
      </Study>
    );
  return (
    <main class="page">
      <h2>{words.openLog}</h2>
      {controls}
    </main>
  );
}
