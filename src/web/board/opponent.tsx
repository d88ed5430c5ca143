import type { JSX, RenderableProps } from 'preact';
import { CardFace } from '../cards/card.js';
import { Portrait } from '../cards/portraits.js';
import { useWording } from '../words/wording.js';
import type { Seat } from './scene.js';

export function Opponent({ seat, children }: RenderableProps<{ seat: Seat }>): JSX.Element {
  const { say, words } = useWording();
  const { id, name, title, portrait, count, faces, isTurn, place, mayReturn } = seat;
  const held = place > 0 && count === 0 ? words.place(place) : say.cards(count);
  const state = ['seat', isTurn && 'turn', (count === 1 || mayReturn) && 'last-card']
    .filter(Boolean)
    .join(' ');
  return (
    <li class={state} aria-current={isTurn || undefined}>
      <Portrait number={portrait} />
      <span class="who">
        <span class="name">{name}</span> {title && <span class="title">{title}</span>}
      </span>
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
      <span class="count">{mayReturn ? words.outUnless : held}</span>
      {children}
    </li>
  );
}
