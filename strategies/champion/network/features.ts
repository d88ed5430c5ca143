// Turns an afterstate into the network's inputs. Each group of features has at most one on. Suits go by
// role, not by name: the suit to follow, then the others from the mover's strongest to its weakest.
// Any change here makes trained weights meaningless: raise WEIGHTS_FORMAT with it.
import type { CardSet, Rules, View } from '../../../src/core.js';
import * as core from '../../../src/core.js';
import type { Afterstate } from './afterstate.js';
import { ACE_KIND, type Inferences, SEVEN_KIND } from './inferences.js';
import * as odds from './odds.js';

// V8 folds a module's own constants into its code, but looks an import up at every use.
const { cardOf, NO_CARD, Rank, rankOf, rankSet, Suit, suitOf } = core;
const { ODDS_GRADES, oddsGrade } = odds;

// `Math.min` and `Math.max` compile to branches, which a processor can only guess at here.
const min = (a: number, b: number): number => (b + ((a - b) & ((a - b) >> 31))) | 0;
const max = (a: number, b: number): number => (a - ((a - b) & ((a - b) >> 31))) | 0;

const SEVENS = rankSet(Rank.Seven);
const OVERS = rankSet(Rank.Over);
const ACES = rankSet(Rank.Ace);
const PLAIN = ~(SEVENS | OVERS | ACES);
const PLAIN_RANKS = PLAIN & 0xff;
const SUIT_RANKS = ~OVERS & 0xff;
const RED_SEVEN = cardOf(Suit.Hearts, Rank.Seven);
const GREEN_KING = cardOf(Suit.Leaves, Rank.King);
/** By rank: 0 plain, 1 seven, 2 ace, 3 over. */
const CARD_CLASS = Uint8Array.of(1, 0, 0, 0, 0, 3, 0, 2);
/** Where the pairs that start with each count begin, among the 15 pairs of counts with a sum up to 4. */
const PAIRS = Uint8Array.of(0, 5, 9, 12, 14);

/** All the groups of `eachVariant`. */
const VARIANT_FEATURES = 199;

const COUNTS = new Uint8Array(2 ** 16);
for (let set = 1; set < COUNTS.length; set++) COUNTS[set] = COUNTS[set >> 1] + (set & 1);

/** The cards in one suit's byte. */
const BITS = COUNTS.subarray(0, 256);

/** The core's, but small enough for V8 to inline the many times that features need it. */
const countCards = (set: CardSet): number => COUNTS[set & 0xffff] + COUNTS[set >>> 16];

/** The ranks that occur in a set, as one suit's byte. */
const ranksIn = (set: CardSet): number => (set | (set >> 8) | (set >> 16) | (set >> 24)) & 0xff;

const RUN_SHAPES = 48;

/**
 * How near a hand is to going out in one run. Sevens and aces keep the turn, so it matters how many
 * other cards there are, and whether the run can start, cross from aces to sevens, and end.
 */
function runShape(hand: CardSet, unknown: number, followers: CardSet): number {
  const sevens = hand & SEVENS;
  const aces = (hand >> Rank.Ace) & SEVENS;
  const others = Math.min(countCards(hand & ~(SEVENS | ACES)) + unknown, 5);
  const starts = (hand & (SEVENS | ACES) & followers) !== 0 ? 1 : 0;
  const crosses = sevens === 0 || aces === 0 || (sevens & aces) !== 0 ? 1 : 0;
  const ends = (hand & (OVERS | (Math.imul(sevens | aces, 0xff) & PLAIN))) !== 0 ? 1 : 0;
  return others * 8 + starts * 4 + crosses * 2 + ends;
}

const switchesOf = (rules: Rules): boolean[] => [
  true,
  rules.sevenPenalty === 1,
  rules.sevenPenalty === 3,
  rules.sevenPenalty === 4,
  !rules.sevenCounter,
  !rules.aceCounter,
  !rules.overOnOver,
  !rules.voluntaryDraw,
  rules.playAfterDraw,
  rules.recycle === 'flip',
  rules.noSevenLast,
];

export class Encoder {
  /** The first feature after those of the groups written so far. */
  group = 0;
  private end = 0;
  private unseenCount = 0;
  private rivalHidden = 0;
  private readonly switches: Int32Array;
  private readonly switchCount: number;
  private readonly hasVariants: boolean;

  constructor(
    private readonly list: Int32Array,
    private readonly afterstate: Afterstate,
  ) {
    const switches = switchesOf(afterstate.rules);
    this.switches = Int32Array.from(switches.flatMap((isOn, at) => (isOn ? at : [])));
    this.switchCount = switches.length;
    const { redSevenReturns, greenKing, eightReverses, noSevenLast } = afterstate.rules;
    this.hasVariants = redSevenReturns || greenKing !== 'off' || eightReverses || noSevenLast;
  }

