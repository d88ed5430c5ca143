// What may soon follow a move, in deals that fit what its player can see.
import { type CardSet, countCards, longestSuit, nthCard, OVERS } from '../engine/cards.js';
import { Game } from '../engine/game.js';
import { type Move, play } from '../engine/moves.js';
import { type Rng, Stream } from '../engine/rng.js';
import type { View } from '../engine/view.js';

const DEALS = 400;
/** The turns that the player looks ahead. */
export const HORIZON = 3;

/**
 * `rival-out`: another player wins. `own-out`: this one does. `penalty`: it owes cards, and has no answer.
 * `own-stuck`: it has no card to play on its next turn. `rival-stuck`: the next player has none.
 * `strong-draw`: the move itself brings an over, or a card that makes a player draw or stand.
 */
export const HAPPENINGS = [
  'rival-out',
  'own-out',
  'penalty',
  'own-stuck',
  'rival-stuck',
  'strong-draw',
] as const;
export type Happening = (typeof HAPPENINGS)[number];

/** At n − 1, the share of the deals in which it happens within n turns. */
export type Outlook = Record<Happening, number[]>;

export const attacksIn = (view: View): CardSet => view.cardsWith('draw') | view.cardsWith('skip');

/** Any card that goes, and an over only if there is no other. */
function simpleMove({ hand, playable, pass }: Game, luck: Rng): Move {
  const plain = playable & ~OVERS;
  if (plain !== 0) return nthCard(plain, luck.below(countCards(plain)));
  return playable === 0 ? pass : play(nthCard(playable, 0), longestSuit(hand & ~OVERS));
}

/** Plays on until the player has had `HORIZON` more turns. `note` gets each happening, with the turn that it is within. */
function playOn(world: Game, move: Move, luck: Rng, note: (what: Happening, turn: number) => void): void {
  const { seat, winner, hand } = world;
  let [turns, mover, isFirstRival, isPenalised] = [0, seat, true, false];
  world.playUnchecked(move);
  if ((world.handOf(seat) & ~hand & (OVERS | attacksIn(world.view))) !== 0) note('strong-draw', 1);
  while (!world.over && world.winner === winner) {
    const isStuck = world.playable === 0;
    if (world.seat === seat && mover !== seat) {
      if (++turns === 1 && isStuck) note('own-stuck', 1);
      if (isStuck && world.owed > 0 && !isPenalised) note('penalty', turns);
      isPenalised ||= isStuck && world.owed > 0;
    } else if (world.seat !== seat) {
      if (isFirstRival && isStuck) note('rival-stuck', 1);
      isFirstRival = false;
    }
    if (turns > HORIZON) return;
    mover = world.seat;
    world.playUnchecked(simpleMove(world, luck));
  }
  if (world.winner === winner) return;
  if (world.winner === seat) note('own-out', Math.max(1, turns));
  else note('rival-out', turns + 1);
}

/** Every move meets the same deals, which depend on the view alone. */
export function outlookAfter(view: View, move: Move): Outlook {
  const world = new Game(view.rules);
  const [dealer, luck] = [Stream.from('deals'), new Stream()];
  const counts = HAPPENINGS.map(() => Array<number>(HORIZON).fill(0));
  const note = (what: Happening, turn: number): void => {
    for (let within = turn; within <= HORIZON; within++) counts[HAPPENINGS.indexOf(what)][within - 1]++;
  };
  for (let deal = 0; deal < DEALS; deal++) {
    view.sample(world, dealer);
    luck.startFrom(dealer);
    playOn(world, move, luck, note);
  }
  const shares = HAPPENINGS.map((what, at) => [what, counts[at].map((count) => count / DEALS)]);
  return Object.fromEntries(shares);
}
