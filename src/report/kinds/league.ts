import { HIDDEN_SEED, labelOf, YARDSTICK } from '../../formats/league.js';
import type { LeagueResult } from '../../formats/results.js';
import { sideOf, widthAmong } from '../../stats/findings.js';
import { type Chart, guide, quantity, spanOf, WIDTH } from '../charts/chart.js';
import { curveSpec } from '../charts/curve.js';
import { intervalSpec } from '../charts/intervals.js';
import { LABEL_SIZE } from '../charts/text.js';
import { type DataTable, type Presenter, rulesText } from '../document.js';
import { count, percent, plural, shortTime, signed, someOf, speedNote } from '../figures.js';
import { intervalColumns } from '../rows.js';
import { crossTable } from './tournament.js';

/** A longer history is shown by each name's newest version first. */
const MOST_LISTED = 30;
const MOST_CURVES = 40;
const UNREPEATABLE = '*';

type Standing = LeagueResult['standings'][number];
type Time = NonNullable<LeagueResult['timing']['moveTimes']>[number];

const isUsers = ({ version }: Standing): boolean => version > 0;
const spanText = (interval: number[], show = (elo: number): string => elo.toFixed(0)): string =>
  interval.map(show).join(' to ');
const ratingText = ({ elo, interval }: Standing): string => `${elo.toFixed(0)} (${spanText(interval)})`;
const leadText = ({ value, interval }: { value: number; interval: number[] }): string =>
  `${signed(value, 0)} (${spanText(interval, (elo) => signed(elo, 0))})`;
const timesIn = ({ timing }: LeagueResult): Map<string, Time> =>
  new Map(timing.moveTimes?.map((time) => [time.label, time]));

/** Each name's versions, oldest first. The names are in the order of their newest versions' ratings. */
function linesIn({ standings }: LeagueResult): Standing[][] {
  const lines = new Map<string, Standing[]>();
  for (const one of standings.toSorted((a, b) => a.version - b.version))
    lines.set(one.name, [...(lines.get(one.name) ?? []), one]);
  return [...lines.values()].sort((a, b) => b[b.length - 1].elo - a[a.length - 1].elo);
}

const newestIn = (result: LeagueResult): Standing[] => linesIn(result).map((line) => line[line.length - 1]);
const listedIn = (result: LeagueResult): Standing[] =>
  result.standings.length > MOST_LISTED || newestIn(result).filter(isUsers).length > 1
    ? newestIn(result)
    : result.standings;

function verdictOf(result: LeagueResult): string {
  const { lead, groups, gamesMissing } = result;
  const bots = newestIn(result).filter(isUsers);
  const [first, second] = bots;
  if (!first)
    return `No bot is rated yet. ${gamesMissing > 0 && result.games === 0 ? 'Play its games with prsi-sim league run' : 'Add one with prsi-sim league add'}.`;
  const rating = `is rated ${ratingText(first)}, where ${YARDSTICK.name} is ${YARDSTICK.elo}`;
  if (second && lead) {
    return sideOf(lead, widthAmong(bots.length - 1, Math.max(2, groups))) > 0
      ? `${labelOf(first)} leads the ${bots.length} bots. It ${rating}.`
      : `Too close to call between ${labelOf(first)} and ${labelOf(second)}. The first ${rating}.`;
  }
  const { change } = first;
  if (!change) return `${labelOf(first)} ${rating}.`;
  const outcome = ['worse than', 'too close to call against', 'better than'][1 + sideOf(change, 1)];
  return `${labelOf(first)} ${rating}.\nIt is ${outcome} ${first.name}@${change.from}: ${leadText(change)} Elo.`;
}

function standingsTable(result: LeagueResult, standings: Standing[], title?: string): DataTable {
  const times = timesIn(result);
  const hasChanges = standings.some(({ change }) => change);
  const rows = standings.map((one, at) => {
    const time = times.get(labelOf(one));
    return [
      String(at + 1),
      labelOf(one) + (one.unrepeatable ? ` ${UNREPEATABLE}` : ''),
      one.elo.toFixed(0),
      one.name === YARDSTICK.name ? 'fixed' : spanText(one.interval),
      ...(hasChanges ? [one.change ? leadText(one.change) : ''] : []),
      ...[time?.meanMicroseconds, time?.slowestMicroseconds].map((value) =>
        value === undefined ? '' : shortTime(value),
      ),
    ];
  });
  const head = [
    '',
    'Bot',
    'Elo',
    '95% interval',
    ...(hasChanges ? ['On the version before'] : []),
    'A move',
    'At worst',
  ];
  return { title, head, rows, textColumns: 2 };
}

/** What clouds the standings, beside what clouds any result. */
export function leagueCaveats({ standings, games, gamesMissing, unfinished, rules }: LeagueResult): string[] {
  const forfeits = standings.flatMap((one) =>
    one.forfeits ? `${labelOf(one)}, ${count(one.forfeits)} of ${count(one.games)}` : [],
  );
  return [
    ...(gamesMissing > 0 && games > 0
      ? [`${plural(gamesMissing, 'game')} of these standings are still to be played, by prsi-sim league run.`]
      : []),
    ...(forfeits.length > 0 ? [`Forfeited games count as lost: ${someOf(forfeits, 8)}.`] : []),
    ...(unfinished > 0.01 * games
      ? [
          `${percent(unfinished / games)} of the games were unfinished at maxTurns=${rules.maxTurns}, and count as shared.`,
        ]
      : []),
  ];
}