  /** Writes the features into the list from `start`, and returns where they end. */
  encode(view: View, inferences: Inferences, start: number): number {
    const { afterstate, switches } = this;
    this.end = start;
    for (let at = 0; at < switches.length; at++) this.list[this.end++] = switches[at];
    this.group = this.switchCount;
    this.unseenCount = countCards(afterstate.unseen);
    this.rivalHidden = afterstate.rivalSize - countCards(afterstate.rivalKnown);
    const size = countCards(afterstate.hand) + afterstate.incoming;
    this.suits(inferences);
    this.special(SEVENS, inferences.denial(afterstate.rival, SEVEN_KIND));
    this.special(ACES, inferences.denial(afterstate.rival, ACE_KIND));
    this.special(OVERS, inferences.recentDraws(afterstate.rival) & 1);
    this.race(size, inferences);
    this.threats(size);
    this.talon(view);
    this.variants(size);
    return this.end;
  }

  private put(value: number, values: number): void {
    this.list[this.end++] = this.group + value;
    this.group += values;
  }

  private putIf(isOn: boolean, value: number, values: number): void {
    if (isOn) this.list[this.end++] = this.group + value;
    this.group += values;
  }

  /** How likely the rival is to hold any of these cards. */
  private rivalOdds(cards: CardSet): number {
    const { rivalKnown, unseen } = this.afterstate;
    if ((rivalKnown & cards) !== 0) return ODDS_GRADES - 1;
    return oddsGrade(this.unseenCount, this.rivalHidden, countCards(unseen & cards));
  }

  private suits(inferences: Inferences): void {
    const { hand, suit, rivalKnown, unseen, rival } = this.afterstate;
    const a = this.strength((suit + 1) & 3);
    const b = this.strength((suit + 2) & 3);
    const c = this.strength((suit + 3) & 3);
    const best = max(a, max(b, c));
    const worst = min(a, min(b, c));
    const order = suit | ((best & 3) << 2) | (((a ^ b ^ c ^ best ^ worst) & 3) << 4) | ((worst & 3) << 6);
    const rivalRanks = ranksIn(rivalKnown);
    for (let role = 0; role < 4; role++) {
      const shift = ((order >> (2 * role)) & 3) << 3;
      const mine = (hand >> shift) & SUIT_RANKS;
      const known = (rivalKnown >> shift) & SUIT_RANKS;
      const hidden = (unseen >> shift) & SUIT_RANKS;
      const plain = mine & PLAIN_RANKS;
      const grade =
        known !== 0 ? ODDS_GRADES - 1 : oddsGrade(this.unseenCount, this.rivalHidden, BITS[hidden]);
      const seven = (known & 1) * 2 + (hidden & 1);
      const ace = (known >> 7) * 2 + (hidden >> 7);
      const bridges = BITS[plain & ranksIn(hand & ~(0xff << shift))];
      this.put(BITS[plain] * 4 + (mine & 1) * 2 + (mine >> 7), 24);
      this.put(min(BITS[known & PLAIN_RANKS], 3) * 9 + seven * 3 + ace, 36);
      this.put(min(BITS[mine], 3) * ODDS_GRADES + grade, 32);
      this.put(BITS[hidden & PLAIN_RANKS] * 3 + inferences.denial(rival, shift >> 3), 18);
      this.put(min(bridges, 3) * 4 + min(BITS[plain & rivalRanks], 3), 16);
    }
  }

  /** Orders the suits. The two low bits are the suit. */
  private strength(suit: number): number {
    const mine = (this.afterstate.hand >> (suit << 3)) & SUIT_RANKS;
    const known = (this.afterstate.rivalKnown >> (suit << 3)) & SUIT_RANKS;
    return (BITS[mine] << 7) | ((mine & 1) << 6) | ((mine >> 7) << 5) | (BITS[known] << 2) | suit;
  }

  private special(cards: CardSet, denial: number): void {
    const { hand, rivalKnown, unseen, stock, incoming } = this.afterstate;
    const mine = countCards(hand & cards);
    const inStock = countCards(stock & cards);
    const share = inStock === 0 ? 0 : 1 + min(4, ((10 * inStock) / countCards(stock)) | 0);
    this.put((PAIRS[mine] + countCards(rivalKnown & cards)) * 3 + min(countCards(unseen & cards), 2), 45);
    this.put((min(mine, 2) * ODDS_GRADES + this.rivalOdds(cards)) * 2 + min(denial, 1), 48);
    this.put(share * 3 + min(incoming, 2), 18);
  }

  private race(size: number, inferences: Inferences): void {
    const { hand, rival, rivalSize, incoming } = this.afterstate;
    const draws = inferences.recentDraws(rival);
    this.put(min(size, 23), 24);
    this.put(min(rivalSize, 23) * 2 + (this.rivalHidden === 0 ? 1 : 0), 48);
    this.put(min(size, 7) * 8 + min(rivalSize, 7), 64);
    this.put(min(countCards(hand & PLAIN), 12) * 4 + min(rivalSize >> 1, 3), 52);
    this.put(min(incoming, 4) * 5 + min(this.rivalHidden, 4), 25);
    this.put(min(BITS[draws], 6) * 6 + min(rivalSize >> 1, 5), 42);
    this.put(min(inferences.bluffs(rival), 2) * 8 + (draws & 7), 24);
  }

