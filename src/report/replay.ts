import { parseCard } from '../engine/notation.js';
import { describeRules } from '../engine/rules.js';
import type { Replay } from '../experiments/replay.js';
import type { GameRecord } from '../formats/log.js';
import { plural } from './figures.js';
import { printable } from './printable.js';

const sorted = (hand: string[]): string =>
  hand.toSorted((a, b) => parseCard(a) - parseCard(b)).join(' ') || '-';

/** Each turn, with every hand as it is after the move. */
function turnLines({ hands: dealt, top, moves }: GameRecord): string[] {
  const hands = [...dealt];
  const rows = [
    ['Turn', 'Seat', 'Move', ...hands.map((_, seat) => `Seat ${seat} holds`)],
    ['', '', `${top} turned up`, ...hands.map(sorted)],
  ];
  for (const [turn, { seat, move, drawn = [] }] of moves.entries()) {
    hands[seat] = [...hands[seat].filter((card) => card !== move.slice(0, 2)), ...drawn];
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

export function replayText(replay: Replay): string {
  const last = replay.games.length - 1;
  return printable(
    replay.games
      .map((record, at) => gameText(replay, record, at === last && replay.fault !== undefined))
      .join('\n'),
  );
}
