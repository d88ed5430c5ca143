import type { Mistake } from '../../formats/parts.js';
import type { ReviewResult } from '../../formats/results.js';
import type { Changed, Comparison } from '../../formats/review.js';
import { rankOfKind } from '../../review/figures.js';
import { DEFAULT_JUDGE, ruleFlags, seedFlags } from '../../sim/flags.js';
import {
  commandLine,
  commandOf,
  type DataTable,
  type Example,
  gamesToRepeat,
  type Presenter,
  type Row,
  rulesText,
} from '../document.js';
import { plural, rateText, signed, speed } from '../figures.js';
import {
  classNotes,
  gamesFlags,
  judgeFlags,
  judgeNote,
  mistakeText,
  points,
  SITUATION_TEXTS,
} from '../mistakes.js';
import { nameOf } from './match.js';

export const SHOWN_KINDS = 8;
/** The kinds that are broken down by situation. */
const DETAILED_KINDS = 3;
const SHOWN_MISTAKES = 5;

const perGame = (times: number, { games }: ReviewResult): string => (times / games).toFixed(2);
const changeText = ({ change }: Changed): string => points(change.value, change.interval, signed);

function kindTable(result: ReviewResult): DataTable {
  const { kinds, rules } = result;
  const rest = kinds.slice(SHOWN_KINDS);
  const restOf = (field: 'count' | 'lossPerGame'): number => rest.reduce((sum, kind) => sum + kind[field], 0);
  return {
    title: 'Kinds of mistake, costliest first',
    head: ['', 'Mistake', 'Times a game', 'Points a game (95%)'],
    rows: [
      ...kinds
        .slice(0, SHOWN_KINDS)
        .map((kind, at) => [
          String(at + 1),
          mistakeText(rules, kind),
          perGame(kind.count, result),
          points(kind.lossPerGame, kind.interval),
        ]),
      ...(rest.length > 0
        ? [
            [
              '',
              plural(rest.length, 'other kind'),
              perGame(restOf('count'), result),
              points(restOf('lossPerGame')),
            ],
          ]
        : []),
    ],
    textColumns: 2,
  };
}

function situationTable(result: ReviewResult): DataTable {
  const detailed = result.kinds.slice(0, DETAILED_KINDS);
  return {
    title: 'Where the points go',
    head: [
      'Situation',
      'Choices a game',
      'Points a choice',
      'Points a game',
      ...detailed.map((_, at) => `Kind ${at + 1}`),
    ],
    rows: result.situations.map(({ situation, choices, lossPerGame }) => [
      SITUATION_TEXTS[situation],
      perGame(choices, result),
      points((lossPerGame * result.games) / choices),
      points(lossPerGame),
      ...detailed.map((kind) =>
        points(kind.situations.find((one) => one.situation === situation)?.lossPerGame ?? 0),
      ),
    ]),
    textColumns: 1,
  };
}

export const earlierName = ({ player, file }: Comparison): string =>
  file === undefined ? player.label : `${player.label} in ${file}`;

function comparisonTable({ rules }: ReviewResult, compared: Comparison): DataTable {
  const row = (name: string, figure: Changed): string[] => [
    name,
    points(figure.before),
    points(figure.before + figure.change.value),
    changeText(figure),
  ];
  return {
    title: `Points a game beside ${earlierName(compared)}, largest change first`,
    head: ['Mistake', 'Before', 'Now', 'Change (95%)'],
    rows: [
      ...compared.kinds.slice(0, SHOWN_KINDS).map((kind) => row(mistakeText(rules, kind), kind)),
      row('all kinds', compared.lossPerGame),
    ],
    textColumns: 1,
  };
}

function exampleOf(
  result: ReviewResult,
  { game, round, turn, position, played, best, loss }: Mistake,
): Example {
  const { file, judge, seed } = result;
  const games = [...gamesFlags(result, file), '--game', String(game)];
  const place = file === undefined ? ['--position', position, ...ruleFlags(result)] : games;
  const turnFlags =
    file === undefined
      ? []
      : [...(round === undefined ? [] : ['--round', String(round)]), '--turn', String(turn)];
  return {
    lines: [
      `Game ${game}${round === undefined ? '' : `, round ${round}`}, turn ${turn}: ${played} where ${best} is better, by ${points(loss)} points.`,
      ...(file === undefined ? [] : [`Position: ${position}`]),
    ],
    commands: [
      file === undefined ? commandOf(['replay', ...games], result) : commandLine(['replay', ...games]),
      commandLine([
        'advise',
        judge.spec,
        ...place,
        ...turnFlags,
        ...(judge.spec === DEFAULT_JUDGE ? [] : seedFlags(seed)),
      ]),
    ],
  };
}

