import type { ComponentChildren, JSX } from 'preact';
import type { Card } from '../../engine/cards.js';
import { useWording } from '../words/wording.js';
import { useFlights } from './flights.js';
import { Hand } from './hand.js';
import { Middle } from './middle.js';
import { Opponent } from './opponent.js';
import type { Note, Scene } from './scene.js';

interface Props {
  scene: Scene;
  handLabel: string;
  notes?: Map<Card, Note>;
  chosen?: Card;
  onCard?(card: Card): void;
  onTalon?(): void;
  /** Shown between the pile and the hand. */
  children: ComponentChildren;
}

/** Shows a scene, and says what was touched. */
export function Board({ scene, handLabel, notes, chosen, onCard, onTalon, children }: Props): JSX.Element {
  const { words } = useWording();
  const { own, others, direction } = scene;
  return (
    <section class={own.isTurn ? 'board own-turn' : 'board'} aria-label={words.table} ref={useFlights(scene)}>
      <ul class="seats" aria-label={words.opponentsHeading}>
        {others.map((seat) => (
          <Opponent key={seat.id} seat={seat} />
        ))}
      </ul>
      {direction !== undefined && (
        <div
          class={direction > 0 ? 'direction' : 'direction reversed'}
          role="img"
          aria-label={direction > 0 ? words.clockwise : words.anticlockwise}
        />
      )}
      <Middle scene={scene} onTalon={onTalon} />
      {children}
      <Hand label={handLabel} faces={own.faces ?? []} notes={notes} chosen={chosen} onCard={onCard} />
    </section>
  );
}
