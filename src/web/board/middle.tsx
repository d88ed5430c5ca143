import type { JSX, RenderableProps } from 'preact';
import { CardFace } from '../cards/card.js';
import { SuitIcon } from '../cards/suits.js';
import { useWording } from '../words/wording.js';
import type { Scene } from './scene.js';

/** A card keeps its slant as others land on it. */
const slantOf = (card: number): string => `${((card * 7) % 19) - 9}deg`;

export function Middle({
  scene,
  onTalon,
  children,
}: RenderableProps<{ scene: Scene; onTalon?(): void }>): JSX.Element {
  const { say, words } = useWording();
  const { pile, playedBy, talon, suit, owed, isStopped } = scene;
  const talonName = `${words.talon}: ${say.cards(talon)}`;
  const stack = (
    <>
      <span class={talon > 0 ? 'back' : 'back empty'} data-anchor="talon" />
      <span class="size">{talon}</span>
    </>
  );
  return (
    <div class="middle">
      {onTalon ? (
        <button type="button" class="talon" tabIndex={-1} aria-label={talonName} onClick={onTalon}>
          {stack}
        </button>
      ) : (
        <div class="talon" role="img" aria-label={talonName}>
          {stack}
        </div>
      )}
      <div class="pile" role="img" aria-label={`${words.top}: ${say.card(pile[pile.length - 1].card)}`}>
        {pile.map((face, at) => (
          <span
            key={face.card}
            data-key={face.card}
            data-from={at === pile.length - 1 ? (playedBy ?? 'talon') : ''}
          >
            <span style={{ rotate: slantOf(face.card) }}>
              <CardFace face={face} />
            </span>
          </span>
        ))}
      </div>
      <div class="pending">
        <p class="follow">
          <span class="unseen">{words.suit}: </span>
          <SuitIcon suit={suit} />
          {say.suit(suit)}
        </p>
        {(owed > 0 || isStopped) && <p class="threat">{isStopped ? words.stop : `+${owed}`}</p>}
      </div>
      {children}
    </div>
  );
}
