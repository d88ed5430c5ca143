import {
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
} from 'prsi-sim';

const SEVENS = rankSet(Rank.Seven);
const OVERS = rankSet(Rank.Over);
const ACES = rankSet(Rank.Ace);

const player: Player = {
  choose(view) {
    const playable = view.playable;
    if (playable === 0) return view.pass;
    if ((playable & ACES) !== 0) return firstCard(playable & ACES);
    const plain = playable & ~OVERS;
    if (plain === 0) {
      const over = firstCard(playable);
      return play(over, longestSuit(view.hand & ~cardSet(over)));
    }
    const inFirstSuit = plain & suitSet(suitOf(firstCard(plain)));
    return firstCard(inFirstSuit & ~SEVENS || inFirstSuit);
  },
};

export default defineStrategy({
  name: 'ace-first',
  description:
    "The Pascal game's computer: aces first, then suit by suit with the seven last, overs last of all.",
  create: () => player,
});