/** 1 if it has clearly grown, −1 if it has clearly shrunk, and otherwise 0. */
const directionOf = ({ change: { interval: [low, high] = [0, 0] } }: Changed): number =>
  Number(low > 0) - Number(high < 0);

function comparisonLines({ rules }: ReviewResult, compared: Comparison): string[] {
  const { lossPerGame, winRate, kinds } = compared;
  if (!lossPerGame.change.interval)
    return [`There are too few games to compare it with ${earlierName(compared)}.`];
  const amount = ['lower than', 'not clearly different from', 'higher than'][1 + directionOf(lossPerGame)];
  const most = (direction: number, verb: string): string[] => {
    const kind = kinds.find((one) => directionOf(one) === direction);
    return kind ? [`${verb} most: it ${mistakeText(rules, kind)}, ${changeText(kind)}.`] : [];
  };
  return [
    `Its loss a game is ${amount} that of ${earlierName(compared)}: ${changeText(lossPerGame)} points. The win rate changed by ${changeText(winRate)}.`,
    ...most(-1, 'Shrank'),
    ...most(1, 'Grew'),
  ];
}

function verdictOf(result: ReviewResult): string {
  const { kinds, rules, lossPerGame, lossInterval, choices, compared } = result;
  const wins = `${nameOf(result, result.player)} wins ${rateText(result.winRate, result.winInterval)}`;
  const [costliest] = kinds;
  const faultless =
    choices === 0 ? 'never had a choice' : `the judge finds no fault with its ${plural(choices, 'choice')}`;
  return [
    ...(costliest
      ? [
          `${wins}, and its mistakes cost it ${points(lossPerGame, lossInterval)} points a game.`,
          `Above all, it ${mistakeText(rules, costliest)}: ${perGame(costliest.count, result)} times a game, ${points(costliest.lossPerGame)} points.`,
        ]
      : [`${wins}, and ${faultless}.`]),
    ...(compared ? comparisonLines(result, compared) : []),
  ].join('\n');
}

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
    count: result.kinds.reduce((sum, kind) => sum + kind.count, 0),
    lossPerGame: result.lossPerGame,
    low: result.lossInterval?.[0],
    high: result.lossInterval?.[1],
    ...changeOf(compared?.lossPerGame),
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
      situations: [],
    })),
  ].flatMap(({ played, best, count, lossPerGame, interval, situations }) => {
    const kind = { played, best, mistake: mistakeText(rules, { played, best }) };
    const change = changeOf(compared?.kinds[rankOfKind(compared, kind)]);
    return [
      { ...kind, situation: 'all', count, lossPerGame, low: interval?.[0], high: interval?.[1], ...change },
      ...situations.map((situation) => ({ ...kind, ...situation })),
    ];
  });
  return [total, ...result.situations.map((situation) => ({ ...all, ...situation })), ...kinds].map(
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
    const { games, kinds, worst, compared, players, player, matches } = result;
    const opponents = players.flatMap(({ label }, at) => (at === player ? [] : label));
    const played = matches.length > 0 ? matches.reduce((sum, match) => sum + match.games, 0) : games;
    return {
      title: `Review of ${nameOf(result, player)} against ${opponents.join(', ')}`,
      subtitle: `${plural(games, 'game')}; rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [
        ...(kinds.length > 0 ? [kindTable(result), situationTable(result)] : []),
        ...(compared ? [comparisonTable(result, compared)] : []),
      ],
      ...(worst.length > 0 && {
        examples: {
          title: 'The worst moves (a position shows all hands)',
          list: worst.slice(0, SHOWN_MISTAKES).map((mistake) => exampleOf(result, mistake)),
        },
      }),
      notes: [
        "A move's loss is how far its chance of winning falls below the best move's. A point is a hundredth of a win.",
        judgeNote(result),
        ...classNotes(result.rules, [...kinds, ...(compared?.kinds ?? [])]),
        ...(result.file === undefined && worst.length > 0
          ? [
              'A position alone forgets the earlier moves. With --log, advise gets them too, and gives these very figures.',
            ]
          : []),
        `Speed: ${speed(played, result.timing)}`,
      ],
      verdict: verdictOf(result),
    };
  },
  rows: rowsOf,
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
