import type { JSX } from 'preact';
import type { Suit } from '../../engine/cards.js';

/** Dark enough to read as text on a card. */
export const SUIT_INKS = ['#b81d28', '#1b6a30', '#6a3a10', '#8a5a00'];

const OUTLINE = { stroke: '#2b1d10', 'stroke-width': 3, 'stroke-linejoin': 'round' } as const;

const HEART =
  'M50 92C22 68 6 52 6 32 6 18 17 9 29 9c9 0 17 5 21 14 4-9 12-14 21-14 12 0 23 9 23 23 0 20-16 36-44 60z';
const LEAF =
  'M50 3C60 22 89 33 89 57c0 14-11 23-22 23-6 0-11-2-14-6l3 23H44l3-23c-3 4-8 6-14 6-11 0-22-9-22-23C11 33 40 22 50 3z';

/** An unfilled path with round ends. */
export const Line = ({ d, stroke, width }: { d: string; stroke: string; width: number }): JSX.Element => (
  <path d={d} fill="none" stroke={stroke} stroke-width={width} stroke-linecap="round" />
);

/** Each sign has its own outline, so that none needs its colour. */
export function SuitSigns(): JSX.Element {
  return (
    <svg class="signs" aria-hidden="true">
      <symbol id="suit-0" viewBox="0 0 100 100">
        <path d={HEART} fill="#d8303a" {...OUTLINE} />
        <path d="M50 89V24c4-9 12-13 21-13 11 0 21 8 21 21 0 19-15 34-42 57z" fill="#a8161f" />
        <Line d="M17 33c0-7 5-13 12-13" stroke="#ffc9c4" width={5} />
      </symbol>
      <symbol id="suit-1" viewBox="0 0 100 100">
        <path d={LEAF} fill="#4aa648" {...OUTLINE} />
        <path d="M50 7c11 17 37 27 37 50 0 13-10 21-20 21-8 0-13-3-17-9z" fill="#1f7534" />
        <Line
          d="M50 22v52M50 44 37 35M50 44l13-9M50 58 27 47M50 58l23-11M50 69 27 64M50 69l23-5"
          stroke="#e6f5c8"
          width={3}
        />
      </symbol>
      <symbol id="suit-2" viewBox="0 0 100 100">
        <path d="M50 2c14 8 22 22 22 52H28c0-30 8-44 22-52z" fill="#d98a2b" {...OUTLINE} />
        <path d="M50 5c13 8 20 21 20 47H50z" fill="#b0601a" />
        <path d="M20 52h60c1 17-9 27-25 30l2 15H43l2-15C29 79 19 69 20 52z" fill="#5c3a17" {...OUTLINE} />
        <path d="m26 60 8 8 8-8 8 8 8-8 8 8 8-8" fill="none" stroke="#e2c08a" stroke-width="3" />
      </symbol>
      <symbol id="suit-3" viewBox="0 0 100 100">
        <circle cx="50" cy="89" r="8" fill="#c8242f" {...OUTLINE} />
        <circle cx="50" cy="45" r="41" fill="#f7c531" {...OUTLINE} />
        <path d="M9 38h82v16H9z" fill="#24508f" {...OUTLINE} />
        <path d="M22 46h57" stroke="#fff" stroke-width="6" stroke-linecap="round" stroke-dasharray="0 14" />
        <Line d="M50 84V68" stroke="#2b1d10" width={5} />
        <Line d="M27 27c4-7 10-11 18-13" stroke="#fff5c4" width={5} />
      </symbol>
    </svg>
  );
}

/** Inside an SVG, by its centre. */
export function Sign({ suit, x, y, size }: { suit: Suit; x: number; y: number; size: number }): JSX.Element {
  return <use href={`#suit-${suit}`} x={x - size / 2} y={y - size / 2} width={size} height={size} />;
}

export function SuitIcon({ suit }: { suit: Suit }): JSX.Element {
  return (
    <svg class="suit-icon" viewBox="0 0 100 100" aria-hidden="true">
      <Sign suit={suit} x={50} y={50} size={100} />
    </svg>
  );
}
