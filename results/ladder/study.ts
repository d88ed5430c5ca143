import type { TournamentResult } from 'prsi-sim';
import { CLASSIC_PRESETS } from '../../src/engine/rules.js';
import { builtInNames } from '../../src/host/plugins/load.js';
import type { DataTable } from '../../src/report/document.js';
import { count, percent } from '../../src/report/figures.js';
import type { Measured } from '../../src/stats/jackknife.js';
import { dotChart } from '../chart.js';
import { change, present, type Study } from '../study.js';

/** The tricks test rules, and do not try to play well. */
const RANKED = builtInNames().filter((name) => name !== 'trick');
const GAMES = 600;
/** These take a thousandth of the time of a search, so they also get a ladder with far more games. */
const BASELINES = ['random', 'krejca', 'ace-first', 'greedy'];
const BASELINE_GAMES = 200_000;

function eloOf({ standings }: TournamentResult, name: string): Measured {
  const { elo, interval } = present(standings.find(({ label }) => label === name));
  return { value: elo, interval };
}

/** Best first, with > where one beats the next at their own table, and ≈ where that is not clear. */
const orderOf = ({ standings, cross }: TournamentResult): string =>
  standings
    .map(({ label }, at) => {
      const sign = at === 0 ? '' : present(cross[at - 1][at]).interval[0] > 0.5 ? ' > ' : ' ≈ ';
      return `${sign}\`${label}\``;
    })
    .join('');

function ratings(title: string, ladders: TournamentResult[]): DataTable {
  return {
    title: `${title}: Elo, from ${count(ladders[0].gamesPerMatch)} games a pair`,
    head: ['Strategy', ...CLASSIC_PRESETS],
    rows: ladders[0].standings.map(({ label }) => [
      label,
      ...ladders.map((one) => change(eloOf(one, label), 0)),
    ]),
    textColumns: 1,
  };
}

export default {
  title: 'The ladder of the built-in strategies',
  runs: Object.fromEntries(
    CLASSIC_PRESETS.flatMap((preset) => [
      [preset, `tournament ${RANKED.join(' ')} --preset ${preset} --games ${GAMES}`],
      [
        `${preset}-baselines`,
        `tournament ${BASELINES.join(' ')} --preset ${preset} --games ${BASELINE_GAMES}`,
      ],
    ]),
  ),
  page(results) {
    const ladders = CLASSIC_PRESETS.map((preset) => results[preset]);
    const baselines = CLASSIC_PRESETS.map((preset) => results[`${preset}-baselines`]);
    const names = ladders[0].standings.map(({ label }) => label);
    const cycles = Object.entries(results).flatMap(([run, result]) =>
      result.cycles.map((cycle) => `${cycle.join(', ')} (${run})`),
    );
    const orders = baselines.map(orderOf);
    return {
      method:
        'Two-player round robins on common deals, every strategy with its default options. The ratings of each ladder average zero. > means that a strategy beat the next at their own table with 95% confidence, and ≈ that it did not.',
      findings: [
        ...ladders.map((ladder, at) => `Preset \`${CLASSIC_PRESETS[at]}\`: ${orderOf(ladder)}.`),
        ...[...new Set(orders)].map(
          (order) =>
            `The baselines alone, on more games, under ${CLASSIC_PRESETS.filter((_, at) => orders[at] === order).join(', ')}: ${order}.`,
        ),
        cycles.length > 0 ? `Cycles: ${cycles.join('; ')}.` : 'No cycle was found.',
      ],
      chart: dotChart(
        'The built-in strategies under each preset',
        'Elo',
        ladders.flatMap((ladder, at) =>
          names.map((label) => ({ label, series: CLASSIC_PRESETS[at], ...eloOf(ladder, label) })),
        ),
      ),
      tables: [
        ratings('All', ladders),
        ratings('The baselines', baselines),
        {
          title: "The row's score against the column, standard rules",
          head: ['', ...names],
          rows: ladders[0].cross.map((row, at) => [
            names[at],
            ...row.map((score) =>
              score
                ? `${percent(score.value, 0)} ±${(50 * (score.interval[1] - score.interval[0])).toFixed(0)}`
                : '',
            ),
          ]),
          textColumns: 1,
        },
      ],
    };
  },
} satisfies Study<TournamentResult>;