function timeChart(result: LeagueResult, listed: Standing[]): Chart[] {
  const times = timesIn(result);
  const values = listed.flatMap((one, at) => {
    const mean = times.get(labelOf(one))?.meanMicroseconds;
    return mean
      ? { x: mean, place: String(at + 1), ...spanOf({ value: one.elo, interval: one.interval }) }
      : [];
  });
  if (values.length === 0) return [];
  const x = {
    ...quantity('x', 'Microseconds for a move (log scale)'),
    scale: { type: 'log', nice: false, padding: 24 },
    axis: { grid: false, tickCount: 4, labelExpr: "format(datum.value, ',~r')", labelOverlap: 'greedy' },
  } as const;
  const y = { ...quantity('value', 'Elo'), scale: { zero: false, padding: 12 } };
  const spec: Chart['spec'] = {
    width: WIDTH,
    height: 250,
    data: { values },
    layer: [
      guide('y', YARDSTICK.elo),
      { mark: 'rule', encoding: { x, y: quantity('low'), y2: { field: 'high' } } },
      { mark: { type: 'circle', size: 60, opacity: 1 }, encoding: { x, y } },
      {
        name: 'outlined_places',
        mark: { type: 'text', align: 'left', dx: 7, fontSize: LABEL_SIZE },
        encoding: { x, y, text: { field: 'place' } },
      },
    ],
  };
  const caption =
    "Each bot's number is its place in the standings. An external bot's time includes its messages.";
  return [{ title: 'Strength against time', caption, spec }];
}

export const league: Presenter<LeagueResult> = {
  document(result) {
    const { standings, excluded, cross, gamesPlayed, timing, rules, seed } = result;
    const listed = listedIn(result);
    const budget = result.moveTimeout > 0 ? `; ${result.moveTimeout} s a move` : '';
    return {
      title: 'League',
      subtitle: `${plural(result.games, 'game')}, ${count(result.gamesPerTable)} at each table; rules: ${rulesText(result)}${budget}${seed === HIDDEN_SEED ? '' : `; seed: ${seed}`}`,
      verdict: verdictOf(result),
      tables:
        standings.length === 0
          ? []
          : [
              standingsTable(result, listed),
              crossTable({
                cross: cross.scores,
                standings: cross.players.map((label) => ({ label })),
                rules,
              }),
              ...(listed.length < standings.length
                ? [standingsTable(result, standings, 'Every version')]
                : []),
            ],
      facts: [
        ...(standings.some(({ unrepeatable }) => unrepeatable)
          ? [`${UNREPEATABLE} It uses the clock or chance of its own, so its games cannot be repeated.`]
          : []),
        ...excluded.map((one) => `Set aside: ${labelOf(one)}. ${one.reason}`),
        ...(gamesPlayed > 0
          ? [
              `Played now: ${plural(gamesPlayed, 'game')}. ${speedNote(gamesPlayed, { ...timing, moveTimes: [] })}`,
            ]
          : []),
      ],
      notes: [
        'Each interval is for one figure alone. A new version meets the built-ins and the newest version of each name, and all ratings are fitted together, so earlier ones may shift a little.',
      ],
    };
  },
  charts(result) {
    const listed = listedIn(result);
    if (listed.length === 0) return [];
    const rows = listed.map((one, at) => ({
      label: `${at + 1}. ${labelOf(one)}`,
      figure: one.elo.toFixed(0),
      spans: [spanOf({ value: one.elo, interval: one.interval })],
    }));
    const curves = linesIn(result)
      .filter((line) => line.length > 1)
      .slice(0, MOST_CURVES)
      .map((line) => ({
        title: `${line[0].name} by version`,
        caption: `The band is the 95% interval, and the dashed line is ${YARDSTICK.name}.`,
        spec: curveSpec(
          line.map(({ version, elo, interval }) => ({ x: version, ...spanOf({ value: elo, interval }) })),
          ['Version', 'Elo'],
          [YARDSTICK.elo],
        ),
      }));
    const caption = 'A lead of 70 Elo is winning about 60% of the games. Bars are 95% intervals.';
    return [
      { title: 'Ratings', caption, spec: intervalSpec(rows, 'Elo', { guides: [YARDSTICK.elo] }) },
      ...timeChart(result, listed),
      ...curves,
    ];
  },
  rows(result) {
    const times = timesIn(result);
    const rated = result.standings.map((one) => {
      const { name, version, elo, interval, games, change, forfeits = 0, unrepeatable = false } = one;
      const { meanMicroseconds = null, slowestMicroseconds = null } = times.get(labelOf(one)) ?? {};
      // The columns are always the same, so that the next table may replace this one.
      const changed = {
        change: change?.value ?? null,
        changeLow: change?.interval[0] ?? null,
        changeHigh: change?.interval[1] ?? null,
      };
      const figures = { elo, ...intervalColumns(interval), games, ...changed };
      return {
        name,
        version,
        ...figures,
        forfeits,
        unrepeatable,
        meanMicroseconds,
        slowestMicroseconds,
        reason: '',
      };
    });
    return [...rated, ...result.excluded];
  },
  flags: ({ folder }) => ['league', 'run', ...(folder === 'league' ? [] : ['--league', folder])],
};
