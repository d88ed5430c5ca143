// What TypeScript calls. The lists that go with these numbers are in memory: see ../layout.ts.
import * as field from '../../../engine/observation-layout';
import { DRAW, OVERS, overNaming, STAND, withoutFirst } from '../../../kernel/assembly/cards';
import * as at from '../layout';
import { after, setAfterstate } from './afterstate';
import { backward } from './backward';
import { encode, stackOf, startTurn } from './features';
import { forward, isWon } from './forward';
import { seen } from './observation';

export { setAfterstate } from './afterstate';
export { tabulateOdds } from './odds';
export { adam, gather, roundWeights } from './optimiser';

function ratingAt(index: i32): i32 {
  return at.RATINGS + index * at.RATING_BYTES;
}

function rateMove(index: i32, move: i32): void {
  const rating = ratingAt(index);
  store<i32>(rating, move, at.RATED_MOVE);
  store<i32>(rating, stackOf(), at.RATED_STACK);
  setAfterstate(move);
  const wins = after.hand === 0 && move < DRAW && seen(field.RETURNERS) === 0;
  if (wins) store<i32>(rating, 0, at.RATED_COUNT);
  else encode(rating);
}

/** The cards that agree with `card` in being in the set or not. */
function alike(set: i32, card: i32): i32 {
  return set ^ (((set >> card) & 1) - 1);
}

/** Rates each move of the observation, and gives their number. Of overs that differ only in print, one stands for all. */
export function rateMoves(): i32 {
  const playable = seen(field.PLAYABLE);
  let count = 0;
  startTurn();
  for (let rest = playable & ~OVERS; rest !== 0; rest = withoutFirst(rest)) rateMove(count++, ctz(rest));
  for (let rest = playable & OVERS; rest !== 0; ) {
    const over = ctz(rest);
    for (let suit = 0; suit < 4; suit++) rateMove(count++, overNaming(over, suit));
    const twins = alike(seen(field.NOT_LAST), over) & alike(seen(field.SINGLES), over);
    rest &= ~select(1 << over, twins, seen(field.OVERS_DIFFER));
  }
  if (seen(field.CAN_PASS)) rateMove(count++, seen(field.STANDS) ? STAND : DRAW);
  forward(at.RATINGS, ratingAt(count));
  return count;
}

/** The number of features, for the test that they fit the layout. */
export function countFeatures(): i32 {
  return encode(at.RATINGS);
}

/** Keeps the rating of a move as the game's choice with that number. */
export function keepChoice(choice: i32, index: i32): void {
  const from = ratingAt(index);
  const to = at.CHOICES + choice * at.RATING_BYTES;
  for (let part = 0; part < at.RATING_BYTES; part += 16) v128.store(to + part, v128.load(from + part));
}

/** Adds to the gradient how far each head's chance for that choice should rise. */
export function teach(choice: i32, playing: f32, judging: f32, ending: f32): void {
  const rating = at.CHOICES + choice * at.RATING_BYTES;
  if (!isWon(rating)) backward(rating, f32x4(playing, judging, ending, 0));
}
