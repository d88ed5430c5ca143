import type { JSX } from 'preact';
import { chanceText } from '../../play/narration.js';

const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 130, 40, 8];

/** A move of the player. `turn` is the number of moves before it. */
export interface Point {
  turn: number;
  chance: number;
  loss: number;
}

interface Props {
  label: string;
  points: Point[];
  /** The even share that the game starts with, and how it ended, if it did. */
  start: number;
  end: number | undefined;
  turn: number;
  turns: number;
  onTurn(turn: number): void;
}

/** For a pointer. The slider does the same for a keyboard. */
export function Graph({ label, points, start, end, turn, turns, onTurn }: Props): JSX.Element {
  const span = WIDTH - LEFT - MARGIN;
  const x = (at: number): number => LEFT + (span * at) / Math.max(1, turns);
  const y = (chance: number): number => HEIGHT - MARGIN - chance * (HEIGHT - 2 * MARGIN);
  const course = [...points, ...(end === undefined ? [] : [{ turn: turns, chance: end }])];
  const line = course.map((point) => `${x(point.turn)},${y(point.chance)}`).join(' ');
  const point = (event: PointerEvent): void => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const share = (((event.clientX - left) * WIDTH) / width - LEFT) / span;
    if (event.buttons === 1) onTurn(Math.round(turns * share));
  };
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={label}
      onPointerDown={point}
      onPointerMove={point}
    >
      {[0, start, 1].map((chance) => (
        <g key={chance} class={chance === start ? 'grid even' : 'grid'}>
          <path d={`M${LEFT} ${y(chance)}h${span}`} />
          <text x={LEFT - 6} y={y(chance) + 4}>
            {chanceText(chance)}
          </text>
        </g>
      ))}
      {course.length > 0 && (
        <polygon
          class="area"
          points={`${x(course[0].turn)},${y(0)} ${line} ${x(course[course.length - 1].turn)},${y(0)}`}
        />
      )}
      <path class="cursor" d={`M${x(turn)} 0v${HEIGHT}`} />
      <path
        class="losses"
        d={points.map((one) => `M${x(one.turn)} ${y(one.chance)}V${y(one.chance + one.loss)}`).join('')}
      />
      <polyline class="course" points={line} />
    </svg>
  );
}
