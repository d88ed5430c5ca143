// Turns an afterstate into the network's inputs. Each group of features has at most one on. Cards go by what they
// do, and suits by role: the suit to follow, then the others from the mover's strongest to its weakest.
// Any change here makes trained weights meaningless.
import * as at from '../../../engine/observation-layout';
import { NO_CARD, OVERS, rankMates } from '../../../kernel/assembly/cards';
import { RATED_COUNT, RATED_FEATURES } from '../layout';
import { after, MAY_PLAY_DRAWN, MOVES_AGAIN, RIVAL_MOVES, upcoming } from './afterstate';
import { putFurtherRules } from './further-features';
import { end, goToGroup, group, put, putIf } from './inputs';
import {
  byteOf,
  cardsOf,
  drawers,
  EVERY_SUIT,
  hasRareKinds,
  matching,
  plain,
  ranksIn,
  readKinds,
  some,
  stoppers,
  suitsIn,
  tempo,
  USUAL_DEBT,
  upTo,
} from './kinds';
import { seen, seenOf } from './observation';
import { ODDS_GRADES } from './odds';
import {
  denial,
  forgetRival,
  hidden,
  known,
  meetRival,
  parts,
  rivalMay,
  rivalOdds,
  rivalSize,
  unseen,
} from './rival';
import { orderSuits, putSuits, roleOf } from './suit-features';

/** 0 for a plain card, then a drawer, a stopper, an over, and any other. */
function kindOf(card: i32): i32 {
  const set = 1 << card;
  return select(
    0,
    4 - 3 * some(set & drawers) - 2 * some(set & stoppers) - some(set & OVERS & ~tempo),
    (set & plain) !== 0,
  );
}

/** Ranks are alike, so they share one group. */
function putRanks(): void {
  const hand = after.hand;
  const inSuit = 0xff << (after.suit << 3);
  const first = group + select(200, 0, seen(at.SEVERAL) !== 0);
  for (let ranks = ranksIn(hand & plain); ranks !== 0; ranks &= ranks - 1) {
    const rank = rankMates(ctz(ranks));
    const others = popcnt(known & rank) * 4 + popcnt(unseen & rank);
    const entry = select(2, some(known & rank & inSuit), (hand & rank & inSuit) !== 0);
    goToGroup(first);
    put(((popcnt(hand & rank) - 1) * 16 + others) * 3 + entry, 0);
  }
  goToGroup(first + select(200, 400, seen(at.SEVERAL) !== 0));
}

function putKind(kind: i32, cards: i32): void {
  const mine = after.hand & cards;
  const stock = after.stock;
  const inStock = popcnt(stock & cards);
  const share = select(1 + min(4, (8 * inStock) / max(1, popcnt(stock))), 0, inStock > 0);
  put(upTo(4, mine) * 20 + byteOf(parts.countInKind, kind), 100);
  putIf((unseen & cards) !== 0, upTo(2, mine) * ODDS_GRADES * 4 + byteOf(parts.chanceInKind, kind), 96);
  put((share * 3 + min(after.incoming, 2)) * 3 + upTo(2, after.pile & cards), 54);
}

const RARE_KINDS = 8;
const RARE_KIND_VALUES = 48;
const DEBT_VALUES = 9;

function putRareKind(cards: i32): void {
  const hand = after.hand;
  putIf(
    cards !== 0,
    (upTo(3, hand & cards) * 3 + rivalMay(cards)) * 4 + upTo(3, hand & ~cards),
    RARE_KIND_VALUES,
  );
}

function putRareKinds(): void {
  const mine = largestDebt(after.hand & drawers);
  const theirs = largestDebt((known | unseen) & drawers);
  putRareKind(seen(at.REPEATERS));
  putRareKind(seen(at.JOKERS));
  putRareKind(seen(at.CANCELLERS));
  putRareKind(seen(at.OPENERS));
  putRareKind(seen(at.NOT_LAST));
  putRareKind(select(seen(at.REVERSERS), 0, seen(at.OTHER_COUNT) > 1));
  putRareKind(drawers & ~seen(at.COUNTERS));
  putRareKind(seen(at.SKIPPERS) & ~seen(at.COUNTERS));
  putIf(mine !== 0 && mine !== USUAL_DEBT, mine, DEBT_VALUES);
  putIf(theirs !== 0 && theirs !== USUAL_DEBT, theirs, DEBT_VALUES);
}

function putKinds(): void {
  putKind(0, drawers);
  putKind(1, stoppers);
  putKind(2, OVERS);
  if (hasRareKinds) putRareKinds();
  else goToGroup(group + RARE_KINDS * RARE_KIND_VALUES + 2 * DEBT_VALUES);
}

function largestDebt(cards: i32): i32 {
  let debt = 0;
  for (let rest = cards; rest !== 0; rest &= rest - 1) debt = max(debt, seen(at.DEBTS + ctz(rest)));
  return debt;
}

const CHAIN_SHAPES = 60;

