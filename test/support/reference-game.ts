// The rules in the plainest code: cards and moves are text, places are arrays. It shares no code with the engine.
export const SUITS = [...'HLAB'];
export const DECK = SUITS.flatMap((suit) => [...'789TUOKA'].map((rank) => rank + suit));
const DECK_INDEX = new Map(DECK.map((card, index) => [card, index]));
export const inDeckOrder = (cards) => cards.toSorted((a, b) => DECK_INDEX.get(a) - DECK_INDEX.get(b));
export const isOver = (card) => card[0] === 'O';

export class ReferenceGame {
  seat = 0;
  direction = 1;
  owed = 0;
  stopped = false;
  drawn = null;
  /** The cards of the run that the mover may go on with, and the debt that it leaves so far. */
  run = [];
  runDebt = 0;
  turns = 0;
  finished = [];
  over = false;
  /** What the table saw: for each move its seat, its text and the number of cards that it drew. */
  history = [];

  /** `talon` is in the order of drawing, and starts with the card to turn up. */
  constructor(rules, hands, [firstCard, ...talon]) {
    this.rules = rules;
    this.hands = hands.map((hand) => [...hand]);
    this.pile = [firstCard];
    this.talon = [...talon];
    while (rules.firstCard === 'plain' && !this.isPlain(this.top) && this.talon.length > 0)
      this.pile.push(this.talon.shift());
    this.suit = this.top[1];
    if (rules.firstCard === 'active') this.applyEffect(firstCard);
  }

  get top() {
    return this.pile.at(-1);
  }

  get hand() {
    return this.hands[this.seat];
  }

  get pass() {
    return this.stopped || this.drawn || this.run.length > 0 ? 'stand' : 'draw';
  }

  effects(card) {
    const { rules } = this;
    const entry = rules.cards[card] ?? rules.cards[card[0]];
    if (entry) return entry.split('+');
    if (card === 'KL' && rules.greenKing !== 'off') return ['draw4'];
    if (card[0] === '7')
      return [`draw${rules.sevenPenalty}`, rules.sevenCounter && 'counter', rules.noSevenLast && 'notLast'];
    if (card[0] === 'A') return ['skip', rules.aceCounter && 'counter'];
    return card[0] === '8' && rules.eightReverses ? ['reverse', 'open'] : [];
  }

  has(card, effect) {
    return this.effects(card).some((word) => String(word).startsWith(effect));
  }

  isPlain(card) {
    const harmless = [false, 'plain', 'notLast', 'single'];
    return !isOver(card) && this.effects(card).every((word) => harmless.includes(word));
  }

  bringsBack(card) {
    return this.has(card, 'revive') || (card === '7H' && this.rules.redSevenReturns);
  }

  runs(card) {
    return this.rules.several !== 'off' && !this.has(card, 'again') && !this.has(card, 'single');
  }

  fits(card) {
    const { rules, top } = this;
    const isAlike = (effect) => card[0] === top[0] && this.has(card, effect) === this.has(top, effect);
    if (this.has(card, 'notLast') && this.hand.length === 1) return false;
    if (this.run.length > 0) return this.runs(card) && isAlike('draw') && isAlike('skip');
    if (this.stopped) return this.has(top, 'counter') && isAlike('skip');
    if (this.owed > 0) {
      const listed = (rules.answers[top] ?? rules.answers[top[0]])?.split('+');
      if (listed)
        return [card, card[0], card[1] === top[1] && `${card[0]}:same`].some((word) => listed.includes(word));
      if (!this.has(top, 'draw')) return this.has(card, 'cancel');
      const isGreen = rules.greenKing === 'stack' && ['KL 7L', '7L KL'].includes(`${top} ${card}`);
      return (
        this.has(card, 'cancel') ||
        (isGreen && this.has(card, 'draw')) ||
        (this.has(top, 'counter') && isAlike('draw'))
      );
    }
    if (isOver(card)) return rules.overOnOver || !isOver(top);
    return card[1] === this.suit || card[0] === top[0] || this.has(card, 'joker') || this.has(top, 'open');
  }

  get playable() {
    return inDeckOrder(this.drawn ? [this.drawn] : this.hand).filter((card) => this.fits(card));
  }

