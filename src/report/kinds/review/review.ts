import type { Kind } from '../../../formats/parts.js';
import type { ReviewResult } from '../../../formats/results.js';
import type { Changed } from '../../../formats/review.js';
import { capital } from '../../../play/language.js';
import { rankOfKind } from '../../../sim/review/figures.js';
import { LEADING_KINDS } from '../../../sim/review/kinds.js';
import { isWholeKind } from '../../../sim/review/proposals.js';
import { type Chart, spanOf } from '../../charts/chart.js';
import { intervalSpec } from '../../charts/intervals.js';
import { type DataTable, gamesToRepeat, type Presenter, rulesText } from '../../document.js';
import { percent, plural, points, rateText, signed, speedNote, sum } from '../../figures.js';
import { nameOf } from '../../labels.js';
import { columnsNamed, intervalColumns, type Row } from '../../rows.js';
import { changeLines, changeText, gainText } from './changes.js';
import { comparisonLines, comparisonTable } from './comparison.js';
import { examplesOf } from './examples.js';
import { classFacts, gamesFlags, judgeFlags, judgeNote, mistakeText, situationText } from './mistakes.js';

const RATING =
  "The judge's rating is the sum, in an average game, of the points by which it prefers its own moves. It is no gain.";

const gainNote = (games: number): string =>
  `Each gain is from ${plural(games, 'new game')}, played with and without that one change. Gains need not add up.`;

const perGame = (times: number, { games }: ReviewResult): string => (times / games).toFixed(2);

function kindTable(result: ReviewResult): DataTable {
  const { kinds, rules, changes } = result;
  return {
    title: 'Where it differs from the judge',
    head: ['It', 'Times a game', changes ? "Gain from the judge's move (95%)" : "The judge's rating (95%)"],
    rows: kinds
      .slice(0, LEADING_KINDS)
      .map((kind) => [
        mistakeText(rules, kind),
        perGame(kind.count, result),
        kind.gain ? gainText(kind.gain) : points(kind.lossPerGame, kind.interval),
      ]),
    textColumns: 1,
  };
}

function kindChart({ kinds, rules, changes }: ReviewResult): Chart {
  const rows = kinds
    .slice(0, LEADING_KINDS)
    .map(({ lossPerGame: value, interval = [value, value], gain, ...kind }) => ({
      label: mistakeText(rules, kind),
      figure: gain ? signed(100 * gain.value) : points(value),
      spans: [spanOf(gain ?? { value, interval }, 100)],
    }));
  const [title, axis] = changes
    ? ["What the judge's move gains, one kind at a time", 'Points gained in play']
    : ['Where it differs most from the judge', "The judge's rating, in points a game"];
  const caption = 'Bars are 95% intervals. A point is a hundredth of a win.';
  return { title, caption, spec: intervalSpec(rows, axis, { guides: [0] }) };
}

const situationTable = (result: ReviewResult): DataTable => ({
  title: 'When it differs',
  head: ['Situation', 'Choices a game', 'Differs in'],
  rows: result.situations.map(({ situation, choices, count }) => [
    capital(situationText(result.rules, situation)),
    perGame(choices, result),
    percent(count / choices, 0),
  ]),
  textColumns: 1,
});

function findingLines(result: ReviewResult): string[] {
  const { kinds, rules, choices, changes, matches } = result;
  const [first] = kinds;
  if (!first && choices === 0) return ['It never had a choice.'];
  if (!first) return [`The judge finds no fault with its ${plural(choices, 'choice')}.`];
  if (changes) return changeLines(result);
  const why = matches.length > 0 ? 'No change was measured by play' : "A log's player cannot play again";
  return [
    `Above all, it ${mistakeText(rules, first)}: ${perGame(first.count, result)} times a game.`,
    `${why}, so this promises no gain. A judge's move can lose unless its later moves are made too.`,
  ];
}

function verdictOf(result: ReviewResult): string {
  const { compared, judgeGain, judge } = result;
  const wins = `${nameOf(result, result.player)} wins ${rateText(result.winRate, result.winInterval)}.`;
  const inSeat = judgeGain
    ? ` With ${judge.label} in its seat, that changes by ${gainText(judgeGain)} points.`
    : '';
  return [
    ...(compared ? comparisonLines(result, compared) : []),
    ...findingLines(result),
    wins + inSeat,
  ].join('\n');
}

