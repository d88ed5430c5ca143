import {
  type CardSet,
  cardSet,
  defineStrategy,
  firstCard,
  longestSuit,
  type Player,
  play,
  Rank,
  rankSet,
  suitOf,
  suitSet,
} from 'prsi-sim/core';

const SEVENS = rankSet(Rank.Seven);
const OVERS = rankSet(Rank.Over);
const ACES = rankSet(Rank.Ace);

/** `wanted` unless it is empty. It takes no branch, which a processor could only guess at. */
const orElse = (wanted: CardSet, fallback: CardSet): CardSet =>
  wanted | (fallback & ((Math.clz32(wanted) << 26) >> 31));

const player: Player = {
  choose(view) {
    const playable = view.playable;
    if (playable === 0) return view.pass;
    const plain = playable & ~OVERS;
    if (plain === 0) {
      const over = firstCard(playable);
      return play(over, longestSuit(view.hand & ~cardSet(over)));
    }
    const inFirstSuit = plain & suitSet(suitOf(firstCard(plain)));
    return firstCard(orElse(plain & ACES, orElse(inFirstSuit & ~SEVENS, inFirstSuit)));
  },
};

export default defineStrategy({
  name: 'ace-first',
  description:
    "The Pascal game's computer: aces first, then suit by suit with the seven last, overs last of all.",
  create: () => player,
});
