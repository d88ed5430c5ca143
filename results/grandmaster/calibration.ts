// Whether the grandmaster wins as often as it says, against itself.
import { createPlayer, createRng, Game, type Rules } from 'prsi-sim';
import { describeRules } from '../../src/engine/nearest-preset.js';
import { resolveRules } from '../../src/engine/rules.js';
import { GREY } from '../../src/report/charts/chart.js';
import { count, signed } from '../../src/report/figures.js';
import { Z } from '../../src/stats/intervals.js';
import grandmaster from '../../strategies/grandmaster/node.js';
import { type Part, SEED } from '../trained/parts.js';

const TENTHS = 10;
/** Neighbouring turns say much the same, so only one choice in so many is rated. */
const RATED_ONE_IN = 4;
/** A tenth with fewer ratings is too uncertain to judge by. */
const LEAST_RATINGS = 1000;

const GAMES = 20_000;

export const USUAL_TABLES = [
  resolveRules(),
  ...(['pub', 'faraon', 'maumau'] as const).map((preset) => resolveRules({}, preset)),
  resolveRules({ players: 3 }),
  resolveRules({ players: 6 }),
];

interface Tenth {
  ratings: number;
  /** The means of the chances that it gave, and of the games that it then won. */
  predicted: number;
  won: number;
  /** Half the 95% interval of `won` − `predicted`, with each game as one sample. */
  margin: number;
}

type Rating = { seat: number; chance: number };

function tenthOf(games: { ratings: Rating[]; winner: number }[], tenth: number): Tenth {
  const sums = games.map(({ ratings, winner }) => {
    const own = ratings.filter(({ chance }) => Math.min(Math.floor(chance * TENTHS), TENTHS - 1) === tenth);
    const predicted = own.reduce((sum, { chance }) => sum + chance, 0);
    return { ratings: own.length, predicted, won: own.filter(({ seat }) => seat === winner).length };
  });
  const total = (of: (game: (typeof sums)[number]) => number): number =>
    sums.reduce((sum, game) => sum + of(game), 0);
  const ratings = total((game) => game.ratings);
  const [predicted, won] = [total((game) => game.predicted) / ratings, total((game) => game.won) / ratings];
  const squares = total((game) => (game.won - game.predicted - (won - predicted) * game.ratings) ** 2);
  return { ratings, predicted, won, margin: (Z * Math.sqrt(squares)) / ratings };
}

function tenthsUnder(rules: Rules): Tenth[] {
  const game = new Game(rules);
  const rng = createRng(SEED);
  const player = createPlayer(grandmaster, { rules, rng });
  const played = Array.from({ length: GAMES }, (_, deal) => {
    const ratings: Rating[] = [];
    for (game.deal(SEED, deal); !game.over; ) {
      const move = player.choose(game.view);
      if (game.playable !== 0 && rng.below(RATED_ONE_IN) === 0) {
        const rated = player.analyse?.(game.view).find((estimate) => estimate.move === move);
        if (rated) ratings.push({ seat: game.seat, chance: rated.chance });
      }
      game.play(move);
    }
    return { ratings, winner: game.winner };
  });
  return Array.from({ length: TENTHS }, (_, tenth) => tenthOf(played, tenth)).filter(
    ({ ratings }) => ratings >= LEAST_RATINGS,
  );
}

function chartOf(data: { rules: string; tenths: Tenth[] }[]): object {
  const values = data.flatMap(({ rules, tenths }) =>
    tenths.map(({ predicted, won, margin }) => ({
      rules,
      predicted,
      won,
      low: won - margin,
      high: won + margin,
    })),
  );
  const axis = (field: string, title: string | null): object => ({
    field,
    title,
    type: 'quantitative',
    scale: { domain: [0, 1] },
    axis: { format: '%', tickCount: 5 },
  });
  const x = axis('predicted', 'The chance that it gave');
  const y = (field: string): object => axis(field, null);
  return {
    title: {
      text: 'Predicted and real chances of grandmaster against itself',
      subtitle: 'Upwards: the games then won',
    },
    data: { values },
    facet: {
      field: 'rules',
      sort: data.map(({ rules }) => rules),
      title: null,
      header: { labelFontSize: 13 },
    },
    columns: 3,
    spec: {
      width: 180,
      height: 180,
      layer: [
        { mark: { type: 'line', color: GREY, strokeDash: [4, 3] }, encoding: { x, y: y('predicted') } },
        { mark: 'rule', encoding: { x, y: y('low'), y2: { field: 'high' } } },
        { mark: { type: 'circle', opacity: 1, size: 30 }, encoding: { x, y: y('won') } },
      ],
    },
  };
}

export async function calibration(tables: Rules[]): Promise<Part> {
  const data = tables.map((rules) => ({
    rules: describeRules(rules),
    games: GAMES,
    tenths: tenthsUnder(rules),
  }));
  const rows = data.map(({ rules, games, tenths }) => {
    const gapOf = ({ won, predicted }: Tenth): number => won - predicted;
    const worst = tenths.reduce((most, next) =>
      Math.abs(gapOf(next)) > Math.abs(gapOf(most)) ? next : most,
    );
    const from = Math.floor(worst.predicted * TENTHS) * (100 / TENTHS);
    const gap = `${signed(100 * gapOf(worst))} ± ${(100 * worst.margin).toFixed(1)}`;
    return [rules, count(games), String(tenths.length), gap, `${from} to ${from + 100 / TENTHS}%`];
  });
  return {
    table: [['Rules', 'Games', 'Tenths judged', 'Largest gap, won less predicted', 'In the tenth'], ...rows],
    data,
    chart: chartOf(data),
  };
}
