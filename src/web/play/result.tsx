import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { parseMove } from '../../engine/notation.js';
import { PERSON } from '../../play/events.js';
import { chanceText, moveName, narrate } from '../../play/narration.js';
import { turningPoint } from '../../play/review.js';
import type { Persona } from '../board/scene.js';
import { Portrait } from '../cards/portraits.js';
import { SuitIcon } from '../cards/suits.js';
import { Button } from '../parts/button.js';
import { useOutcome } from '../parts/hooks.js';
import type { Restored, Saved } from '../state/sitting.js';
import { studiedOf } from '../state/studied.js';
import { inWorker } from '../state/worker.js';
import { useWording } from '../words/wording.js';

/** A press that was meant for the game must not answer the panel. */
const DEAF_MILLISECONDS = 700;
const FALLING = 18;

interface Props {
  saved: Saved;
  restored: Restored;
  /** By player. */
  personas: Persona[];
  /** What to do next. The first is the usual. */
  ways: [label: string, onClick: () => void][];
  onStudy(turn?: number): void;
}

/** Suits fall on a win, and on a loss it rains, as the game's name says. */
const Weather = ({ hasWon }: { hasWon: boolean }): JSX.Element => (
  <div class="weather" aria-hidden="true">
    {Array.from({ length: FALLING }, (_, at) => (
      <span key={at} style={{ left: `${(100 * at) / FALLING}%`, '--late': ((7 * at) % 11) / 11 }}>
        {hasWon && <SuitIcon suit={at % 4} />}
      </span>
    ))}
  </div>
);

function TurningPoint({
  saved,
  restored: { sitting },
  onStudy,
}: Pick<Props, 'saved' | 'restored' | 'onStudy'>): JSX.Element | null {
  const { say, words } = useWording();
  const studied = useMemo(() => studiedOf(saved, sitting.record()), [sitting]);
  const { value, error } = useOutcome(studied, () => inWorker((work) => work.rate(studied)));
  // The study says what went wrong.
  if (error !== undefined) return null;
  const seat = sitting.lineup.indexOf(PERSON);
  const swing = value && turningPoint(value.moves, seat, sitting.game.winner === seat);
  if (!swing) return <p class="swing">{value ? words.noSwing : words.judging}</p>;
  const { turn, isOwnMove } = swing;
  const [from, to] = [swing.from, swing.to].map((chance) => chanceText(chance).replace(' ', '\u00a0'));
  const move = moveName(parseMove(value.moves[turn - 1].move), say);
  return (
    <Button class="swing" onClick={() => onStudy(isOwnMove ? turn - 1 : turn)}>
      <span>
        <b>{words.turningPoint}.</b>{' '}
        {isOwnMove ? words.ownSwing(turn, move, from, to) : words.laterSwing(turn, from, to)}
      </span>
    </Button>
  );
}

export function Result({ saved, restored, personas, ways, onStudy }: Props): JSX.Element {
  const { say, words } = useWording();
  const { sitting, rows, events } = restored;
  const { winner, scores, end } = rows[rows.length - 1];
  const names = personas.map(({ name }) => name);
  const hasWon = winner === PERSON;
  const place = sitting.game.placeOf(sitting.lineup.indexOf(PERSON));
  const panel = useRef<HTMLElement>(null);
  const [isDeaf, setDeaf] = useState(true);
  useLayoutEffect(() => panel.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    const timer = setTimeout(() => setDeaf(false), DEAF_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  const headline =
    winner === undefined ? say.winner(undefined) : hasWon ? words.youWin : words.winsGame(names[winner]);
  const news = [
    ...(place > 1 && names.length > 2 ? [words.yourPlace(place)] : []),
    ...events.flatMap((event) =>
      event.type === 'counts-twice' || event === end ? narrate(event, names, say) : [],
    ),
  ];
  const { limit, scoring } = saved.series ?? {};
  const meaning = limit === undefined ? words.cardsNext : words.pointsTo(limit, scoring === 'winner');
  return (
    <section class={hasWon ? 'ended won' : 'ended lost'} aria-labelledby="headline" tabIndex={-1} ref={panel}>
      <Weather hasWon={hasWon} />
      <header>
        <Portrait number={personas[winner ?? PERSON].portrait} />
        <h2 id="headline">{headline}</h2>
      </header>
      {news.length > 0 && <p class="news">{news.join(' ')}</p>}
      <p class="scores">
        <small>{scores ? meaning : words.wins}</small>
        {names.map((name, player) => (
          <span key={name}>
            {name} <b>{scores?.[player] ?? rows.filter((row) => row.winner === player).length}</b>
          </span>
        ))}
      </p>
      <fieldset disabled={isDeaf}>
        <TurningPoint {...{ saved, restored, onStudy }} />
        <div class="buttons">
          {ways.map(([label, onClick], at) => (
            <Button key={label} class={at === 0 ? 'primary' : undefined} onClick={onClick}>
              {label}
            </Button>
          ))}
        </div>
      </fieldset>
    </section>
  );
}
