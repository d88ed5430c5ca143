import { describeRules } from '../engine/nearest-preset.js';
import { parseCard } from '../engine/notation.js';
import { ScriptedTalon } from '../engine/scripted-talon.js';
import type { Replay } from '../experiments/inspect/replay.js';
import type { GameRecord } from '../formats/log.js';
import { momentOf } from '../sim/logged-game.js';
import { Series } from '../sim/series.js';
import { Table } from '../sim/table.js';
import { plural } from './figures.js';
import { printable } from './printable.js';

const sorted = (hand: string[]): string =>
  hand.toSorted((a, b) => parseCard(a) - parseCard(b)).join(' ') || '-';

const handAfter = (hand: string[], { move, drawn = [] }: GameRecord['moves'][number]): string[] => [
  ...hand.filter((card) => card !== move.slice(0, 2)),
  ...drawn,
];

/** Each turn, with every hand as it is after the move. */
function turnLines({ hands: dealt, under = [], top, moves }: GameRecord): string[] {
  const hands = [...dealt];
  const rows = [
    ['Turn', 'Seat', 'Move', ...hands.map((_, seat) => `Seat ${seat} holds`)],
    ...under.map((card) => ['', '', `${card} covered`, ...hands.map(() => '')]),
    ['', '', `${top} turned up`, ...hands.map(sorted)],
  ];
  for (const [turn, { seat, move, drawn = [] }] of moves.entries()) {
    hands[seat] = handAfter(hands[seat], moves[turn]);
    rows.push([String(turn + 1), String(seat), [move, ...drawn].join(' '), ...hands.map(sorted)]);
  }
  const widths = rows[0].map((_, at) => rows.reduce((widest, row) => Math.max(widest, row[at].length), 0));
  return rows.map((row) =>
    row
      .map((cell, at) => (at < 2 ? cell.padStart(widths[at]) : cell.padEnd(widths[at])))
      .join('  ')
      .trimEnd(),
  );
}

function gameText({ players, rules, preset, seed }: Replay, record: GameRecord, isCutShort: boolean): string {
  const { game, round, lineup, moves, winner, places } = record;
  const name = (seat: number): string => `seat ${seat} (${players[lineup[seat]].label})`;
  const turns = plural(moves.length, 'turn');
  const ending =
    winner === null ? `Unfinished after ${turns}.` : `The winner is ${name(winner)}, after ${turns}.`;
  return [
    `Game ${game}${round === undefined ? '' : `, round ${round}`}; rules: ${describeRules(rules, preset)}; seed: ${seed}`,
    `Players: ${lineup.map((_, seat) => name(seat)).join(', ')}`,
    '',
    ...turnLines(record),
    '',
    isCutShort ? `A fault ended it after ${turns}.` : ending,
    ...(places && !isCutShort ? [`Places by seat: ${places.map((place) => place ?? '-').join(', ')}`] : []),
    '',
  ].join('\n');
}

/** By round of the series `points`: each player's total after it. */
function scoreLines({ series: format, rules, seed, players, games }: Replay): string[] {
  if (format?.mode !== 'points') return games.map(() => '');
  const series = new Series(format, rules);
  const table = new Table(rules, new ScriptedTalon());
  const meaning =
    format.scoring === 'winner'
      ? `Points, where the first to ${format.limit} wins`
      : `Penalty points, playing to ${format.limit}, where the fewest win`;
  return games.map((record) => {
    series.score(table.setUp(seed, momentOf(record)), record.lineup);
    const scores = players.map(({ label }, player) => `${label} ${series.points[player]}`);
    return `${series.isDoubled ? "The winner's last card doubles this game.\n" : ''}${meaning}: ${scores.join(', ')}\n`;
  });
}

export function replayText(replay: Replay): string {
  const last = replay.games.length - 1;
  const scores = scoreLines(replay);
  return printable(
    replay.games
      .map((record, at) => gameText(replay, record, at === last && replay.fault !== undefined) + scores[at])
      .join('\n'),
  );
}