/** How near a hand is to going out in one turn: by a chain of tempo cards that starts on `allowed`, then one more. */
function chainShape(hand: i32, blind: i32, allowed: i32): i32 {
  const links = hand & tempo;
  const others = hand & ~tempo;
  const first = select(links & allowed, links & -links, (links & allowed) !== 0);
  const reached = links & matching(links & matching(links & matching(first)));
  const ends = others & select(matching(reached) | OVERS | seen(at.JOKERS), allowed, links !== 0);
  const turns = min(blind + popcnt(seen(at.SEVERAL) ? ranksIn(others) : others), 4);
  const start = select(0, 1 + some(links & allowed), links === 0);
  return ((turns * 3 + start) * 2 + i32(reached === links)) * 2 + some(ends);
}

function putRace(size: i32): void {
  const hand = after.hand;
  const slow = popcnt(hand & ~tempo) + after.incoming;
  const stake = upTo(3, hand & drawers) * 4 + upTo(3, hand & stoppers);
  put(min(size, 23) * 2 + i32(hidden === 0), 48);
  put(min(rivalSize, 19) * 4 + min(hidden, 3), 80);
  put(min(size, 7) * 8 + min(rivalSize, 7), 64);
  put(min(slow, 11) * 12 + min(parts.slowCards, 11), 144);
  put((stake * 3 + upTo(2, known & drawers)) * 3 + upTo(2, known & stoppers), 144);
  put((upTo(2, hand & OVERS) * 5 + popcnt(suitsIn(hand & ~OVERS))) * 7 + upTo(6, ranksIn(hand & plain)), 105);
  put(
    chainShape(hand, after.incoming, after.followers) * 5 +
      select(rivalOdds(answerers()) >> 1, 4, (hand & tempo) !== 0),
    5 * CHAIN_SHAPES,
  );
  putIf(
    known !== 0,
    chainShape(known, hidden, after.answers) * 2 + some(hand & tempo & (ranksIn(known & tempo) * EVERY_SUIT)),
    2 * CHAIN_SHAPES,
  );
  putIf(
    known !== 0,
    (upTo(2, known & OVERS) * 5 + popcnt(suitsIn(known & ~OVERS))) * 6 +
      min(popcnt(ranksIn(known & plain)), 5),
    90,
  );
}

/** The cards that could answer a tempo card of the mover's. */
function answerers(): i32 {
  const mine = after.hand & tempo;
  return (
    ((ranksIn(mine & seen(at.COUNTERS)) * EVERY_SUIT) & tempo) |
    select(seen(at.CANCELLERS), 0, (mine & drawers) !== 0)
  );
}

function putHabits(): void {
  put(parts.habits, 42);
  put(parts.bluffs, 32);
  put(parts.attacks, 40);
}

function putThreats(size: i32): void {
  const hand = after.hand;
  const answers = after.answers;
  const followers = after.followers;
  const owed = after.owed;
  const pending = select(1, select(min(1 + ((owed + 1) >> 1), 4), 0, owed > 0), after.isStopped !== 0);
  const rank = rankMates(after.top);
  const next = hand & followers;
  put((pending * ODDS_GRADES + rivalOdds(answers)) * 5 + min(rivalSize, 4), 200);
  put((pending * 3 + upTo(2, hand & answers)) * 4 + min(size, 3), 60);
  putIf(
    owed > 0,
    min(owed, 11) * 3 + i32(owed > after.talonSize) + i32(owed > after.drawable - after.taken),
    36,
  );
  put(
    (rivalOdds(answers & drawers) * 4 + (rivalOdds(answers & stoppers) >> 1)) * 2 +
      (rivalOdds(answers & OVERS) >> 2),
    64,
  );
  put((rivalOdds(followers & plain) * 5 + kindOf(after.top)) * 2 + i32(denial(followers & ~OVERS) > 1), 80);
  put((upTo(3, next & plain) * 3 + upTo(2, next & drawers)) * 3 + upTo(2, next & stoppers), 36);
  putIf((rank & plain) !== 0, popcnt(hand & rank) * ODDS_GRADES + rivalOdds(rank), 32);
  // Where the rival can lead the game with a plain card, and whether the mover can follow there.
  const leads = (known | unseen) & answers & plain;
  const stranding = leads & ~matching(hand & ~OVERS);
  const harmless = leads & ~matching(hand & tempo);
  put((rivalOdds(stranding) * 4 + (rivalOdds(harmless) >> 1)) * 3 + upTo(2, known & leads), 96);
  const turn = select(4, after.run, after.next === MAY_PLAY_DRAWN);
  putIf(
    after.next !== RIVAL_MOVES,
    (turn * 4 + upTo(3, hand & rank)) * 3 + upTo(2, select(next, hand & ~rank, after.next === MOVES_AGAIN)),
    60,
  );
}

const SHOWN_DRAWS = 5;

