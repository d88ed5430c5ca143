import type { JSX } from 'preact';
import type { Account, RatedMove } from '../../formats/review.js';
import { chanceText } from '../../play/narration.js';
import { useWording } from '../words/wording.js';

const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 130, 40, 8];

/** One seat's game, and the turn that the board shows. */
export interface Course {
  rated: RatedMove[];
  seat: number;
  name: string;
  turn: number;
  onTurn(turn: number): void;
}

/** For a pointer. The slider does the same for a keyboard. */
export function Graph({
  rated,
  seat,
  name,
  turn,
  onTurn,
  account,
}: Course & { account: Account }): JSX.Element {
  const { start, end, isCutShort } = account;
  const turns = rated.length;
  // A move is drawn at the number of moves before it.
  const points = rated.flatMap(({ chance, loss = 0, ...move }) =>
    move.seat === seat && chance !== undefined ? { turn: move.turn - 1, chance, loss } : [],
  );
  const span = WIDTH - LEFT - MARGIN;
  const x = (at: number): number => LEFT + (span * at) / Math.max(1, turns);
  const y = (chance: number): number => HEIGHT - MARGIN - chance * (HEIGHT - 2 * MARGIN);
  const course = isCutShort ? points : [...points, { turn: turns, chance: end }];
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
      aria-label={useWording().words.graph(name)}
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