  private threats(size: number): void {
    const { hand, top, owed, stopped, answers, followers, rivalKnown, rivalSize, unseen, incoming } =
      this.afterstate;
    const pending = stopped ? 1 : owed === 0 ? 0 : min(1 + ((owed + 1) >> 1), 4);
    const rivalLevel = min(max(rivalSize - 1, 0), 3);
    const next = hand & followers;
    const rank = rankSet(rankOf(top));
    this.put((pending * ODDS_GRADES + this.rivalOdds(answers)) * 4 + rivalLevel, 160);
    this.put((pending * 3 + min(countCards(hand & answers), 2)) * 4 + min(size, 3), 60);
    this.put(this.rivalOdds(answers & SEVENS) * 4 + (this.rivalOdds(answers & ACES) >> 1), 32);
    this.put(this.rivalOdds(followers & PLAIN) * 4 + CARD_CLASS[rankOf(top)], 32);
    this.put(min(countCards(next & PLAIN), 3) * 4 + min(countCards(next & ~PLAIN), 3), 16);
    this.putIf((rank & PLAIN) !== 0, countCards(hand & rank) * ODDS_GRADES + this.rivalOdds(rank), 32);
    // Only the ranks that the mover holds can be answered.
    const stoppers = ((hand & SEVENS) !== 0 ? SEVENS : 0) | ((hand & ACES) !== 0 ? ACES : 0);
    const risk = stoppers === 0 ? 3 : ((this.rivalOdds(stoppers) + 4) / 5) | 0;
    this.put(runShape(hand, incoming, followers) * 4 + risk, 4 * RUN_SHAPES);
    this.putIf(rivalKnown !== 0, runShape(rivalKnown, this.rivalHidden, answers), RUN_SHAPES);
    // Plain cards that nobody else can match in rank keep the suit where the mover wants it.
    const safe = countCards(hand & PLAIN & ~Math.imul(ranksIn(rivalKnown | unseen), 0x01010101));
    this.put(min(BITS[ranksIn(hand & PLAIN)], 5) * 4 + min(safe, 3), 24);
  }

  private talon(view: View): void {
    const { afterstate } = this;
    const { talonSize, followers, hand } = afterstate;
    const spare = countCards(afterstate.pile) - 1;
    this.put(min(talonSize, 23), 24);
    this.put(min(spare, 9) * 4 + min(talonSize, 3), 40);
    let index = 0;
    for (; index < 4 && afterstate.hasKnownDraws; index++) {
      const card = afterstate.upcoming(view, index);
      const isHeldSuit = ((hand >> (suitOf(card) << 3)) & SUIT_RANKS) !== 0;
      this.putIf(
        card !== NO_CARD,
        CARD_CLASS[rankOf(card)] * 4 + ((followers >> card) & 1) * 2 + (isHeldSuit ? 1 : 0),
        16,
      );
    }
    this.group += 16 * (4 - index);
  }

  private variants(size: number): void {
    const { rules, seatsLeft, turnsLeft } = this.afterstate;
    // Most games have none of these, and pass their groups by.
    if (turnsLeft >= 64 * seatsLeft && seatsLeft === 2 && !this.hasVariants) this.group += VARIANT_FEATURES;
    else this.eachVariant(rules, size);
  }

  private eachVariant(rules: Rules, size: number): void {
    const { hand, suit, seatsLeft, secondSize, lastSize, smallestSize, turnsLeft, rivalSize } =
      this.afterstate;
    const isCrowd = seatsLeft > 2;
    const rounds = (turnsLeft / seatsLeft) | 0;
    const horizon = rounds < 6 ? rounds : 35 - Math.clz32(rounds);
    this.putIf(rounds < 64, horizon * 6 + min(size, 5), 60);
    this.putIf(isCrowd, (seatsLeft - 3) * 6 + min(size, 5), 24);
    this.putIf(isCrowd, min(secondSize, 4) * 5 + min(lastSize, 4), 25);
    this.putIf(isCrowd, min(smallestSize, 7) * 3 + min(rivalSize >> 1, 2), 24);
    this.putIf(
      rules.redSevenReturns,
      (this.placeOf(RED_SEVEN) * 2 + (suit === Suit.Hearts ? 1 : 0)) * 3 + min(size, 2),
      30,
    );
    this.putIf(rules.redSevenReturns, min(BITS[hand & SUIT_RANKS], 2) * 3 + min(rivalSize, 2), 9);
    const king = this.placeOf(GREEN_KING) * 2 + (suit === Suit.Leaves ? 1 : 0);
    this.putIf(rules.greenKing !== 'off', king * 2 + (rules.greenKing === 'stack' ? 1 : 0), 20);
    this.putIf(rules.eightReverses, countCards(hand & rankSet(Rank.Eight)), 5);
    this.putIf(rules.noSevenLast && (hand & ~SEVENS) === 0, min(this.afterstate.incoming, 1), 2);
  }

  private placeOf(card: number): number {
    const { hand, rivalKnown, unseen, top } = this.afterstate;
    return card === top
      ? 4
      : ((hand >> card) & 1) + ((rivalKnown >> card) & 1) * 2 + ((unseen >> card) & 1) * 3;
  }
}