function putTalon(order: i32): void {
  const stock = after.stock;
  const fitting = (4 * popcnt(stock & after.followers)) / max(1, popcnt(stock));
  put(min(after.talonSize, 23) * 3 + min(after.incoming, 2), 72);
  put(upTo(9, after.pile) * 6 + min(after.talonSize, 5), 60);
  put((fitting * 5 + min(after.incoming, 4)) * 2 + some(stock & ~plain), 50);
  const first = group;
  for (let index = 0; index < SHOWN_DRAWS && seen(at.FLIPS); index++) {
    const card = upcoming(index);
    const rank = rankMates(card);
    putIf(
      card !== NO_CARD,
      ((kindOf(card) * 4 + roleOf(order, card)) * 2 + some(after.hand & rank)) * 2 + some(known & rank),
      80,
    );
  }
  goToGroup(first + 80 * SHOWN_DRAWS);
}

function putRules(order: i32, size: i32): void {
  const hand = after.hand;
  const returners = seen(at.RETURNERS) & (drawers | seen(at.CARRIERS));
  putIf(!seen(at.VOLUNTARY_DRAW), 0, 1);
  putIf(seen(at.PLAY_AFTER_DRAW) !== 0, 0, 1);
  putIf((seen(at.FOLLOWERS + 32) & OVERS) === 0, i32(kindOf(after.top) === 3), 2);
  putIf(seen(at.SEVERAL) !== 0, (seen(at.SEVERAL) - 1) * 9 + popcnt(ranksIn(hand)), 18);
  putIf(popcnt(drawers) !== 4, min((popcnt(drawers) + 2) >> 2, 3), 4);
  putIf(popcnt(stoppers) !== 4, min((popcnt(stoppers) + 2) >> 2, 3), 4);
  const first = group;
  if (returners !== 0) {
    const place = max(some(hand & returners), max(2 * some(known & returners), 3 * some(unseen & returners)));
    const exposed = hand & matching(returners) & ~stoppers & ~OVERS;
    put(((place * 2 + some(after.answers & returners)) * 3 + min(size, 2)) * 3 + min(rivalSize, 2), 72);
    put((place * 4 + roleOf(order, ctz(returners))) * 3 + upTo(2, exposed), 48);
  }
  goToGroup(first + 120);
  const rounds = seen(at.TURNS_LEFT) / (seen(at.OTHER_COUNT) + 1);
  putIf(rounds < 64, select(rounds, 35 - clz(rounds), rounds < 6) * 6 + min(size, 5), 60);
}

/** The players after the rival. */
function putCrowd(size: i32): void {
  const count = seen(at.OTHER_COUNT);
  const first = group;
  if (count > 1) {
    const second = after.rival + after.step;
    const last = after.rival + (count - 1) * after.step;
    let smallest = 32;
    for (let other = 0; other < count; other++)
      if (other !== after.rival) smallest = min(smallest, seenOf(other, at.SIZE));
    put((count - 2) * 6 + min(size, 5), 24);
    put(
      (min(seenOf(second, at.SIZE), 5) * 5 + min(rivalSize, 4)) * 2 + some(after.owed | after.isStopped),
      60,
    );
    put(min(smallest, 7) * 6 + min(size, 5), 48);
    put(min(seenOf(last, at.SIZE), 5) * 3 + followingOf(last), 18);
    put(min(seenOf(second, at.SIZE), 3) * 3 + followingOf(second), 12);
  }
  goToGroup(first + 162);
}

/** 2 if another player chose the suit to follow or is known to hold it, 0 if they passed on it, otherwise 1. */
function followingOf(other: i32): i32 {
  const cards = cardsOf(after.suit);
  if (seenOf(other, at.CHOSEN_SUIT) === after.suit || (seenOf(other, at.KNOWN) & cards) !== 0) return 2;
  return some(cards & ~seenOf(other, at.DECLINED + 1));
}

/**
 * The kind of game. For two players: 0 is the plain game, 1 has flips, 2 `playAfterDraw`, 3 no drawing by choice, and
 * 4 runs. For more players, 5 is without runs and 6 with them.
 */
export function stackOf(): i32 {
  if (seen(at.OTHER_COUNT) > 1) return 5 + some(seen(at.SEVERAL));
  if (seen(at.SEVERAL)) return 4;
  if (!seen(at.VOLUNTARY_DRAW)) return 3;
  return seen(at.PLAY_AFTER_DRAW) ? 2 : seen(at.FLIPS);
}

/** Reads what is the same for every move of a turn. */
export function startTurn(): void {
  readKinds();
  forgetRival();
}

/** Writes the afterstate's features into a rating. Gives the number of features that its rules have. */
export function encode(rating: i32): i32 {
  const size = popcnt(after.hand) + after.incoming;
  meetRival();
  const order = orderSuits();
  putSuits(rating + RATED_FEATURES, order);
  putRanks();
  putKinds();
  putRace(size);
  putHabits();
  putThreats(size);
  putTalon(order);
  putRules(order, size);
  putCrowd(size);
  if (seen(at.HAS_FURTHER_RULES)) putFurtherRules(size);
  store<i32>(rating, (end - rating - RATED_FEATURES) >> 1, RATED_COUNT);
  return group;
}
