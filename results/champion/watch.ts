// Watches the champion play, and counts what it does in situations that a person can recognise.
import {
  countCards,
  createRng,
  Game,
  isPlay,
  type Move,
  playedCard,
  Rank,
  rankOf,
  rankSet,
  type Strategy,
  type View,
} from 'prsi-sim';
import champion from '../../strategies/champion/index.js';

const SPECIAL = rankSet(Rank.Seven) | rankSet(Rank.Ace) | rankSet(Rank.Over);

const isFree = (view: View): boolean => view.owed === 0 && !view.stopped;
const held = (view: View): number => countCards(view.hand);
const rivalHolds = (view: View): number => view.cardsHeld(1 - view.seat);
const canPlay = (view: View, rank: Rank): boolean => (view.playable & rankSet(rank)) !== 0;
const playing =
  (rank: Rank) =>
  (move: Move): boolean =>
    isPlay(move) && rankOf(playedCard(move)) === rank;

type Situation = [name: string, applies: (view: View) => boolean];
type Question = {
  action: string;
  did: (move: Move) => boolean;
  can: (view: View) => boolean;
  situations: Situation[];
};

const BY_RIVAL: Situation[] = [
  ['the opponent holds 1 card', (view) => rivalHolds(view) === 1],
  ['the opponent holds 2 cards', (view) => rivalHolds(view) === 2],
  ['the opponent holds 3 or more', (view) => rivalHolds(view) > 2],
];

const spending = (action: string, rank: Rank): Question => ({
  action,
  did: playing(rank),
  can: (view) => isFree(view) && canPlay(view, rank),
  situations: [
    ...BY_RIVAL,
    ['it holds at most one ordinary card', (view) => countCards(view.hand & ~SPECIAL) <= 1],
  ],
});

const QUESTIONS: Question[] = [
  {
    action: 'Draws although it could play',
    did: (move) => !isPlay(move),
    can: isFree,
    situations: [
      ['always', () => true],
      ['only a seven, an ace or an over would go', (view) => (view.playable & ~SPECIAL) === 0],
      ['an ordinary card would go', (view) => (view.playable & ~SPECIAL) !== 0],
      ...BY_RIVAL,
      ['it holds 2 or 3 cards', (view) => held(view) <= 3],
      ['it holds 8 or more', (view) => held(view) >= 8],
    ],
  },
  spending('Plays a seven that would go', Rank.Seven),
  spending('Plays an ace that would go', Rank.Ace),
  spending('Plays an over', Rank.Over),
  { action: 'Answers a seven with a seven', did: isPlay, can: (view) => view.owed > 0, situations: BY_RIVAL },
  { action: 'Answers an ace with an ace', did: isPlay, can: (view) => view.stopped, situations: BY_RIVAL },
];

export interface Observation {
  action: string;
  situation: string;
  /** Turns in that situation with a real choice, those with a winning last card left out. */
  turns: number;
  times: number;
}

export function watch(opponent: Strategy, games: number, seed: string): Observation[] {
  const game = new Game();
  const { rules, view } = game;
  const rng = createRng(seed);
  const own = champion.create({ rules, rng, options: { search: 0, weights: '', anyRules: false } });
  const other = opponent.create({ rules, rng, options: {} });
  const counts = QUESTIONS.flatMap((question) =>
    question.situations.map(([situation, applies]) => ({
      ...question,
      situation,
      applies,
      turns: 0,
      times: 0,
    })),
  );
  for (let number = 0; number < games; number++) {
    own.newGame?.();
    for (game.deal(seed, number); !game.over; ) {
      const isOwn = game.seat === number % 2;
      const move = (isOwn ? own : other).choose(view);
      if (isOwn && view.playable !== 0 && view.canPass && held(view) > 1) {
        for (const count of counts.filter(({ can, applies }) => can(view) && applies(view))) {
          count.turns++;
          if (count.did(move)) count.times++;
        }
      }
      game.play(move);
    }
  }
  return counts.map(({ action, situation, turns, times }) => ({ action, situation, turns, times }));
}
