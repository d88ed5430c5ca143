import { Rank, rankOf } from '../engine/cards.js';
import type { Game } from '../engine/game.js';
import { DRAW, isPlay, type Move, namedSuit, playedCard } from '../engine/moves.js';
import type { View } from '../engine/view.js';
import type { Estimate } from '../strategy/contract.js';
import type { Language } from './language.js';
import type { Console, Person } from './person.js';
import type { Decision } from './review.js';
import { hintLines, turnLines } from './screen.js';

/** One game between the person and the bots. */
export interface Round {
  /** Just dealt. */
  game: Game;
  personSeat: number;
  /** Seat by seat. */
  names: string[];
  /** A legal move of the bot whose turn it is. */
  botMove(): Move;
  /** Every legal move of the person's, best first. */
  estimate(view: View): Estimate[];
}

/** Makes a move, and says what the person at the table sees of it. */
function narrate({ game, personSeat, names }: Round, move: Move, say: Language): string[] {
  const { seat, view } = game;
  const who = seat === personSeat ? undefined : names[seat];
  const pileSize = view.pileSize;
  game.playUnchecked(move);
  if (isPlay(move)) {
    const card = playedCard(move);
    const played = say.played(who, card, rankOf(card) === Rank.Over ? namedSuit(move) : undefined);
    return view.cardsHeld(seat) === 0 ? [played, say.wentOut(who)] : [played];
  }
  if (move !== DRAW) return [say.stood(who)];
  const count = view.drawnAt(view.historyLength - 1);
  return [
    ...(view.pileSize < pileSize ? [say.recycled(game.rules.recycle === 'flip')] : []),
    who === undefined ? say.youDrew(Array.from(game.lastDraw.subarray(0, count))) : say.drew(who, count),
  ];
}

/** Plays the game out, and returns the person's decisions for review. */
export async function playRound(
  round: Round,
  person: Person,
  console: Console,
  say: Language,
): Promise<Decision[]> {
  const { game, personSeat, names } = round;
  const { view } = game;
  const decisions: Decision[] = [];
  console.tell('', say.starts(personSeat === 0 ? undefined : names[0], game.top));
  while (!game.over) {
    if (game.seat !== personSeat) {
      console.tell(...narrate(round, round.botMove(), say));
      continue;
    }
    console.tell(...turnLines(view, names, say));
    const estimates = round.estimate(view);
    const move = await person.move(view, () => hintLines(estimates, say));
    decisions.push({ turn: game.turns + 1, top: game.top, move, estimates });
    console.tell(...narrate(round, move, say));
  }
  return decisions;
}
