import type { JSX } from 'preact';
import { rankOf, suitOf } from '../../engine/cards.js';
import type { Face } from '../board/scene.js';
import { useWording } from '../words/wording.js';
import { Picture } from './pictures.js';
import { Sign, SUIT_INKS } from './suits.js';

/** Only a drawing: whatever holds it gives the card's name. */
export function CardFace({ face: { card, mark } }: { face: Face }): JSX.Element {
  const [suit, rank] = [suitOf(card), rankOf(card)];
  const index = useWording().words.indices[rank];
  return (
    <svg class="card" viewBox="0 0 100 150" aria-hidden="true">
      <rect x="1" y="1" width="98" height="148" rx="9" fill="#fffaf0" stroke="#8d8068" stroke-width="1.5" />
      {/* It sets the corner's sign apart from those that count. */}
      <path d={`M10 2h28v${mark ? 83 : 58}q0 10-10 10H2V10q0-8 8-8z`} fill="#f1e5c8" />
      <Picture suit={suit} rank={rank} />
      <text x="20" y="31" font-size={index.length > 1 ? 25 : 31} fill={SUIT_INKS[suit]}>
        {index}
      </text>
      <Sign suit={suit} x={20} y={51} size={28} />
      {mark && (
        <>
          <rect x="5" y="69" width="30" height="21" rx="10" fill="#2b1d10" />
          <text x="20" y="85.5" font-size="17" fill="#fff">
            {mark}
          </text>
        </>
      )}
    </svg>
  );
}
