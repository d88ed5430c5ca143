import { FAIR_POINTS } from '../../../experiments/tune/aims.js';
import type { HealthResult, Readings, TableHealth } from '../../../formats/results.js';
import { ruleFlags, TRAINED_PLAYER } from '../../../sim/flags.js';
import type { Measured } from '../../../stats/jackknife.js';
import { type Chart, spanOf } from '../../charts/chart.js';
import { intervalSpec } from '../../charts/intervals.js';
import { type DataTable, type Presenter, rulesText } from '../../document.js';
import { listed, percent, plural, speedNote, sum } from '../../figures.js';
import { measuredText } from '../../metrics.js';
import type { Row } from '../../rows.js';
import { readingColumns } from '../grid.js';
import {
  breachesIn,
  capitalised,
  doubtsIn,
  leadText,
  lineOf,
  skillLine,
  survivalText,
  TRICKS,
  trialsIn,
  worstStallIn,
} from './findings.js';

const SEATS = { fair: 'fair', unclear: 'not clearly fair or unfair', unfair: 'unfair' };
const LIMITS =
  'A trick breaks the rules if it clearly adds over 1% of unfinished games, or doubles the median length by ten turns or more, or beats both greedy and the good player. Stalling must also leave twice as many unfinished as under the standard rules. "Clearly" allows for the number of checks.';

function verdictOf(result: HealthResult): string[] {
  const [breaches, doubts] = [breachesIn(result), doubtsIn(result)];
  if (breaches.length === 1) return [`A cheap trick breaks these rules: ${breaches[0]}`];
  if (breaches.length > 1)
    return [`${breaches.length} cheap tricks break these rules.`, ...breaches.map(capitalised)];
  return [`${survivalText(result, 'these rules')}${doubts && ' More --games would tell.'}`];
}

function seatsText({ seats, seatWins, metrics: { lastSeatSpread: last } }: TableHealth): string {
  const lasts =
    last && seatWins.length > 2
      ? `, and differ by ${measuredText('lastSeatSpread', last)} points in last places`
      : '';
  return `${SEATS[seats]} (they win ${listed(seatWins.map((share) => percent(share)))}${lasts})`;
}

const lengthText = ({ metrics: { meanTurns, minutes } }: TableHealth): string =>
  `${meanTurns?.value.toFixed(0)} turns, or ${minutes?.value.toFixed(1)} minutes`;

function tableOf(result: HealthResult): DataTable {
  const { tables, against } = result;
  const sized = (cells: string[]): string[] => cells.slice(tables.length > 1 ? 0 : 1);
  const figures = ({ unfinished, medianTurns }: Readings): string[] => [
    unfinished ? measuredText('unfinished', unfinished) : '',
    String(medianTurns?.value),
  ];
  const rows = tables.flatMap(({ players, plain, tricks }) => [
    sized([String(players), 'none', '', ...figures(plain), '', '']),
    ...tricks.map(({ habit, harms, doubts, metrics, lead }) => {
      const breaks = harms.length > 0 ? `yes: ${harms.join(', ')}` : doubts.length > 0 ? 'maybe' : 'no';
      return sized([
        String(players),
        TRICKS[habit].name,
        breaks,
        ...figures(metrics),
        leadText(metrics.skillGap),
        leadText(lead),
      ]);
    }),
  ]);
  const names = sized(['Players', 'Trick']);
  return {
    title: 'One player with a trick, among greedy ones',
    head: [
      ...names,
      'Breaks it',
      'Unfinished (%)',
      'Median turns',
      'Lead (points)',
      `Lead over ${against.label}`,
    ],
    rows,
    textColumns: names.length + 1,
    names: {
      title: 'Trick',
      rows: rows.map(([first, second]) => (tables.length > 1 ? `${second}, with ${first} players` : first)),
      columns: names.length,
    },
  };
}

