import { MOVE_CLASSES, SITUATIONS } from '../../formats/constants.js';
import type { Mistake, SurveyTally } from '../../formats/parts.js';
import type { Fault } from '../fault.js';
import { worstOf, zeros } from '../tally.js';
import { type Counter, mistakeOf, type Reviewable, rateChoices } from './counter.js';
import { LOSS_PARTS } from './judge.js';
import { KINDS, kindOf, moveOfClass, situationsIn } from './kinds.js';

/** Finds an example of each kind of mistake, and has the judge rate every change that would need no judge. */
export class Survey implements Counter {
  readonly tally: { survey: SurveyTally } = {
    survey: { offers: zeros(KINDS.length * SITUATIONS.length), examples: KINDS.map(() => null) },
  };
  // The deal so far.
  private readonly offers: [cell: number, lead: number][] = [];
  private readonly examples: [kind: number, mistake: Mistake][] = [];

  addGame(played: Reviewable): Fault | undefined {
    return rateChoices(played, (rating, game) => {
      const own = rating.played;
      const kind = kindOf(game, own.move, rating.best.move);
      const mistake = mistakeOf(rating, game, played, this.tally.survey.examples[kind]);
      if (mistake) this.examples.push([kind, mistake]);
      for (const name of MOVE_CLASSES) {
        const move = moveOfClass(game, name, own.move);
        const { chance } = rating.all.find((rated) => rated.move === move) ?? own;
        const lead = Math.round(LOSS_PARTS * (chance - own.chance));
        for (const situation of lead === 0 ? [] : situationsIn(game))
          this.offers.push([kindOf(game, own.move, move) * SITUATIONS.length + situation, lead]);
      }
    });
  }

  endDeal(): void {
    const { offers, examples } = this.tally.survey;
    for (const [cell, lead] of this.offers.splice(0)) offers[cell] += lead;
    for (const [kind, mistake] of this.examples.splice(0))
      [examples[kind]] = worstOf([examples[kind] ?? mistake, mistake]);
  }
}
