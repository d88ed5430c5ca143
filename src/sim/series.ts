import {
  ALL_CARDS,
  type CardSet,
  cardsOf,
  firstCard,
  hasCard,
  rankOf,
  withoutFirst,
} from '../engine/cards.js';
import type { Game } from '../engine/game.js';
import { NOBODY } from '../engine/game-state.js';
import { isPlay, moveIn, playedCard, seatIn } from '../engine/moves.js';
import { cardText, findCards, rankText } from '../engine/notation.js';
import { MAX_DEALT, MAX_HAND_SIZE, type Rules } from '../engine/rules.js';
import type { SeriesFormat } from '../formats/parts.js';

export const DEFAULT_SERIES_GAMES = 200;
export const MAX_SERIES_GAMES = 10_000;
export const DEFAULT_LIMIT = 100;
export const MAX_LIMIT = 1_000_000;
/** By rank, from the seven up. */
export const DEFAULT_VALUES = [7, 8, 9, 10, 2, 3, 4, 11];
export const MAX_VALUE = 1000;

type Valued = Pick<SeriesFormat, 'values' | 'cardValues'>;

/** Every rank, and then the cards with a value of their own. */
export const namedValues = ({ values = DEFAULT_VALUES, cardValues = {} }: Valued): [string, number][] => [
  ...values.map((value, rank): [string, number] => [rankText(rank), value]),
  ...Object.entries(cardValues),
];

export const valuesByCard = ({ values = DEFAULT_VALUES, cardValues = {} }: Valued): number[] =>
  cardsOf(ALL_CARDS).map((card) => cardValues[cardText(card)] ?? values[rankOf(card)]);

export const doublersOf = ({ double = [] }: Pick<SeriesFormat, 'double'>): CardSet =>
  double.reduce((set, name) => set | findCards(name), 0);

/** Where a card can bring players back, others play on top of the winner's last. A winner by forfeits has no last card. */
function wentOutOn({ hands, history, turns, winner }: Game, cards: CardSet): boolean {
  if (hands[winner] !== 0) return false;
  let turn = turns - 1;
  while (seatIn(history[turn]) !== winner || !isPlay(moveIn(history[turn]))) turn--;
  return hasCard(cards, playedCard(moveIn(history[turn])));
}

/** The running state of one series. Players are indices into the lineup. */
export class Series {
  /** The cards that each player is dealt. */
  readonly cards: number[];
  /** Under `points`, each player's so far. */
  readonly points: number[];
  round = 0;
  /** The loser of `loser-more`, or else the winner, once there is one. */
  decided = NOBODY;
  /** Whether the latest game counted twice. */
  isDoubled = false;
  private readonly bySeat: number[];
  private readonly values: number[];
  private readonly doublers: CardSet;

  constructor(
    readonly format: SeriesFormat,
    private readonly rules: Rules,
  ) {
    this.cards = Array.from({ length: rules.players }, () => rules.handSize);
    this.bySeat = [...this.cards];
    this.points = this.cards.map(() => 0);
    this.values = valuesByCard(format);
    this.doublers = doublersOf(format);
  }

  get over(): boolean {
    return this.decided !== NOBODY || this.round >= this.format.maxGames;
  }

  restart(): void {
    this.cards.fill(this.rules.handSize);
    this.points.fill(0);
    this.round = 0;
    this.decided = NOBODY;
  }

  /** Seat by seat. The array is reused. */
  handSizes(lineup: ArrayLike<number>): readonly number[] {
    for (let seat = 0; seat < lineup.length; seat++) this.bySeat[seat] = this.cards[lineup[seat]];
    return this.bySeat;
  }

  /** Takes in a game that is over. */
  score(game: Game, lineup: ArrayLike<number>): void {
    this.round++;
    this.isDoubled = this.doublers !== 0 && game.winner !== NOBODY && wentOutOn(game, this.doublers);
    if (this.format.mode === 'loser-more') this.scoreLoser(game, lineup);
    else if (game.winner === NOBODY) return;
    else if (this.format.mode === 'points') this.scorePoints(game, lineup);
    else if (--this.cards[lineup[game.winner]] === 0) this.decided = lineup[game.winner];
  }

  /** In `loser-more`, everyone but the loser wins. */
  isWonBy(player: number): boolean {
    return this.decided !== NOBODY && (player === this.decided) !== (this.format.mode === 'loser-more');
  }

  private scoreLoser(game: Game, lineup: ArrayLike<number>): void {
    const seat = game.places.indexOf(lineup.length);
    if (seat < 0) return;
    let dealt = 0;
    for (let player = 0; player < lineup.length; player++) dealt += this.cards[player];
    if (++this.cards[lineup[seat]] > MAX_HAND_SIZE || dealt + 1 > MAX_DEALT) this.decided = lineup[seat];
  }

  private scorePoints(game: Game, lineup: ArrayLike<number>): void {
    const { points, values } = this;
    const { limit = DEFAULT_LIMIT, scoring } = this.format;
    const winner = lineup[game.winner];
    for (let seat = 0; seat < lineup.length; seat++) {
      let worth = 0;
      for (let rest = game.hands[seat]; rest !== 0; rest = withoutFirst(rest))
        worth += values[firstCard(rest)];
      if (this.isDoubled) worth *= 2;
      if (scoring !== 'winner') points[lineup[seat]] += worth;
      else if (seat !== game.winner) points[winner] += worth;
    }
    if (scoring === 'winner') {
      if (points[winner] >= limit) this.decided = winner;
      return;
    }
    const least = Math.min(...points);
    const leader = points.indexOf(least);
    if (Math.max(...points) >= limit && leader === points.lastIndexOf(least)) this.decided = leader;
  }
}