function chartOf(
  { tables }: HealthResult,
  title: string,
  axis: string,
  of: (readings: Readings) => Measured | undefined,
): Chart {
  const rows = tables[0].tricks.map(({ habit }, at) => ({
    label: TRICKS[habit].name,
    spans: tables.map(({ tricks }) => of(tricks[at].metrics)).map((figure) => figure && spanOf(figure, 100)),
  }));
  const series = tables.length > 1 ? tables.map(({ players }) => `${players} players`) : [];
  return {
    title,
    caption: 'One player with the trick, among greedy ones. Bars are 95% intervals.',
    spec: intervalSpec(rows, axis, { guides: [0], series }),
  };
}

function rowsOf({ players, seats, metrics, goodLead, plain, tricks }: TableHealth): Row[] {
  const rows = (named: Row, readings: Record<string, Measured | undefined>): Row[] =>
    Object.entries(readings).flatMap(([metric, reading]) =>
      reading ? { tableSize: players, ...named, ...readingColumns(metric, reading) } : [],
    );
  return [
    ...rows({ check: 'game', verdict: seats }, { ...metrics, goodLead }),
    ...rows({ check: 'plain' }, plain),
    ...tricks.flatMap(({ habit, harms, doubts, metrics: own, standard, lead }) =>
      rows(
        { check: habit, verdict: harms.join(' ') || (doubts.length > 0 ? 'unclear' : 'harmless') },
        { ...own, standard, lead },
      ),
    ),
  ];
}

export const health: Presenter<HealthResult> = {
  document(result) {
    const games = sum(result.matches.map((match) => match.games));
    const lines = [
      ...verdictOf(result),
      lineOf(result, 'Seats', seatsText),
      skillLine(result),
      lineOf(result, `Length, at ${result.turnSeconds} s a turn`, lengthText),
    ];
    return {
      title: 'Health of the rules',
      subtitle: `${plural(games, 'game')}; rules: ${rulesText(result)}; seed: ${result.seed}`,
      verdict:
        result.tables.length > 0 ? lines.join('\n') : 'The check was cut short before it had an answer.',
      tables: [tableOf(result)],
      facts:
        result.rules.voluntaryDraw && worstStallIn(result) ? ['voluntaryDraw=false forbids stalling.'] : [],
      notes: [
        `Seats and length are those of greedy against random. Seats are fair within ${FAIR_POINTS} points. Margins are 95% intervals.`,
        `A lead is one player's win rate less another's. Only a trick that beats greedy goes on to play ${result.against.label}.`,
        `But for its trick, each plays like greedy: ${Object.values(TRICKS)
          .map(({ name, meaning }) => `${name} ${meaning}`)
          .join('; ')}.`,
        LIMITS,
        speedNote(games, result.timing),
      ],
    };
  },
  charts(result) {
    if (result.tables.length === 0) return [];
    const trials = trialsIn(result);
    const leads = chartOf(
      result,
      'What each trick wins',
      'Lead over greedy (points)',
      ({ skillGap }) => skillGap,
    );
    if (trials.every(({ trick }) => !trick.metrics.unfinished?.value)) return [leads];
    const open = chartOf(
      result,
      'What each trick leaves unfinished',
      'Unfinished (% of games)',
      ({ unfinished }) => unfinished,
    );
    return trials.some(({ trick }) => trick.harms.includes('unfinished')) ? [open, leads] : [leads, open];
  },
  rows: ({ tables }) => (tables.length > 0 ? tables.flatMap(rowsOf) : [{}]),
  flags: (result) => [
    'health',
    ...(result.against.spec === TRAINED_PLAYER ? [] : ['--against', result.against.spec]),
    ...ruleFlags(result, result.tableSizes ? result.rules.players : 2),
    ...(result.tableSizes ? ['--table-sizes', result.tableSizes.join(',')] : []),
    ...['--turn-seconds', String(result.turnSeconds)],
    ...['--games', String(result.games)],
  ],
};
