// A card's picture, on 100 × 150. The left strip is kept for the corner.
import type { JSX } from 'preact';
import { Rank, type Suit } from '../../engine/cards.js';
import { Line, Sign } from './suits.js';

const COATS = ['#c8242f', '#2f8a3e', '#9a5a1c', '#24508f'];
const GOLD = '#f2bd2e';
const INK = '#2b1d10';

function Pips({ suit, count }: { suit: Suit; count: number }): JSX.Element[] {
  const rows = Math.ceil(count / 2);
  return Array.from({ length: count }, (_, at) => {
    const place = at + (count % 2);
    const isAlone = count % 2 === 1 && at === 0;
    const y = 75 + (Math.floor(place / 2) - (rows - 1) / 2) * (rows === 5 ? 27 : 33);
    return <Sign key={at} suit={suit} x={isAlone ? 68 : 55 + 26 * (place % 2)} y={y} size={25} />;
  });
}

/** Head and shoulders. The head's centre is at the origin. */
function Bust({ suit, y, children }: { suit: Suit; y: number; children: JSX.Element[] }): JSX.Element {
  return (
    <g transform={`translate(66 ${y})`} stroke={INK} stroke-width="1.5" stroke-linejoin="round">
      <path d="M-27 54V34c0-12 10-18 27-18s27 6 27 18v20z" fill={COATS[suit]} />
      <path d="M-12 17 0 31l12-14z" fill="#fffaf0" />
      <path d="M0 38v14" stroke={GOLD} stroke-width="4" stroke-linecap="round" stroke-dasharray="0 6.5" />
      <path d="M-14-6c-5 10-5 17-1 20h30c4-3 4-10-1-20z" fill="#7a4a22" />
      <ellipse rx="12.5" ry="15" cy="2" fill="#f6d3ae" />
      <path d="M-5 1v.1M5 1v.1" stroke-width="3" stroke-linecap="round" />
      {children}
    </g>
  );
}

/** As on every German deck, the under has its sign below, and the over above. */
const FIGURES: Partial<Record<Rank, (suit: Suit) => JSX.Element>> = {
  [Rank.Under]: (suit) => (
    <>
      <Bust suit={suit} y={38}>
        <path d="M-15-5c-2-14 8-19 18-18s17 9 12 18z" fill={COATS[suit]} />
        <path d="M-4 9q4 4 8 0" fill="none" />
      </Bust>
      <Sign suit={suit} x={66} y={120} size={44} />
    </>
  ),
  [Rank.Over]: (suit) => (
    <>
      <Sign suit={suit} x={66} y={29} size={44} />
      <Bust suit={suit} y={88}>
        <path d="M6-18c4-12 14-14 21-11-2 9-9 14-19 15z" fill="#fffaf0" />
        <path d="M-23-5c3-5 7-5 10-6 0-15 26-15 26 0 3 1 7 1 10 6z" fill="#30323a" />
        <path d="M-10 8c4 3 8 2 10-1 2 3 6 4 10 1" fill="none" stroke-width="2.5" stroke-linecap="round" />
      </Bust>
    </>
  ),
  [Rank.King]: (suit) => (
    <>
      <Sign suit={suit} x={54} y={22} size={26} />
      <Sign suit={suit} x={81} y={22} size={26} />
      <Bust suit={suit} y={88}>
        <path d="M-13 5c4 4 8 1 13 1s9 3 13-1c1 14-5 22-13 26C-8 27-14 19-13 5z" fill="#eee9df" />
        <path d="M-14-7-21-34l12 11L0-40l9 17 12-11-7 27z" fill={GOLD} />
        <circle cy="-15" r="3" fill={COATS[suit]} />
        <path d="M-3 12h6" />
      </Bust>
    </>
  ),
  [Rank.Ace]: (suit) => (
    <>
      <circle
        cx="62"
        cy="98"
        r="33"
        fill="#fdf0c8"
        stroke={GOLD}
        stroke-width="5"
        stroke-dasharray="3.5 3.4"
      />
      <Sign suit={suit} x={62} y={98} size={54} />
      <Line
        d="M66 54V26m0 22c-14-2-19-12-13-17 4-3 9 1 6 5m7 12c14-2 19-12 13-17-4-3-9 1-6 5M66 12l5 7-5 7-5-7z"
        stroke={COATS[suit]}
        width={2.5}
      />
    </>
  ),
};

export function Picture({ suit, rank }: { suit: Suit; rank: Rank }): JSX.Element {
  return FIGURES[rank]?.(suit) ?? <Pips suit={suit} count={rank + 7} />;
}
