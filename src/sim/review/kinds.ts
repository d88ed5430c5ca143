// What kind of move a move is, and in what kind of position it was made.
import { countCards, hasCard, NO_CARD, OVERS, suitSet, withoutFirst } from '../../engine/cards.js';
import type { Game } from '../../engine/game.js';
import { isPlay, type Move, namedSuit, playedCard } from '../../engine/moves.js';
import type { RuleTable } from '../../engine/rule-table.js';
import { MOVE_CLASSES, type MoveClass, SITUATIONS, type Situation } from '../../formats/constants.js';
import type { Kind } from '../../formats/parts.js';

/** Each kind of mistake, in the order of a tally. */
export const KINDS: Kind[] = MOVE_CLASSES.flatMap((played) => MOVE_CLASSES.map((best) => ({ played, best })));

/** How many kinds a review measures and shows. */
export const LEADING_KINDS = 8;

export const isSameKind = (a: Kind, b: Kind): boolean => a.played === b.played && a.best === b.best;

/** A card with several effects has the first class that fits. */
export function classOf({ cards }: RuleTable, move: Move): MoveClass {
  if (!isPlay(move)) return 'pass';
  const card = playedCard(move);
  if (hasCard(OVERS, card)) return 'over';
  if (hasCard(cards.draw, card)) return 'debt';
  return hasCard(cards.skip, card) ? 'stop' : 'plain';
}

/** The index into `KINDS`. */
export const kindOf = ({ ruleTable }: Game, played: Move, best: Move): number =>
  MOVE_CLASSES.indexOf(classOf(ruleTable, played)) * MOVE_CLASSES.length +
  MOVE_CLASSES.indexOf(classOf(ruleTable, best));

/** The move of that class that leaves the player's longest suit to follow. `own` wins a tie, and stays if there is none. */
export function moveOfClass(game: Game, name: MoveClass, own: Move): Move {
  const lengthAfter = (move: Move): number => {
    if (classOf(game.ruleTable, move) !== name) return -1;
    return isPlay(move) ? countCards(game.hand & ~OVERS & suitSet(namedSuit(move))) : 0;
  };
  return game.legalMoves().reduce((best, move) => (lengthAfter(move) > lengthAfter(best) ? move : best), own);
}

/** Whether more than one move is legal. */
export const isRealChoice = ({ playable, canPass }: Game): boolean =>
  playable !== 0 && (canPass || withoutFirst(playable) !== 0 || (playable & OVERS) !== 0);

/** By the opponent who is nearest to going out. */
function opponentIn(game: Game): Situation {
  let fewest = Number.POSITIVE_INFINITY;
  for (let seat = 0; seat < game.rules.players; seat++)
    if (seat !== game.seat && game.placeOf(seat) === 0)
      fewest = Math.min(fewest, countCards(game.handOf(seat)));
  if (fewest <= 2) return fewest <= 1 ? 'opponent:1' : 'opponent:2';
  return fewest <= 4 ? 'opponent:3-4' : 'opponent:5+';
}

function pendingIn({ run, drawn, owed, stopped }: Game): Situation {
  if (run > 0) return 'pending:run';
  if (drawn !== NO_CARD) return 'pending:drawn';
  if (owed > 0) return 'pending:debt';
  return stopped ? 'pending:stop' : 'pending:nothing';
}

function handIn({ hand }: Game): Situation {
  const held = countCards(hand);
  if (held <= 4) return held <= 2 ? 'hand:1-2' : 'hand:3-4';
  return held <= 7 ? 'hand:5-7' : 'hand:8+';
}

/** Indices into `SITUATIONS`. */
export const situationsIn = (game: Game): number[] => [
  SITUATIONS.indexOf(opponentIn(game)),
  SITUATIONS.indexOf(pendingIn(game)),
  SITUATIONS.indexOf(handIn(game)),
];

/** One row of a tally's cells, by situation. */
export const rowOf = (cells: number[], row: number): number[] =>
  cells.slice(row * SITUATIONS.length, (row + 1) * SITUATIONS.length);

/** Every choice is in exactly one situation of a group, so those of any one add up to the whole. */
export const totalOf = (row: number[]): number =>
  row.reduce((sum, value, at) => (SITUATIONS[at].startsWith('hand:') ? sum + value : sum), 0);
