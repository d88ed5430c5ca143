import type { Tally } from '../../formats/parts.js';
import type { Batch } from '../../sim/batch.js';
import { commandLine } from '../../sim/command-line.js';
import { lineupFlags, ruleFlags, seedFlags } from '../../sim/flags.js';
import { playInKernel, suitsKernel } from '../../sim/kernel-batch.js';
import { type MatchBody, matchBody } from '../../sim/match-result.js';
import { Referee } from '../../sim/referee.js';
import type { Table } from '../../sim/table.js';
import { addTallies, emptyTally } from '../../sim/tally.js';
import type { Choice } from '../state/choice.js';
import type { Opponent } from '../state/opponents.js';
import { entrantOf, strategyOf } from './strategies.js';

export interface Match extends Pick<Choice, 'rules' | 'preset' | 'seed'> {
  players: Opponent[];
}

export interface MatchSoFar {
  tally: Tally;
  result: MatchBody;
  /** The one that gives the same result. */
  command: string;
  /** What the latest deals cost. */
  milliseconds: number;
}

/** Plays on until the match has that many deals. */
export async function playDeals(
  match: Match,
  table: Table,
  to: number,
  earlier?: Tally,
): Promise<MatchSoFar> {
  const { players, seed } = match;
  const { rules } = table.game;
  const lineup = players.map(entrantOf);
  const strategies = await Promise.all(players.map((player) => strategyOf(player, rules)));
  const policy = { onFault: 'stop', moveTimeout: 0, log: false, kernel: true } as const;
  const batch: Batch = { ...policy, rules, lineup, seed, from: earlier?.deals ?? 0, to };
  const outcome = suitsKernel(batch) ? playInKernel(batch) : new Referee(batch, table, strategies).play();
  if (outcome.fault) throw new Error(`${players[outcome.fault.player]} ${outcome.fault.what}`);
  const tally = addTallies(earlier ?? emptyTally(rules.players), outcome.tally);
  const result = matchBody(batch, tally);
  const flags = [
    ...lineupFlags(lineup),
    ...ruleFlags(match),
    '--games',
    String(result.games),
    ...seedFlags(seed),
  ];
  return { tally, result, command: commandLine(flags), milliseconds: outcome.milliseconds };
}
