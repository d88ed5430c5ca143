// Asks the person at the keyboard, and understands them in every dialect at once.

import { cardOf, cardsOf, hasCard, OVERS, Rank, rankOf } from '../../engine/cards.js';
import { plainText } from '../../engine/input/names.js';
import { asTyped } from '../../engine/input/pasted.js';
import { isMove, isPlay, type Move, play, playedCard } from '../../engine/moves.js';
import { findMove, findRank, findSuit } from '../../engine/notation.js';
import { MAX_DEALT, MAX_HAND_SIZE, type Rules, resolveRules } from '../../engine/rules.js';
import type { View } from '../../engine/view.js';
import type { Language } from '../../play/english.js';
import { drawsUntil, moveName } from '../../play/narration.js';
import { type Refusal, refusalOf } from '../../play/refusal.js';

export interface Console {
  /** Questions other than moves are asked only of a terminal. */
  isInteractive: boolean;
  tell(...lines: string[]): void;
  /** Undefined at the end of input. */
  ask(prompt: string): Promise<string | undefined>;
}

/** Thrown when the person leaves. */
export class Quit extends Error {}

const QUIT = /^(quit|exit|q|konec)$/;
const HELP = /^(help|\?|pomoc|napoveda)$/;
const RULES = /^(rules|pravidla)$/;
const AUTO = /^(auto|automat)$/;
const HINT = /^(hint|rada|porad)$/;

const isRefusal = (value: unknown): value is Refusal => typeof value === 'function';
const unknown =
  (typed: string): Refusal =>
  (say) =>
    say.unknown(typed.replace(/\p{Cc}/gu, '').slice(0, 30));

/** A card's number, perhaps with a suit for an over, or any spelling of a move. */
function readMove(view: View, typed: string): Move | Refusal {
  const hand = cardsOf(view.hand);
  const [, digits, rest] = /^(\d+)[.)]?\s*(.*)$/.exec(typed) ?? [];
  const numbered = hand[Number(digits) - 1];
  if (rest === '')
    return Number(digits) === 0 ? view.pass : (numbered ?? ((say) => say.noSuchNumber(hand.length)));
  const named = findMove(typed);
  // `8 kule` is the eight of bells if it is in the hand, and otherwise may be card 8 naming bells.
  const suit =
    numbered !== undefined && rankOf(numbered) === Rank.Over && /^\d+\W/.test(typed)
      ? findSuit(rest)
      : undefined;
  const isHeld = named !== undefined && (!isPlay(named) || hasCard(view.hand, playedCard(named)));
  return suit !== undefined && !isHeld ? play(numbered, suit) : (named ?? unknown(typed));
}

export class Person {
  constructor(
    readonly console: Console,
    readonly say: Language,
    public rules: Rules,
    private isAutomatic: boolean,
  ) {}

  /** Asks until the answer is a legal move. */
  async move(view: View, hint: () => string[]): Promise<Move> {
    const [only, other] = view.legalMoves();
    if (this.isAutomatic && other === undefined) return only;
    const pass = drawsUntil(view) ? this.say.drawUntil : moveName(view.pass, this.say);
    const chosen = await this.ask<Move | 'over'>(
      this.say.askMove(view.canPass ? pass : undefined),
      hint,
      (typed) => {
        if (findRank(typed) !== Rank.Over) return this.legal(view, readMove(view, typed));
        const overs = cardsOf(view.hand & OVERS);
        return overs.length === 0
          ? (say) => say.noOver
          : (refusalOf(view, cardsOf(view.playable & OVERS)[0] ?? overs[0]) ?? 'over');
      },
    );
    const move = chosen === 'over' ? await this.whichOver(view, hint) : chosen;
    if (isMove(move)) return move;
    const suit = await this.ask(this.say.askSuit, hint, (typed) =>
      /^[1-4]$/.test(typed) ? Number(typed) - 1 : (findSuit(typed) ?? unknown(typed)),
    );
    return play(move, suit);
  }

  async agrees(question: string): Promise<boolean> {
    for (;;) {
      const answer = plainText(await this.line(question));
      if (/^(y|yes|a|ano|jo)$/.test(answer)) return true;
      if (/^(|n|no|ne)$/.test(answer)) return false;
      this.console.tell(this.say.yesOrNo);
    }
  }

  /** Offers to explain the rules, and lets the person choose the size of a hand. */
  async agreeRules(isHandSizeGiven: boolean): Promise<void> {
    if (await this.agrees(this.say.askRules)) this.console.tell(...this.say.rules(this.rules));
    if (!isHandSizeGiven) this.rules = resolveRules({ ...this.rules, handSize: await this.handSize() });
  }

  private async handSize(): Promise<number> {
    const most = Math.min(MAX_HAND_SIZE, Math.floor(MAX_DEALT / this.rules.players));
    for (;;) {
      const answer = await this.line(this.say.askHandSize(this.rules.handSize, most));
      if (answer === '') return this.rules.handSize;
      if (/^[1-8]$/.test(answer) && Number(answer) <= most) return Number(answer);
    }
  }

  private toggleAutomatic(): void {
    this.isAutomatic = !this.isAutomatic;
    this.console.tell(this.say.automatic(this.isAutomatic));
  }

  private legal(view: View, move: Move | Refusal): Move | Refusal {
    return isRefusal(move) ? move : (refusalOf(view, move) ?? move);
  }

  /** Any other legal move is accepted too, for a person who has changed their mind. */
  private whichOver(view: View, hint: () => string[]): Promise<Move> {
    return this.ask(this.say.askWhichOver(cardsOf(view.playable & OVERS)), hint, (typed) => {
      const suit = findSuit(typed);
      return this.legal(view, suit === undefined ? readMove(view, typed) : cardOf(suit, Rank.Over));
    });
  }

  private async ask<Answer extends number | string>(
    prompt: string,
    hint: () => string[],
    read: (typed: string) => Answer | Refusal,
  ): Promise<Answer> {
    for (;;) {
      const typed = await this.line(prompt);
      if (typed === '') continue;
      const answer = HINT.test(plainText(typed)) ? undefined : read(typed);
      if (answer === undefined) this.console.tell(...hint());
      else if (isRefusal(answer)) this.console.tell(answer(this.say.refusals));
      else return answer;
    }
  }

  /** The next line that is not one of the commands which work at every question. */
  private async line(prompt: string): Promise<string> {
    for (;;) {
      const line = await this.console.ask(prompt);
      const typed = line && asTyped(line).trim();
      if (typed === undefined || QUIT.test(plainText(typed))) throw new Quit();
      if (HELP.test(plainText(typed))) this.console.tell(...this.say.help);
      else if (RULES.test(plainText(typed))) this.console.tell(...this.say.rules(this.rules));
      else if (AUTO.test(plainText(typed))) this.toggleAutomatic();
      else return typed;
    }
  }
}
