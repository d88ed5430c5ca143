// The opponents' faces, in the order of their names in the words.
import type { JSX } from 'preact';

interface Drawing {
  sky: string;
  /** Of the left half, from the back to the front. The right half mirrors it. */
  parts: [fill: string, path: string][];
}

const INK = '#2b1d10';
const disc = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0-${2 * radius} 0`;
const eye = (x: number, y: number, radius: number): Drawing['parts'] => [
  [INK, disc(x, y, radius)],
  ['#fff', disc(x + radius / 3, y - radius / 3, radius / 3)],
];
const HEAD = 'M51 30C28 30 18 45 18 62s14 28 33 28z';
const SMILE: Drawing['parts'][number] = [INK, 'M51 69v7c-4 5-10 4-13 0 4 2 9 2 11-2v-5z'];

const DRAWINGS: Drawing[] = [
  {
    sky: '#cfe8f5',
    parts: [
      ['#b9a48b', 'M44 42C26 32 24 4 33 3s16 20 11 39z'],
      ['#f3c6c0', 'M40 34c-8-8-10-22-6-24s8 12 6 24z'],
      ['#b9a48b', 'M51 34C32 34 23 48 23 64s12 27 28 27z'],
      ['#f7efe2', 'M51 62c-12 0-18 7-18 14s9 13 18 13z'],
      ['#fff', 'M45 77h6v9h-5z'],
      SMILE,
      ['#d9777c', 'M51 64h-7l7 7z'],
      ...eye(37, 56, 4.5),
    ],
  },
  {
    sky: '#f8dfb0',
    parts: [
      ['#6c7480', 'M20 52V14l24 19z'],
      ['#f3c6c0', 'M25 40V24l11 10z'],
      ['#6c7480', HEAD],
      ['#474d57', 'M51 30h-4l4 15zM42 31l-6 2 6 9zM18 62l11 3-10 4z'],
      ['#f7efe2', 'M51 60c-10 0-17 8-17 16s9 13 17 13z'],
      ['#fff', 'M35 71 8 67v2zM35 75 10 79l1 2z'],
      SMILE,
      ['#d9777c', 'M51 64h-6l6 7z'],
      ['#b6e06a', disc(35, 54, 7)],
      [INK, 'M35 48q4 6 0 12q-4-6 0-12z'],
    ],
  },
  {
    sky: '#d5ecc6',
    parts: [
      ['#7a4c2a', disc(25, 32, 13)],
      ['#c99a6b', disc(26, 33, 6)],
      ['#7a4c2a', 'M51 25C26 25 14 44 14 62s15 30 37 30z'],
      ['#dfb98d', 'M51 56c-12 0-18 8-18 16s8 15 18 15z'],
      SMILE,
      [INK, 'M51 60c-11 0-11 8 0 12z'],
      ...eye(34, 51, 4),
    ],
  },
  {
    sky: '#cfe3e0',
    parts: [
      ['#dd6b20', 'M18 50 16 8l28 22z'],
      [INK, 'M22 36 21 19l13 12z'],
      ['#dd6b20', 'M51 27C30 27 18 42 9 62l42 28z'],
      ['#fff7ea', 'M9 62c18-6 34 4 42 22v7C34 86 18 76 9 62z'],
      [INK, 'M51 79c-9 0-9 8 0 10z'],
      [INK, 'M28 51q9-2 13 7q-9 1-13-7z'],
    ],
  },
  {
    sky: '#33406b',
    parts: [
      ['#9a7348', 'M51 26c-9 0-17-1-32-12-1 10 1 15 3 19-7 9-9 19-9 29 0 20 14 38 38 38z'],
      ['#f1e0bd', disc(34, 51, 17)],
      ['#f6b81e', disc(35, 51, 10)],
      ...eye(35, 51, 6),
      ['#5d4023', 'M51 44C42 32 30 28 18 33c12 0 22 3 33 16zM33 80l5 5 5-5-5 2z'],
      ['#e8892b', 'M51 58l-7 4 7 15z'],
    ],
  },
  {
    sky: '#d8e6fa',
    parts: [
      ['#58a845', disc(30, 35, 15)],
      ['#58a845', 'M51 36C24 36 10 50 10 65s18 24 41 24z'],
      ['#e3f0b4', 'M51 72c-12 0-24-1-34-5 3 13 18 21 34 21z'],
      [INK, 'M51 71c-12 0-24-2-33-8 7 9 21 12 33 12z'],
      ['#fff', disc(30, 35, 10)],
      ...eye(32, 36, 5),
      [INK, disc(45, 57, 1.5)],
    ],
  },
];

/** Without a number it is the person's, who has none. */
export function Portrait({ number }: { number: number | undefined }): JSX.Element | null {
  if (number === undefined) return null;
  const { sky, parts } = DRAWINGS[number];
  return (
    <svg class="portrait" viewBox="0 0 100 100" aria-hidden="true">
      <path fill={sky} d="M0 0h100v100H0z" />
      {parts.flatMap(([fill, d]) => [
        <path key={d} fill={fill} d={d} />,
        <path key={`-${d}`} fill={fill} d={d} transform="matrix(-1 0 0 1 100 0)" />,
      ])}
    </svg>
  );
}
