import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Button } from '../parts/button.js';
import { Form, WholeNumber } from '../parts/fields.js';
import { useOutcome, useStateFor } from '../parts/hooks.js';
import { Notice } from '../parts/notice.js';
import type { Place } from '../state/link.js';
import type { Saved } from '../state/sitting.js';
import { inWorker } from '../state/worker.js';
import { useWording } from '../words/wording.js';
import type { Found, Log, Query } from '../worker/logs.js';
import { Study } from './study.js';

const placeOf = ({ match, record: { game, round } }: Found): Place => ({ match, game, round });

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

interface Props {
  log: Log;
  place: Place;
  onPlayOn(saved: Saved): void;
}

/** The game that is shown stays while another is looked for, and if that is not found. */
export function LogStudy({ log, place, onPlayOn }: Props): JSX.Element {
  const { words } = useWording();
  const [query, setQuery] = useState<Query>(place);
  const [shown, setShown] = useState<Found>();
  const { value, error } = useOutcome(query, async () => ({
    found: await inWorker((work) => work.findGame(log, query)),
  }));
  useEffect(() => {
    if (value?.found) setShown(value.found);
  }, [value]);
  const missing = query.isAfter ? words.noMoreGames(shown?.match !== undefined) : words.noSuchGame;
  const controls = (player?: number): JSX.Element => {
    const at = shown ? placeOf(shown) : { ...query, game: query.game ?? 0 };
    return (
      <section class="log">
        <h3>{log.name}</h3>
        {(shown || value) && <Picker place={at} player={player} onQuery={setQuery} />}
        <p role="status">{value ? !value.found && missing : error === undefined && words.reading}</p>
        <Notice trouble="log" error={error} />
      </section>
    );
  };
  if (shown) return <Study studied={shown} onPlayOn={onPlayOn} more={controls} />;
  return (
    <main class="page">
      <h2>{words.openLog}</h2>
      {controls()}
    </main>
  );
}
