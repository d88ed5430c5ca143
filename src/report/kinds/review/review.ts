import type { ReviewResult } from '../../../formats/results.js';
import type { Changed } from '../../../formats/review.js';
import { capital } from '../../../play/language.js';
import { rankOfKind } from '../../../sim/review/figures.js';
import { LEADING_KINDS } from '../../../sim/review/kinds.js';
import { isWholeKind } from '../../../sim/review/proposals.js';
import type { Measured } from '../../../stats/jackknife.js';
import { type Chart, spanOf } from '../../charts/chart.js';
import { intervalSpec } from '../../charts/intervals.js';
import { type DataTable, gamesToRepeat, type Presenter, type Row, rulesText } from '../../document.js';
import { percent, plural, points, rateText, signed, speedNote, sum } from '../../figures.js';
import { nameOf } from '../../labels.js';
import { changeLines, changeText, gainText } from './changes.js';
import { comparisonLines, comparisonTable } from './comparison.js';
import { examplesOf } from './examples.js';
import { classFacts, gamesFlags, judgeFlags, judgeNote, mistakeText, situationText } from './mistakes.js';

const RATING =
  "The judge's rating is the sum, in an average game, of the points by which it prefers its own moves. It is no gain.";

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
  return {
    title: changes
      ? "What the judge's move gains, one kind at a time"
      : 'Where it differs most from the judge',
    caption: 'Bars are 95% intervals. A point is a hundredth of a win.',
    spec: intervalSpec(rows, changes ? 'Points gained in play' : "The judge's rating, in points a game", {
      guides: [0],
    }),
  };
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
  if (!first)
    return [
      choices === 0
        ? 'It never had a choice.'
        : `The judge finds no fault with its ${plural(choices, 'choice')}.`,
    ];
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

const gainCells = (gain: Measured | undefined): Row => ({
  gain: gain?.value,
  gainLow: gain?.interval[0],
  gainHigh: gain?.interval[1],
});

function rowsOf(result: ReviewResult): Row[] {
  const { games, compared, rules } = result;
  const changeOf = (figure: Changed | undefined): Row => ({
    before: figure?.before,
    change: figure?.change.value,
    changeLow: figure?.change.interval?.[0],
    changeHigh: figure?.change.interval?.[1],
  });
  const all = { played: 'all', best: 'all', mistake: 'all' };
  const total = {
    ...all,
    situation: 'all',
    choices: result.choices,
    count: sum(result.kinds.map((kind) => kind.count)),
    lossPerGame: result.lossPerGame,
    low: result.lossInterval?.[0],
    high: result.lossInterval?.[1],
    ...changeOf(compared?.lossPerGame),
    ...gainCells(result.judgeGain),
  };
  const gone = compared?.kinds.filter((kind) => rankOfKind(result, kind) < 0) ?? [];
  const kinds = [
    ...result.kinds,
    ...gone.map(({ played, best }) => ({
      played,
      best,
      count: 0,
      lossPerGame: 0,
      interval: undefined,
      gain: undefined,
      situations: [],
    })),
  ].flatMap(({ played, best, count, lossPerGame, interval, gain, situations }) => {
    const kind = { played, best, mistake: mistakeText(rules, { played, best }) };
    const change = changeOf(compared?.kinds[rankOfKind(compared, kind)]);
    return [
      {
        ...kind,
        situation: 'all',
        count,
        lossPerGame,
        low: interval?.[0],
        high: interval?.[1],
        ...change,
        ...gainCells(gain),
      },
      ...situations.map((situation) => ({ ...kind, ...situation })),
    ];
  });
  const tried = (result.changes ?? [])
    .filter((change) => !isWholeKind(change))
    .map(({ gain, verdict: _, ...change }) => ({
      situation: 'all',
      ...change,
      ...gainCells(gain),
      rule: changeText(result, change),
    }));
  return [total, ...result.situations.map((situation) => ({ ...all, ...situation })), ...kinds, ...tried].map(
    (row) => ({
      strategy: result.players[result.player].label,
      ...row,
      games,
      winRate: result.winRate,
      judge: result.judge.label,
      rules: rulesText(result),
    }),
  );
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
        ...(changeGames
          ? [
              `Each gain is from ${plural(changeGames, 'new game')}, played with and without that one change. Gains need not add up.`,
            ]
          : []),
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
