import {
  type CardSet,
  countCards,
  defineStrategy,
  type Move,
  type Player,
  Rank,
  rankSet,
  type View,
} from 'prsi-sim/core';
import { greedyPlay } from './lib/greedy.js';

/** How many cards a hoarder adds to those that it was dealt. */
const HOARD = 5;

const attacksIn = (view: View): CardSet => view.cardsWith('draw') | view.cardsWith('skip');
const faces = (view: View): boolean => view.owed > 0 || view.stopped;

/** Greedy's move among the `wanted` cards, or else among all. */
function preferring(view: View, wanted: CardSet = view.playable): Move {
  const { hand, playable } = view;
  return playable === 0 ? view.pass : greedyPlay(hand, playable & wanted || playable);
}

const passing = (view: View, wants: boolean): Move => (wants && view.canPass ? view.pass : preferring(view));

function hoarder(): Player {
  let isFull = false;
  return {
    newGame(): void {
      isFull = false;
    },
    choose(view: View): Move {
      const isExhausted = view.talonSize + view.pileSize <= 1;
      isFull ||= isExhausted || countCards(view.hand) >= view.rules.handSize + HOARD;
      return passing(view, !isFull);
    },
  };
}

const PLAYERS = {
  stall: (): Player => ({ choose: (view) => passing(view, true) }),
  hoard: hoarder,
  saveAttacks: (): Player => ({ choose: (view) => preferring(view, ~attacksIn(view)) }),
  attacksFirst: (): Player => ({ choose: (view) => preferring(view, attacksIn(view)) }),
  oversFirst: (): Player => ({ choose: (view) => preferring(view, rankSet(Rank.Over)) }),
  neverAnswer: (): Player => ({ choose: (view) => passing(view, faces(view)) }),
};

export default defineStrategy({
  name: 'trick',
  description: 'Plays like greedy but for one cheap trick. prsi-sim health tries each.',
  options: {
    habit: {
      default: 'stall',
      choices: Object.keys(PLAYERS) as (keyof typeof PLAYERS)[],
      description: 'The trick.',
    },
  },
  create: ({ options }) => PLAYERS[options.habit](),
});
