// The position as the mover will know it straight after a move, before seeing any card that it draws blind.
import * as at from '../../../engine/observation-layout';
import { DRAW, NO_CARD, namedSuit, raisedDebt, withoutFirst } from '../../../kernel/assembly/cards';
import { AFTERSTATE } from '../layout';
import { seen, topIndex } from './observation';

// Who moves next.
export const RIVAL_MOVES = 0;
export const MOVES_AGAIN = 1;
export const RUN_GOES_ON = 2;
/** Under `playAfterDraw`. */
export const MAY_PLAY_DRAWN = 3;

@unmanaged
class Afterstate {
  hand: i32;
  /** How many cards it draws blind, which `hand` lacks. */
  incoming: i32;
  /** The cards that a blind draw may give: this one, or else the next. */
  stock: i32;
  talonSize: i32;
  pile: i32;
  top: i32;
  suit: i32;
  owed: i32;
  isStopped: i32;
  /** The cards that the next player may play, and those that go once nothing is pending. */
  answers: i32;
  followers: i32;
  next: i32;
  /** The cards laid in a run that goes on. */
  run: i32;
  /** The other player who moves first, and the step from there to the second. */
  rival: i32;
  step: i32;
  /** How many of the upcoming cards this move takes, and how many the pile and talon have to give. */
  taken: i32;
  drawable: i32;
}

export const after = changetype<Afterstate>(AFTERSTATE);

/** The card that will be drawn after `index` others, if its place is known. */
export function upcoming(index: i32): i32 {
  const place = after.taken + index;
  return place < min(after.drawable, at.MAX_UPCOMING) ? seen(at.UPCOMING + place) : NO_CARD;
}

/** Takes `count` cards, from `place` on among the upcoming ones. `pool` has all the cards that they may be. */
function take(place: i32, count: i32, pool: i32): void {
  let left = count;
  let rest = pool;
  for (let index = place; index < place + count; index++) {
    const card = upcoming(index);
    if (card === NO_CARD) break;
    after.hand |= 1 << card;
    rest &= ~(1 << card);
    left--;
  }
  if (left === 0) return;
  // To draw all that it could be is not blind.
  if (left === popcnt(rest)) after.hand |= rest;
  else after.incoming += left;
}

function draw(wanted: i32): void {
  const covered = after.pile & ~(1 << after.top);
  const fromTalon = min(wanted, after.talonSize);
  const fromPile = min(wanted - fromTalon, popcnt(covered));
  // A flipped talon is not among the unseen cards, and only its start is observed.
  take(0, fromTalon, upcoming(0) === NO_CARD ? seen(at.UNSEEN) : 0);
  take(fromTalon, fromPile, covered);
  after.talonSize -= fromTalon;
  if (fromPile > 0) {
    after.stock = covered;
    after.talonSize = popcnt(covered) - fromPile;
    after.pile = 1 << after.top;
  }
  after.taken = fromTalon + fromPile;
}

/** The usual number of blind draws from `pool` until one of the followers comes. */
export function drawsUntilFollower(pool: i32): i32 {
  const fitting = popcnt(pool & after.followers) + 1;
  return min((popcnt(pool) + 1 + (fitting >> 1)) / fitting, popcnt(pool));
}

/** How many cards a draw takes under `drawUntilPlayable`. It is exact as far as they are known. */
function lengthOfDraw(): i32 {
  let count = 0;
  if (after.talonSize > 0 && upcoming(0) === NO_CARD) {
    const unseen = seen(at.UNSEEN);
    if ((unseen & after.followers) !== 0) return min(drawsUntilFollower(unseen), after.talonSize);
    count = after.talonSize;
  }
  for (; upcoming(count) !== NO_CARD; count++)
    if ((after.followers & (1 << upcoming(count))) !== 0) return count + 1;
  return count + drawsUntilFollower(after.pile & ~(1 << after.top));
}

function layCard(move: i32): void {
  const card = move & 31;
  const played = 1 << card;
  const hand = after.hand ^ played;
  const run = seen(at.RUN) + 1;
  after.hand = hand;
  after.pile |= played;
  after.drawable++;
  after.top = card;
  after.suit = namedSuit(move);
  const owed = seen(at.OWED) + seen(at.RUN_DEBT);
  const debt = raisedDebt(owed, seen(at.DEBTS + card), (seen(at.DOUBLERS) & played) !== 0);
  after.owed = select(debt, 0, (seen(at.CANCELLERS) & played) === 0);
  after.isStopped = (seen(at.SKIPPERS) >> card) & 1;
  if ((seen(at.REVERSERS) & played) !== 0) {
    after.rival = seen(at.OTHER_COUNT) - 1;
    after.step = -1;
  }
  const barred = withoutFirst(hand) === 0 ? seen(at.NOT_LAST) : 0;
  if (hand !== 0 && ((seen(at.REPEATERS) & played) !== 0 || (run === 4 && seen(at.SEVERAL) === 2))) {
    after.next = MOVES_AGAIN;
    after.owed = after.isStopped = 0;
  } else if ((hand & seen(at.JOINERS + card) & ~barred) !== 0) {
    after.next = RUN_GOES_ON;
    after.run = run;
  }
}

export function setAfterstate(move: i32): void {
  after.hand = seen(at.HAND);
  after.pile = seen(at.PILE);
  after.top = seen(at.TOP);
  after.suit = seen(at.SUIT);
  after.talonSize = seen(at.TALON_SIZE);
  after.drawable = after.talonSize + popcnt(after.pile) - 1;
  after.incoming = after.taken = after.owed = after.isStopped = after.run = after.rival = 0;
  after.next = RIVAL_MOVES;
  after.step = 1;
  if (move < DRAW) layCard(move);
  else if (seen(at.RUN) > 0) {
    after.owed = seen(at.RUN_DEBT);
    after.isStopped = (seen(at.SKIPPERS) >> after.top) & 1;
  }
  after.followers = seen(at.FOLLOWERS + topIndex(after.top, after.suit));
  after.answers = (after.owed | after.isStopped) !== 0 ? seen(at.RESPONSES + after.top) : after.followers;
  after.stock = after.talonSize > 0 ? seen(at.UNSEEN) : after.pile & ~(1 << after.top);
  if (move !== DRAW) return;
  const owed = seen(at.OWED);
  draw(owed === 0 && seen(at.DRAW_UNTIL_PLAYABLE) ? lengthOfDraw() : max(owed, 1));
  const drawn = after.incoming > 0 ? after.stock : after.hand & ~seen(at.HAND);
  if (seen(at.PLAY_AFTER_DRAW) && owed === 0 && (drawn & after.followers) !== 0) after.next = MAY_PLAY_DRAWN;
  if (seen(at.PLAY_AFTER_DEBT) && owed > 0) after.next = MOVES_AGAIN;
  if (after.incoming === 0 && after.talonSize === 0) after.stock = after.pile & ~(1 << after.top);
}
