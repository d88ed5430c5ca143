import type { JSX } from 'preact';
import { CardFace } from '../cards/card.js';
import { useWording } from '../words/wording.js';
import type { Seat } from './scene.js';

export function Opponent({ seat: { id, name, count, faces, isTurn, place } }: { seat: Seat }): JSX.Element {
  const { say, words } = useWording();
  const state = ['seat', isTurn && 'turn', count === 1 && 'last-card'].filter(Boolean).join(' ');
  return (
    <li class={state} aria-current={isTurn || undefined}>
      <span class="name">{name}</span>
      <span class="anchor" data-anchor={id} />
      {faces ? (
        <span class="open-hand">
          {faces.map((face) => (
            <span
              key={face.card}
              role="img"
              aria-label={say.card(face.card)}
              data-key={face.card}
              data-from="talon"
            >
              <CardFace face={face} />
            </span>
          ))}
        </span>
      ) : (
        <span class="backs">
          {Array.from({ length: count }, (_, at) => (
            <span key={at}>
              <span class="back" data-key={`${id} ${at}`} data-from="talon" />
            </span>
          ))}
        </span>
      )}
      <span class="count">{place > 0 && count === 0 ? words.place(place) : say.cards(count)}</span>
    </li>
  );
}
