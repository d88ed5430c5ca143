import { MOVE_CLASSES, SITUATIONS } from '../../formats/constants.js';
import type { Mistake, SurveyTally } from '../../formats/parts.js';
import { worstOf, zeros } from '../tally.js';
import { type Counter, choicesIn, mistakeOf, type Reviewable } from './counter.js';
import { LOSS_PARTS } from './judge.js';
import { KINDS, kindOf, moveOfClass, situationsIn } from './kinds.js';

/** Finds an example of each kind of mistake, and has the judge rate every change that would need no judge. */
export class Survey implements Counter {
  readonly tally: { survey: SurveyTally } = {
    survey: { offers: zeros(KINDS.length * SITUATIONS.length), examples: KINDS.map(() => null) },
  };

  addDeal(games: Reviewable[]): void {
    const { offers, examples } = this.tally.survey;
    const leads: [cell: number, lead: number][] = [];
    const mistakes: [kind: number, mistake: Mistake][] = [];
    for (const played of games) {
      const { game } = played.judge;
      for (const own of choicesIn(played)) {
        const rating = played.judge.rate(played.moment, own);
        const kind = kindOf(game, own, rating.best.move);
        const mistake = mistakeOf(rating, played, examples[kind]);
        if (mistake) mistakes.push([kind, mistake]);
        for (const name of MOVE_CLASSES) {
          const move = moveOfClass(game, name, own);
          const { chance } = rating.all.find((rated) => rated.move === move) ?? rating.played;
          const lead = Math.round(LOSS_PARTS * (chance - rating.played.chance));
          for (const situation of lead === 0 ? [] : situationsIn(game))
            leads.push([kindOf(game, own, move) * SITUATIONS.length + situation, lead]);
        }
      }
    }
    for (const [cell, lead] of leads) offers[cell] += lead;
    for (const [kind, mistake] of mistakes) [examples[kind]] = worstOf([examples[kind] ?? mistake, mistake]);
  }
}
