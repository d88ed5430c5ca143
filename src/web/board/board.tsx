import type { ComponentChildren, JSX } from 'preact';
import { useWording } from '../words/wording.js';
import { useFlights } from './flights.js';
import { Hand, type HandProps } from './hand.js';
import { Middle } from './middle.js';
import { Opponent } from './opponent.js';
import type { Scene } from './scene.js';

interface Props extends HandProps {
  scene: Scene;
  onTalon?(): void;
  /** Shown between the pile and the hand. */
  children: ComponentChildren;
}

/** Shows a scene, and says what was touched. */
export function Board({ scene, onTalon, children, ...hand }: Props): JSX.Element {
  const { words } = useWording();
  const { own, others, direction, flashes } = scene;
  // The history says the same to a screen reader.
  const flashAt = (seat?: number): JSX.Element | undefined => {
    const flash = flashes.findLast((one) => one.seat === seat);
    return (
      flash && (
        <span key={flash.key} class={`flash ${flash.kind}`} aria-hidden="true">
          {flash.text}
        </span>
      )
    );
  };
  return (
    <section class={own.isTurn ? 'board own-turn' : 'board'} aria-label={words.table} ref={useFlights(scene)}>
      <ul class="seats" aria-label={words.opponentsHeading}>
        {others.map((seat) => (
          <Opponent key={seat.id} seat={seat}>
            {flashAt(seat.id)}
          </Opponent>
        ))}
      </ul>
      {direction !== undefined && (
        <div
          class={direction > 0 ? 'direction' : 'direction reversed'}
          role="img"
          aria-label={direction > 0 ? words.clockwise : words.anticlockwise}
        />
      )}
      <Middle scene={scene} onTalon={onTalon}>
        {flashAt()}
      </Middle>
      {children}
      <div class="own">
        <Hand faces={own.faces ?? []} {...hand} />
        {flashAt(own.id)}
      </div>
    </section>
  );
}
