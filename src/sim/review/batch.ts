// Plays or reads the deals of a review's batch, and has them counted.
import type { Rules } from '../../engine/rules.js';
import { readJson } from '../../formats/json.js';
import type { GameRecord } from '../../formats/log.js';
import type { Strategy } from '../../strategy/contract.js';
import type { Batch, Outcome } from '../batch.js';
import type { Fault } from '../fault.js';
import { momentOf } from '../logged-game.js';
import { type PlayedGame, Referee } from '../referee.js';
import type { Table } from '../table.js';
import { emptyTally } from '../tally.js';
import type { Trace } from '../trace.js';
import type { Counter, Reviewable } from './counter.js';
import { faultIn, Judge } from './judge.js';
import { Losses } from './losses.js';
import type { LoggedGame, Review } from './review.js';
import { Survey } from './survey.js';
import { Trial } from './trial.js';

export type ReviewBatch = Batch & { review: Review };

/** A thread's tables, by rules. The judge's have scripted talons. */
export interface Tables {
  toPlay(rules: Rules): Table;
  toJudge(rules: Rules): Table;
}

/** A log may change its rules and its lineup as it goes. */
type Given = PlayedGame & Partial<Omit<LoggedGame, 'text'>> & Pick<Reviewable, 'round'>;

function givenIn({ text, ...setting }: LoggedGame): Given {
  const record = readJson(text) as GameRecord;
  return { ...setting, moment: momentOf(record), lineup: record.lineup, round: record.round };
}

function read(
  deals: LoggedGame[][],
  players: number,
  addDeal: (games: Given[]) => Fault | undefined,
): Outcome {
  const started = performance.now();
  const tally = emptyTally(players);
  let fault: Fault | undefined;
  for (const games of deals) {
    fault = addDeal(games.map(givenIn));
    if (fault) break;
    tally.deals++;
  }
  return { tally, log: '', fault, milliseconds: performance.now() - started };
}

/** `strategies` are those of the batch's lineup, loaded. */
export function reviewBatch(
  batch: ReviewBatch,
  tables: Tables,
  strategies: Strategy[],
  trace?: Trace,
): Outcome | { fault: Fault } {
  const { lineup, seed, review } = batch;
  const last = lineup.length - 1;
  const seated = strategies.slice(0, last);
  let latest: { rules: Rules; judge: Judge } | undefined;
  const judgeUnder = (rules: Rules): Judge => {
    if (latest?.rules !== rules) {
      const judge = new Judge(tables.toJudge(rules), seed, last, trace);
      latest = { rules, judge: judge.seat(strategies[last], lineup[last].options) };
    }
    return latest.judge;
  };
  const fault = faultIn(() => judgeUnder(batch.rules));
  if (fault) return { fault };
  let counter: Counter = review.survey ? new Survey() : new Losses(batch.from);
  if (review.trial) counter = new Trial(batch, review.trial, tables.toPlay(batch.rules), seated, trace);
  const reviewable = ({ rules = batch.rules, player = review.player, ...game }: Given): Reviewable => ({
    ...game,
    judge: judgeUnder(rules),
    seat: game.lineup.indexOf(player),
  });
  const addDeal = (games: Given[]) => faultIn(() => counter.addDeal(games.map(reviewable)));
  const outcome = review.logged
    ? read(review.logged, batch.rules.players, addDeal)
    : new Referee(batch, tables.toPlay(batch.rules), seated, trace, addDeal).play();
  return { ...outcome, tally: { ...outcome.tally, ...counter.tally } };
}
