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
  turns = 0;
  finished = [];
  over = false;
  /** What the table saw: for each move its seat, its text and the number of cards that it drew. */
  history = [];

  /** `talon` is in the order of drawing. */
  constructor(rules, hands, firstCard, talon) {
    this.rules = rules;
    this.hands = hands.map((hand) => [...hand]);
    this.pile = [firstCard];
    this.talon = [...talon];
    this.suit = firstCard[1];
    if (rules.firstCard === 'active') this.applyEffect(firstCard);
  }

  get top() {
    return this.pile.at(-1);
  }

  get hand() {
    return this.hands[this.seat];
  }

  get pass() {
    return this.stopped || this.drawn ? 'stand' : 'draw';
  }

  fits(card) {
    const { rules, top } = this;
    if (rules.noSevenLast && card[0] === '7' && this.hand.length === 1) return false;
    if (this.stopped) return rules.aceCounter && card[0] === 'A';
    if (this.owed > 0) {
      if (rules.greenKing === 'stack' && ['KL 7L', '7L KL'].includes(`${top} ${card}`)) return true;
      return rules.sevenCounter && top[0] === '7' && card[0] === '7';
    }
    if (isOver(card)) return rules.overOnOver || !isOver(top);
    return card[1] === this.suit || card[0] === top[0] || (rules.eightReverses && top[0] === '8');
  }

  get playable() {
    return inDeckOrder(this.drawn ? [this.drawn] : this.hand).filter((card) => this.fits(card));
  }

  get nothingToDraw() {
    return this.talon.length === 0 && this.pile.length === 1;
  }

  get canPass() {
    if (this.playable.length === 0) return true;
    if (!this.rules.voluntaryDraw) return false;
    return this.owed > 0 || this.pass === 'stand' || !this.nothingToDraw;
  }

  legalMoves() {
    const plays = this.playable.flatMap((card) => (isOver(card) ? SUITS.map((s) => `${card}:${s}`) : card));
    return this.canPass ? [...plays, this.pass] : plays;
  }

  applyEffect(card) {
    if (card[0] === '7') this.owed += this.rules.sevenPenalty;
    if (card === 'KL' && this.rules.greenKing !== 'off') this.owed += 4;
    if (card[0] === 'A') this.stopped = true;
    if (card[0] === '8' && this.rules.eightReverses) this.direction = -this.direction;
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
    if (move === 'stand') {
      this.stopped = false;
    } else if (move === 'draw') {
      const isOrdinary = this.owed === 0;
      const cards = this.draw(isOrdinary ? 1 : this.owed, shuffle);
      record.drew = cards.length;
      this.owed = 0;
      if (this.rules.playAfterDraw && isOrdinary && cards.length === 1 && this.fits(cards[0])) {
        this.drawn = cards[0];
      }
    } else {
      const [card, named] = move.split(':');
      this.hand.splice(this.hand.indexOf(card), 1);
      this.pile.push(card);
      this.suit = named ?? card[1];
      this.applyEffect(card);
      if (this.hand.length === 0 && !this.rules.redSevenReturns) this.finish();
    }
    if (!this.drawn) this.passTurn();
    if (this.turns >= this.rules.maxTurns) this.over = true;
  }

  passTurn() {
    while (!this.over) {
      this.seat = (this.seat + this.direction + this.hands.length) % this.hands.length;
      if (this.finished.includes(this.seat)) continue;
      if (this.hand.length > 0 || (this.owed > 0 && this.top === '7H')) return;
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
