import { join } from 'shlex';
import { moveText } from '../engine/notation.js';
import { positionText } from '../engine/position-text.js';
import { RunError } from '../files/errors.js';
import { InputError } from '../input/errors.js';
import type { Batch } from '../sim/batch.js';
import type { Fault } from '../sim/fault.js';
import { DEFAULT_MOVE_TIMEOUT, lineupFlags, ruleFlags, seriesFlags } from '../sim/flags.js';
import { Table } from '../sim/table.js';

const indented = (lines: (string | undefined)[]): string => lines.filter(Boolean).join('\n  ');

/** For a strategy that failed outside any game. */
export function setUpError(name: string, fault: Fault): Error {
  if (fault.isInputError)
    return new InputError(fault.deed.startsWith(name) ? fault.deed : `${name}: ${fault.deed}`);
  return new RunError(indented([`strategy ${name} could not start: it ${fault.deed}`, fault.stackLine]));
}

/** Says who did what and where, and how to see it again. */
export function faultError(batch: Batch, fault: Fault): Error {
  const { rules, lineup, seed, series, moveTimeout } = batch;
  const { label } = lineup[fault.player];
  const { moment } = fault;
  if (!moment) return setUpError(label, fault);
  const game = new Table(rules).setUp(seed, moment);
  const round = series ? `, round ${moment.round}` : '';
  const replay = [
    ...['prsi-sim', 'replay', ...lineupFlags(lineup), ...ruleFlags(rules), ...seriesFlags(series)],
    ...(fault.kind === 'timeout' && moveTimeout !== DEFAULT_MOVE_TIMEOUT
      ? ['--move-timeout', String(moveTimeout)]
      : []),
    ...['--seed', seed, '--game', String(moment.game)],
  ];
  return new RunError(
    indented([
      `strategy ${label} ${fault.deed}`,
      fault.stackLine,
      `Where:       game ${moment.game}${round}, turn ${game.turns + 1}, seat ${game.seat}`,
      `Position:    ${positionText(game)}`,
      `Legal moves: ${game.legalMoves().map(moveText).join(' ')}`,
      lineup.some((entrant) => entrant.object) ? undefined : `Replay:      ${join(replay)}`,
    ]),
  );
}