/** A kind that only the earlier version made has no figures. */
type Counted = Kind & Partial<ReviewResult['kinds'][number]>;

const ALL_KINDS = { played: 'all', best: 'all', mistake: 'all' };

const changeColumns = (figure: Changed | undefined): Row => ({
  before: figure?.before,
  ...columnsNamed('change', figure?.change),
});

function kindRows({ rules, compared }: ReviewResult, kind: Counted): Row[] {
  const { played, best, count = 0, lossPerGame = 0, interval, gain, situations = [] } = kind;
  const named = { played, best, mistake: mistakeText(rules, kind) };
  const whole = {
    situation: 'all',
    count,
    lossPerGame,
    ...intervalColumns(interval),
    ...changeColumns(compared?.kinds[rankOfKind(compared, kind)]),
    ...columnsNamed('gain', gain),
  };
  return [whole, ...situations].map((figures) => ({ ...named, ...figures }));
}

function rowsOf(result: ReviewResult): Row[] {
  const { kinds, compared, changes = [], games, winRate } = result;
  const total = {
    situation: 'all',
    choices: result.choices,
    count: sum(kinds.map((kind) => kind.count)),
    lossPerGame: result.lossPerGame,
    ...intervalColumns(result.lossInterval),
    ...changeColumns(compared?.lossPerGame),
    ...columnsNamed('gain', result.judgeGain),
  };
  const gone = compared?.kinds.filter((kind) => rankOfKind(result, kind) < 0) ?? [];
  const tried = changes
    .filter((change) => !isWholeKind(change))
    .map(({ gain, verdict, ...change }) => ({
      situation: 'all',
      ...change,
      ...columnsNamed('gain', gain),
      rule: changeText(result, change),
    }));
  const shared = { games, winRate, judge: result.judge.label, rules: rulesText(result) };
  return [
    ...[total, ...result.situations].map((figures) => ({ ...ALL_KINDS, ...figures })),
    ...[...kinds, ...gone].flatMap((kind) => kindRows(result, kind)),
    ...tried,
  ].map((row) => ({ strategy: result.players[result.player].label, ...row, ...shared }));
}

export const review: Presenter<ReviewResult> = {
  document(result) {
    const { games, kinds, changes, changeGames, compared, players, player, matches } = result;
    const opponents = players.flatMap(({ label }, at) => (at === player ? [] : label));
    const played = matches.length > 0 ? sum(matches.map((match) => match.games)) : games;
    return {
      title: `Review of ${nameOf(result, player)} against ${opponents.join(', ')}`,
      subtitle: `${plural(games, 'game')}; rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [
        ...(kinds.length > 0 ? [kindTable(result), ...(changes ? [] : [situationTable(result)])] : []),
        ...(compared?.kinds.length ? [comparisonTable(result, compared)] : []),
      ],
      examples: examplesOf(result),
      facts: [
        ...(changes || kinds.length === 0 ? [] : [RATING]),
        ...classFacts(result.rules, [...kinds, ...(compared?.kinds ?? [])]),
      ],
      notes: [
        'A point is a hundredth of a win. Drawing includes standing.',
        ...(changeGames ? [gainNote(changeGames)] : []),
        ...(changes && compared ? [RATING] : []),
        judgeNote(result),
        speedNote(played, result.timing),
      ],
      verdict: verdictOf(result),
    };
  },
  rows: rowsOf,
  charts: (result) => (result.kinds.length > 0 ? [kindChart(result)] : []),
  flags(result) {
    const { matches, compared, file } = result;
    const isOfLog = matches.length === 0 && file !== undefined;
    return [
      'review',
      ...gamesFlags(result, isOfLog ? file : undefined),
      ...(isOfLog ? [] : ['--games', gamesToRepeat(result.games, result)]),
      ...(isOfLog || file === undefined ? [] : ['--log', file]),
      ...judgeFlags(result),
      ...(compared ? ['--compare', compared.file ?? compared.player.spec] : []),
    ];
  },
};
