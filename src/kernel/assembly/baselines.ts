// The four baselines of strategies/, one game at a time. Each is asked only when it has a card to play.
import { ACE_FIRST, GREEDY, RANDOM } from '../layout';
import {
  ACES,
  isOver,
  longestSuit,
  namedSuit,
  nthCard,
  OVERS,
  overNaming,
  rankMates,
  SEVENS,
  suitMates,
  withoutFirst,
} from './cards';
import { mayPass } from './game';
import { game } from './state';
import { Stream } from './stream';

/** Larger for a better card, and among equals for an earlier one. The low bits are 31 − card. */
function greedyMerit(counted: i32, card: i32): i32 {
  return ((2 * popcnt(counted & suitMates(card)) - popcnt(counted & rankMates(card))) << 5) | (31 - card);
}

export function greedyPlay(hand: i32, playable: i32): i32 {
  const counted = hand & ~OVERS;
  const plain = playable & ~OVERS;
  if (plain === 0) return overNaming(ctz(playable), longestSuit(counted));
  if (withoutFirst(plain) === 0) return ctz(plain);
  // Most other choices are between two cards, which takes no loop.
  const last = 31 - clz(plain);
  let best = max(greedyMerit(counted, ctz(plain)), greedyMerit(counted, last));
  for (let rest = withoutFirst(plain) & ~(1 << last); rest !== 0; rest = withoutFirst(rest)) {
    best = max(best, greedyMerit(counted, ctz(rest)));
  }
  return 31 - (best & 31);
}

function aceFirstPlay(hand: i32, playable: i32): i32 {
  const plain = playable & ~OVERS;
  if (plain === 0) return overNaming(ctz(playable), longestSuit(hand & ~(playable & -playable)));
  const inFirstSuit = plain & suitMates(ctz(plain));
  const beforeSeven = select(inFirstSuit & ~SEVENS, inFirstSuit, (inFirstSuit & ~SEVENS) !== 0);
  return ctz(select(plain & ACES, beforeSeven, (plain & ACES) !== 0));
}

function randomMove(cards: i32, countsPass: bool, stream: Stream): i32 {
  const count = popcnt(cards);
  const pick = stream.below(count + i32(countsPass));
  if (pick === count) return game.pass;
  const card = nthCard(cards, pick);
  return isOver(card) ? overNaming(card, stream.below(4)) : card;
}

/** `passes` is the option of `random`. */
export function baselineMove(kind: i32, passes: bool, stream: Stream): i32 {
  const playable = game.playable;
  if (kind === GREEDY) return greedyPlay(game.hand, playable);
  if (kind === ACE_FIRST) return aceFirstPlay(game.hand, playable);
  if (kind === RANDOM) return randomMove(playable, passes && mayPass(), stream);
  const top = game.lastPlay;
  const candidates = isOver(top) ? playable : playable & (~OVERS | (0xff << (8 * namedSuit(top))));
  if (candidates === 0 && mayPass()) return game.pass;
  return randomMove(candidates === 0 ? playable : candidates, false, stream);
}
