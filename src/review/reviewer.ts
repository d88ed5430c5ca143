import type { Game } from '../engine/game.js';
import { NOBODY } from '../engine/game-state.js';
import { FORFEIT } from '../engine/moves.js';
import { moveText } from '../engine/notation.js';
import { loggedPositionText } from '../engine/position-text.js';
import type { Rules } from '../engine/rules.js';
import { REVIEW_GROUPS, SITUATIONS } from '../formats/constants.js';
import { readJson } from '../formats/json.js';
import type { GameRecord } from '../formats/log.js';
import type { Mistake, ReviewTally } from '../formats/parts.js';
import type { Batch, LoggedGame, Outcome } from '../sim/batch.js';
import type { Fault } from '../sim/fault.js';
import { momentOf } from '../sim/logged-game.js';
import { type PlayedGame, Referee } from '../sim/referee.js';
import type { Table } from '../sim/table.js';
import { emptyTally, MAX_WORST, worstOf, zeros } from '../sim/tally.js';
import type { Trace } from '../sim/trace.js';
import type { Strategy } from '../strategy/contract.js';
import { Judge, LOSS_PARTS, type Rating } from './judge.js';
import { isRealChoice, KINDS, kindOf, situationsIn } from './kinds.js';

export const emptyReview = (): ReviewTally => ({
  games: 0,
  wins: 0,
  gamesSquared: 0,
  winsSquared: 0,
  winsByGames: 0,
  unfinished: 0,
  forfeited: 0,
  choices: zeros(SITUATIONS.length),
  mistakes: zeros(KINDS.length * SITUATIONS.length),
  losses: zeros(KINDS.length * SITUATIONS.length),
  groupGames: zeros(REVIEW_GROUPS),
  groupWins: zeros(REVIEW_GROUPS),
  groupLosses: zeros(REVIEW_GROUPS * KINDS.length),
  worst: [],
});

/** A thread's tables, by rules. The judge's have scripted talons. */
export interface Tables {
  toPlay(rules: Rules): Table;
  toJudge(rules: Rules): Table;
}

interface Reviewable extends PlayedGame, Partial<Omit<LoggedGame, 'text'>> {
  /** Only in a series. */
  round?: number;
}

interface Choice {
  kind: number;
  situations: number[];
  loss: number;
  /** Only if it may be among the worst. */
  mistake?: Mistake;
}

function reviewableOf({ text, ...setting }: LoggedGame): Reviewable {
  const record = readJson(text) as GameRecord;
  return { ...setting, moment: momentOf(record), lineup: record.lineup, round: record.round };
}

/** Plays or reads one batch, and tallies what the judge makes of the reviewed player's real choices. */
export class Reviewer {
  private readonly tally = emptyReview();
  private deals = 0;
  private judge!: Judge;
  private rules: Rules | undefined;

  /** `strategies` are those of the batch's lineup, loaded. */
  constructor(
    private readonly batch: Batch,
    private readonly tables: Tables,
    private readonly strategies: Strategy[],
    private readonly trace?: Trace,
  ) {}

  review(): Outcome | { fault: Fault } {
    const { batch, strategies } = this;
    const fault = this.seatJudge(batch.rules);
    if (fault) return { fault };
    const outcome = batch.logged
      ? this.read(batch.logged)
      : new Referee(batch, this.tables.toPlay(batch.rules), strategies.slice(0, -1), this.trace, (games) =>
          this.addDeal(games),
        ).play();
    return { ...outcome, tally: { ...outcome.tally, review: this.tally } };
  }

  private read(deals: LoggedGame[][]): Outcome {
    const started = performance.now();
    const tally = emptyTally(this.batch.rules.players);
    let fault: Fault | undefined;
    for (const games of deals) {
      fault = this.addDeal(games.map(reviewableOf));
      if (fault) break;
      tally.deals++;
    }
    return { tally, log: '', fault, milliseconds: performance.now() - started };
  }

  private seatJudge(rules: Rules): Fault | undefined {
    if (rules === this.rules) return undefined;
    const { lineup, seed } = this.batch;
    const last = lineup.length - 1;
    this.rules = rules;
    this.judge = new Judge(this.tables.toJudge(rules), seed, last, this.trace);
    return this.judge.seat(this.strategies[last], lineup[last].options);
  }

  /** Nothing of a deal counts until all of it is rated. */
  private addDeal(games: Reviewable[]): Fault | undefined {
    const { tally } = this;
    const choices: Choice[] = [];
    let wins = 0;
    let unfinished = 0;
    for (const played of games) {
      const { lineup, moment, rules = this.batch.rules, reviewed = this.batch.reviewed } = played;
      const fault =
        this.seatJudge(rules) ??
        this.judge.walk(moment, {
          wants: (game) => lineup[game.seat] === reviewed && isRealChoice(game),
          hear: (rating, game) => choices.push(this.choiceOf(rating, game, played)),
        });
      if (fault) return fault;
      const { winner } = this.judge.game;
      if (winner === NOBODY) unfinished++;
      else if (lineup[winner] === reviewed) wins++;
    }
    const group = (this.batch.from + this.deals++) % REVIEW_GROUPS;
    for (const choice of choices) this.addChoice(choice, group);
    tally.groupGames[group] += games.length;
    tally.groupWins[group] += wins;
    tally.games += games.length;
    tally.wins += wins;
    tally.gamesSquared += games.length ** 2;
    tally.winsSquared += wins ** 2;
    tally.winsByGames += wins * games.length;
    tally.unfinished += unfinished;
    tally.forfeited += games.filter(({ moment }) => moment.moves.includes(FORFEIT)).length;
    return undefined;
  }

  private choiceOf({ played, best, loss }: Rating, game: Game, { moment, round }: Reviewable): Choice {
    const choice = { kind: kindOf(game, played.move, best.move), situations: situationsIn(game), loss };
    if (loss === 0 || loss / LOSS_PARTS < (this.tally.worst[MAX_WORST - 1]?.loss ?? 0)) return choice;
    const mistake = {
      game: moment.game,
      ...(round !== undefined && { round }),
      turn: game.turns + 1,
      position: loggedPositionText(game),
      played: moveText(played.move),
      best: moveText(best.move),
      loss: loss / LOSS_PARTS,
    };
    return { ...choice, mistake };
  }

  private addChoice({ kind, situations, loss, mistake }: Choice, group: number): void {
    const { tally } = this;
    tally.groupLosses[group * KINDS.length + kind] += loss;
    for (const situation of situations) {
      tally.choices[situation]++;
      if (loss > 0) tally.mistakes[kind * SITUATIONS.length + situation]++;
      tally.losses[kind * SITUATIONS.length + situation] += loss;
    }
    if (mistake) tally.worst = worstOf([...tally.worst, mistake]);
  }
}
