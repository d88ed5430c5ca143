import { NOBODY } from '../../engine/game-state.js';
import { FORFEIT, type Move } from '../../engine/moves.js';
import { REVIEW_GROUPS, SITUATIONS } from '../../formats/constants.js';
import type { Mistake, ReviewTally } from '../../formats/parts.js';
import { MAX_WORST, worstOf, zeros } from '../tally.js';
import { type Counter, choicesIn, mistakeOf, type Reviewable } from './counter.js';
import { KINDS, kindOf, situationsIn } from './kinds.js';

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

interface Choice {
  kind: number;
  situations: number[];
  loss: number;
  /** Only if it may be among the worst. */
  mistake?: Mistake;
}

/** Counts what the judge makes of the reviewed player's real choices. */
export class Losses implements Counter {
  readonly tally = { review: emptyReview() };

  constructor(private deal: number) {}

  addDeal(games: Reviewable[]): void {
    const { review } = this.tally;
    const choices: Choice[] = [];
    const winners = games.map((played) => {
      for (const move of choicesIn(played)) choices.push(this.choiceOf(played, move));
      return played.judge.game.winner;
    });
    const group = this.deal++ % REVIEW_GROUPS;
    for (const choice of choices) this.addChoice(choice, group);
    const wins = games.filter(({ seat }, at) => winners[at] === seat).length;
    review.unfinished += winners.filter((winner) => winner === NOBODY).length;
    review.forfeited += games.filter(({ moment }) => moment.moves.includes(FORFEIT)).length;
    review.groupGames[group] += games.length;
    review.groupWins[group] += wins;
    review.games += games.length;
    review.wins += wins;
    review.gamesSquared += games.length ** 2;
    review.winsSquared += wins ** 2;
    review.winsByGames += wins * games.length;
  }

  private choiceOf(played: Reviewable, move: Move): Choice {
    const { judge, moment } = played;
    const rating = judge.rate(moment, move);
    return {
      kind: kindOf(judge.game, move, rating.best.move),
      situations: situationsIn(judge.game),
      loss: rating.loss,
      mistake: mistakeOf(rating, played, this.tally.review.worst[MAX_WORST - 1]),
    };
  }

  private addChoice({ kind, situations, loss, mistake }: Choice, group: number): void {
    const { review } = this.tally;
    review.groupLosses[group * KINDS.length + kind] += loss;
    for (const situation of situations) {
      review.choices[situation]++;
      if (loss > 0) review.mistakes[kind * SITUATIONS.length + situation]++;
      review.losses[kind * SITUATIONS.length + situation] += loss;
    }
    if (mistake) review.worst = worstOf([...review.worst, mistake]);
  }
}
