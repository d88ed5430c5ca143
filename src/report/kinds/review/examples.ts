// A position for each kind of mistake, as the player saw it.
import { type Card, NO_CARD, nameOf } from '../../../engine/cards.js';
import { DRAW, isPlay, type Move, namedSuit, namesSuit, play, playedCard } from '../../../engine/moves.js';
import { parseMove, SUIT_NAMES } from '../../../engine/notation.js';
import { readPosition } from '../../../engine/position-text.js';
import { ruleTableOf } from '../../../engine/rule-table.js';
import type { Mistake } from '../../../formats/parts.js';
import type { ReviewResult } from '../../../formats/results.js';
import { named } from '../../../play/english-rules.js';
import { capital } from '../../../play/language.js';
import { commandLine } from '../../../sim/command-line.js';
import { seedFlags } from '../../../sim/flags.js';
import { classOf, LEADING_KINDS } from '../../../sim/review/kinds.js';
import { commandOf, type Example } from '../../document.js';
import { listed, plural, points } from '../../figures.js';
import { gamesFlags, mistakeText } from './mistakes.js';

const cardWords = (card: Card): string => named(nameOf(card));

export function moveInWords(move: Move): string {
  if (!isPlay(move)) return move === DRAW ? 'drawing' : 'standing';
  return cardWords(playedCard(move)) + (namesSuit(move) ? ` naming ${SUIT_NAMES[namedSuit(move)]}` : '');
}

function positionLines(position: string): string[] {
  const { hands, seat, pile, suit, owed, stopped, drawn, run, finished } = readPosition(position);
  const others = hands.flatMap((hand, at) => (at === seat || finished.includes(at) ? [] : hand.length));
  const sizes = listed([...others.slice(0, -1).map(String), plural(others.at(-1) ?? 0, 'card')]);
  const facts = [
    `On top is ${moveInWords(play(pile[pile.length - 1], suit))}.`,
    owed > 0 && `It owes ${plural(owed, 'card')}.`,
    stopped && 'It is stopped.',
    drawn !== NO_CARD && `It has just drawn ${cardWords(drawn)}.`,
    run > 0 && 'Its run may go on.',
    `${others.length === 1 ? 'The opponent holds' : 'The opponents hold'} ${sizes}.`,
  ];
  return [`It holds ${listed(hands[seat].map(cardWords)) || 'no card'}.`, facts.filter(Boolean).join(' ')];
}

/** Both commands go through the game's earlier moves, on which the judge's figure depends. */
function commandsFor(result: ReviewResult, { game, round, turn }: Mistake): string[] {
  const { file, judge, seed } = result;
  const games = [...gamesFlags(result, file), '--game', String(game)];
  const turnFlags = [...(round === undefined ? [] : ['--round', String(round)]), '--turn', String(turn)];
  const [replay, advise] = [
    ['replay', ...games],
    ['advise', judge.spec, ...games, ...turnFlags],
  ];
  if (file === undefined) return [replay, advise].map((words) => commandOf(words, result));
  return [replay, [...advise, ...seedFlags(seed)]].map(commandLine);
}

export function examplesOf(result: ReviewResult): Example[] {
  const { kinds, worst, rules } = result;
  const isOfClass = (move: string, name: string): boolean =>
    classOf(ruleTableOf(rules), parseMove(move)) === name;
  return kinds.slice(0, LEADING_KINDS).flatMap((kind) => {
    // A run that was cut short has only its worst moves.
    const example =
      kind.example ??
      worst.find(({ played, best }) => isOfClass(played, kind.played) && isOfClass(best, kind.best));
    if (!example) return [];
    const { game, round, turn, position, loss } = example;
    const [played, best] = [example.played, example.best].map((move) => moveInWords(parseMove(move)));
    return {
      lines: [
        `${capital(mistakeText(rules, kind))}: game ${game}${round === undefined ? '' : `, round ${round}`}, turn ${turn}.`,
        ...positionLines(position),
        `It chose ${played}. The judge prefers ${best}, by ${points(loss)} points.`,
      ],
      commands: commandsFor(result, example),
    };
  });
}
