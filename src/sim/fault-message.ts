// Every message about a strategy's fault is worded here.

import { InputError, RunError } from '../engine/input/errors.js';
import type { Envelope } from '../formats/results.js';
import { type Batch, seatedIn } from './batch.js';
import { shownCommand, storedCommand } from './command-line.js';
import { type Fault, questionIn } from './fault.js';
import { DEFAULT_MOVE_TIMEOUT, lineupFlags, ruleFlags, seedFlags, seriesFlags } from './flags.js';

/** A fault that ends a run. `stopped` is what its result says of that. */
export class StrategyError extends RunError {
  constructor(
    message: string,
    readonly stopped: NonNullable<Envelope['stopped']>,
  ) {
    super(message);
  }
}

/** `name` is that of the strategy. A batch can add the command that shows the fault again. */
export function faultError(name: string, fault: Fault, replay?: string): Error {
  const { what, where, question, isInputError, isInSetUp, stackLine } = fault;
  if (isInputError && !question) return new InputError(what.startsWith(name) ? what : `${name}: ${what}`);
  const sentence = `strategy ${fault.culprit ?? name} ${isInSetUp ? 'could not start: it ' : ''}${what}`;
  const lines = [
    sentence,
    stackLine,
    where && `Where:       ${where}`,
    question && `Position:    ${question.position}`,
    question && `Legal moves: ${question.legalMoves.join(' ')}`,
    replay && `Replay:      ${shownCommand(replay)}`,
  ];
  const reason = `${sentence.split('\n')[0]}${where ? ` (${where})` : ''}`;
  const stopped = { reason, ...(fault.moment && { game: fault.moment.game }), ...(replay && { replay }) };
  return new StrategyError(lines.filter(Boolean).join('\n  '), stopped);
}

/** The reply of the strategy `name`, unless that is a fault. */
export function faultless<Reply extends object>(name: string, reply: Reply | { fault: Fault }): Reply {
  if ('fault' in reply) throw faultError(name, reply.fault);
  return reply;
}

export async function batchFaultError(batch: Batch, fault: Fault): Promise<Error> {
  const { rules, lineup, seed, series, moveTimeout } = batch;
  const { label } = lineup[fault.player];
  const { moment } = fault;
  if (!moment) return faultError(label, fault);
  const { Table } = await import('./table.js');
  const game = new Table(rules).setUp(seed, moment);
  const needsLimit = fault.kind === 'timeout' && moveTimeout !== DEFAULT_MOVE_TIMEOUT;
  const replay = [
    ...['replay', ...lineupFlags(seatedIn(batch)), ...ruleFlags({ rules }), ...seriesFlags(series)],
    ...(needsLimit ? ['--move-timeout', String(moveTimeout)] : []),
    ...[...seedFlags(seed), '--game', String(moment.game)],
  ];
  const where = `game ${moment.game}${series ? `, round ${moment.round}` : ''}, turn ${game.turns + 1}, seat ${game.seat}`;
  const command = lineup.some((entrant) => entrant.object) ? undefined : storedCommand(replay);
  return faultError(label, { ...fault, where, question: questionIn(game) }, command);
}
