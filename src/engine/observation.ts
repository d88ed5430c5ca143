// All that a learner is told: a view and its rules as numbers, in one shape for every rule set and table.
import { cardOf, DECK_SIZE, NO_CARD, Rank, rankOf } from './cards.js';
import { Clues } from './clues.js';
import { EFFECTS } from './effects.js';
import { play, STAND } from './moves.js';
import * as at from './observation-layout.js';
import { hasFurtherRules, ruleTableOf } from './rule-table.js';
import { RULE_SETTINGS, type Rules } from './rules.js';
import type { View } from './view.js';

function writeRules(words: Int32Array, rules: Rules): void {
  const table = ruleTableOf(rules);
  const { cards, returners, debts, joiners, answers, followers } = table;
  words.fill(NO_CARD, at.UPCOMING, at.UPCOMING + at.MAX_UPCOMING);
  words[at.VOLUNTARY_DRAW] = Number(rules.voluntaryDraw);
  words[at.PLAY_AFTER_DRAW] = Number(rules.playAfterDraw);
  words[at.FLIPS] = Number(rules.recycle === 'flip');
  words[at.SEVERAL] = RULE_SETTINGS.several.choices.indexOf(rules.several ?? 'off');
  words[at.RETURNERS] = returners;
  words.set(
    EFFECTS.slice(0, at.DEBTS - at.DRAWERS).map((effect) => cards[effect]),
    at.DRAWERS,
  );
  words.set(debts.subarray(0, DECK_SIZE), at.DEBTS);
  words.set(joiners.subarray(0, DECK_SIZE), at.JOINERS);
  for (let top = 0; top < DECK_SIZE + 4; top++) {
    if (top < DECK_SIZE && rankOf(top) === Rank.Over) continue;
    const move = top < DECK_SIZE ? top : play(cardOf(0, Rank.Over), top - DECK_SIZE);
    words[at.ANSWERS + top] = answers[move];
    words[at.FOLLOWERS + top] = followers[move];
  }
  words[at.HAS_FURTHER_RULES] = Number(hasFurtherRules(rules));
  words[at.DRAW_UNTIL_PLAYABLE] = Number(rules.drawUntilPlayable === true);
  words[at.PLAY_AFTER_DEBT] = Number(rules.playAfterDebt === true);
  words[at.OVERS_DIFFER] = Number(table.oversDiffer);
  words[at.DOUBLERS] = table.doublers;
  words[at.CARRIERS] = table.carriers;
  words.set(table.responses, at.RESPONSES);
}

/** Turns views into observations. It reads each move of a game once, however often it is asked. */
export class Observer {
  private readonly words = new Int32Array(at.WORDS);
  private readonly clues = new Clues();
  private rules: Rules | undefined;
  private view: View | undefined;
  private serial = 0;

  /** The array is reused, so it is valid only until the next call. */
  observe(view: View): Int32Array {
    const { words } = this;
    const { rules } = view;
    if (view !== this.view || view.serial !== this.serial) this.takeUp(view);
    this.clues.catchUp(view);
    words[at.HAND] = view.hand;
    words[at.PLAYABLE] = view.playable;
    words[at.PILE] = view.pile;
    words[at.UNSEEN] = view.unseen;
    words[at.TOP] = view.top;
    words[at.SUIT] = view.suit;
    words[at.OWED] = view.owed;
    words[at.STANDS] = view.pass === STAND ? 1 : 0;
    words[at.CAN_PASS] = view.canPass ? 1 : 0;
    words[at.RUN] = view.run;
    words[at.RUN_DEBT] = view.runDebt;
    words[at.TALON_SIZE] = view.talonSize;
    words[at.TURNS_LEFT] = rules.maxTurns - view.turns;
    if (words[at.FLIPS] === 1) this.writeUpcoming(view);
    this.writeOthers(view);
    return words;
  }

  /** @internal Makes `world`, which was just sampled from the view that `other` saw last, keep that game's clues. */
  branchFrom(other: Observer, world: View): void {
    this.takeUp(world);
    this.clues.branchFrom(other.clues);
  }

  private takeUp(view: View): void {
    if (view.rules !== this.rules) writeRules(this.words, view.rules);
    this.rules = view.rules;
    this.view = view;
    this.serial = view.serial;
    this.clues.clear();
  }

  private writeUpcoming(view: View): void {
    const { talonSize } = view;
    for (let index = 0; index < at.MAX_UPCOMING; index++)
      this.words[at.UPCOMING + index] =
        index < talonSize ? view.talonCard(index) : view.pileCard(index - talonSize);
  }

  private writeOthers(view: View): void {
    const { words } = this;
    const { seats } = this.clues;
    const { players, direction } = view;
    let count = 0;
    for (let step = 1, seat = view.seat; step < players; step++) {
      seat += direction;
      seat = seat < 0 ? players - 1 : seat === players ? 0 : seat;
      if (view.placeOf(seat) !== 0) continue;
      const base = at.OTHERS + count++ * at.OTHER_WORDS;
      words[base + at.SIZE] = view.cardsHeld(seat);
      words[base + at.KNOWN] = view.knownCards(seat);
      for (let word = at.CLUES; word < at.OTHER_WORDS; word++)
        words[base + word] = seats[seat * at.OTHER_WORDS + word];
    }
    const end = at.OTHERS + words[at.OTHER_COUNT] * at.OTHER_WORDS;
    for (let word = at.OTHERS + count * at.OTHER_WORDS; word < end; word++) words[word] = 0;
    words[at.OTHER_COUNT] = count;
  }
}
