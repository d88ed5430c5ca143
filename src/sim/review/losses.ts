import { NOBODY } from '../../engine/game-state.js';
import { FORFEIT } from '../../engine/moves.js';
import { REVIEW_GROUPS, SITUATIONS } from '../../formats/constants.js';
import type { Mistake, ReviewTally } from '../../formats/parts.js';
import type { Fault } from '../fault.js';
import { MAX_WORST, worstOf, zeros } from '../tally.js';
import { type Counter, mistakeOf, type Reviewable, rateChoices } from './counter.js';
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
  // The deal so far.
  private readonly choices: Choice[] = [];
  private readonly endings: { isWon: boolean; isUnfinished: boolean; hasForfeit: boolean }[] = [];

  constructor(private deal: number) {}

  addGame(played: Reviewable): Fault | undefined {
    const fault = rateChoices(played, (rating, game) =>
      this.choices.push({
        kind: kindOf(game, rating.played.move, rating.best.move),
        situations: situationsIn(game),
        loss: rating.loss,
        mistake: mistakeOf(rating, game, played, this.tally.review.worst[MAX_WORST - 1]),
      }),
    );
    const { winner } = played.judge.game;
    const hasForfeit = played.moment.moves.includes(FORFEIT);
    this.endings.push({ isWon: winner === played.seat, isUnfinished: winner === NOBODY, hasForfeit });
    return fault;
  }

  endDeal(): void {
    const { review } = this.tally;
    const group = this.deal++ % REVIEW_GROUPS;
    for (const choice of this.choices.splice(0)) this.addChoice(choice, group);
    const games = this.endings.length;
    let wins = 0;
    for (const { isWon, isUnfinished, hasForfeit } of this.endings.splice(0)) {
      wins += Number(isWon);
      review.unfinished += Number(isUnfinished);
      review.forfeited += Number(hasForfeit);
    }
    review.groupGames[group] += games;
    review.groupWins[group] += wins;
    review.games += games;
    review.wins += wins;
    review.gamesSquared += games ** 2;
    review.winsSquared += wins ** 2;
    review.winsByGames += wins * games;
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