  get nothingToDraw() {
    return this.talon.length === 0 && this.pile.length === 1;
  }

  get canPass() {
    if (this.playable.length === 0 || this.run.length > 0) return true;
    if (!this.rules.voluntaryDraw) return false;
    return this.owed > 0 || this.pass === 'stand' || !this.nothingToDraw;
  }

  legalMoves() {
    const plays = this.playable.flatMap((card) => (isOver(card) ? SUITS.map((s) => `${card}:${s}`) : card));
    return this.canPass ? [...plays, this.pass] : plays;
  }

  applyEffect(card) {
    const draw = this.effects(card).find((word) => String(word).startsWith('draw'));
    this.owed += this.runDebt;
    this.runDebt = 0;
    if (draw && this.owed > 0 && this.rules.debts === 'double') this.owed = Math.min(32, 2 * this.owed);
    else if (draw) this.owed += Number(draw[4]);
    if (this.has(card, 'cancel')) this.owed = 0;
    if (this.has(card, 'skip')) this.stopped = true;
    if (this.has(card, 'reverse')) this.direction = -this.direction;
  }

  /** After a card: whether its player moves again. */
  goesOn(card) {
    const isBurnt = this.rules.several === 'burn' && this.run.length === 3;
    this.run.push(card);
    this.runDebt = this.owed;
    this.owed = 0;
    this.stopped = false;
    if (this.hand.length > 0 && (isBurnt || this.has(card, 'again'))) {
      this.run = [];
      this.runDebt = 0;
      return true;
    }
    if (this.runs(card) && this.playable.length > 0) return true;
    this.endRun();
    return false;
  }

  endRun() {
    this.owed = this.runDebt;
    this.stopped = this.has(this.top, 'skip');
    this.run = [];
    this.runDebt = 0;
  }

  draw(count, shuffle) {
    const cards = [];
    while (cards.length < count && !this.nothingToDraw) {
      if (this.talon.length === 0) {
        const under = this.pile.splice(0, this.pile.length - 1);
        this.talon = this.rules.recycle === 'flip' ? under : shuffle(under);
      }
      cards.push(this.talon.shift());
    }
    this.hand.push(...cards);
    return cards;
  }

  /** `shuffle` puts a recycled pile in its new order. */
  move(move, shuffle) {
    const record = { seat: this.seat, move, drew: 0 };
    this.history.push(record);
    this.turns++;
    this.drawn = null;
    let goesOn = false;
    if (move === 'stand' && this.run.length > 0) {
      this.endRun();
    } else if (move === 'stand') {
      this.stopped = false;
    } else if (move === 'draw') {
      const isOrdinary = this.owed === 0;
      const cards = this.draw(isOrdinary ? 1 : this.owed, shuffle);
      this.owed = 0;
      while (isOrdinary && this.rules.drawUntilPlayable && !this.nothingToDraw && !this.fits(cards.at(-1)))
        cards.push(...this.draw(1, shuffle));
      record.drew = cards.length;
      if (this.rules.playAfterDraw && isOrdinary && cards.length > 0 && this.fits(cards.at(-1))) {
        this.drawn = cards.at(-1);
      }
      goesOn = !isOrdinary && this.rules.playAfterDebt;
    } else {
      const [card, named] = move.split(':');
      this.hand.splice(this.hand.indexOf(card), 1);
      this.pile.push(card);
      this.suit = named ?? card[1];
      this.applyEffect(card);
      goesOn = this.goesOn(card);
      if (this.hand.length === 0 && !DECK.some((any) => this.bringsBack(any))) this.finish();
    }
    if (!this.drawn && !goesOn) this.passTurn();
    if (this.turns >= this.rules.maxTurns) this.over = true;
  }

  passTurn() {
    while (!this.over) {
      this.seat = (this.seat + this.direction + this.hands.length) % this.hands.length;
      if (this.finished.includes(this.seat)) continue;
      if (this.hand.length > 0 || (this.owed > 0 && this.bringsBack(this.top))) return;
      this.finish();
    }
  }

  finish() {
    this.finished.push(this.seat);
    const left = [...this.hands.keys()].filter((seat) => !this.finished.includes(seat));
    this.over = this.rules.finish === 'first' || left.length === 1;
    if (left.length === 1) this.finished.push(left[0]);
  }
}
