// Events, moves and reviews in the words of a language.
import { namesOf } from '../engine/cards.js';
import { DRAW, isPlay, type Move, namedSuit, namesSuit, playedCard } from '../engine/moves.js';
import type { View } from '../engine/view.js';
import type { Estimate } from '../strategy/contract.js';
import type { Language } from './english.js';
import { type Event, PERSON } from './events.js';
import type { Who } from './language.js';
import type { Mistake } from './local-sitting.js';
import type { Explanation } from './reasons.js';

/** By player, from the bots' labels. */
export function playerNames(labels: string[], say: Language): string[] {
  const isShared = (label: string): boolean =>
    label === say.you || labels.indexOf(label) !== labels.lastIndexOf(label);
  return [say.you, ...labels.map((label, at) => (isShared(label) ? `${label} ${at + 1}` : label))];
}

export function narrate(event: Event, names: string[], say: Language): string[] {
  const who = (player: number): Who => (player === PERSON ? undefined : names[player]);
  const nameOf = (player: number): string => names[player];
  switch (event.type) {
    case 'dealt':
      return [
        ...(event.under.length > 0 ? [say.covered(event.under)] : []),
        say.starts(who(event.starter), event.top),
      ];
    case 'played':
      return [say.played(who(event.player), event.card, event.named)];
    case 'went-out':
      return [say.wentOut(who(event.player), namesOf(event.returners))];
    case 'came-back':
      return [say.cameBack(who(event.player))];
    case 'stood':
      return [say.stood(who(event.player))];
    case 'ended-run':
      return [say.endedRun(who(event.player))];
    case 'cancelled':
      return [say.cancelled];
    case 'debt-doubled':
      return [say.debtGrows(event.debt)];
    case 'debt-handed-on':
    case 'debt-sent-back':
      return [say.debtPassed(event.debt, event.type === 'debt-sent-back')];
    case 'moves-again':
      return [say.movesAgain(who(event.player), event.isBurnt)];
    case 'recycled':
      return [say.recycled(event.isFlipped)];
    case 'drew':
      return [event.cards ? say.youDrew(event.cards) : say.drew(names[event.player], event.count)];
    case 'game-over': {
      const places = event.places.map(({ player, place }) => `${place}. ${names[player]}`);
      const winner = say.winner(event.winner === undefined ? undefined : names[event.winner]);
      return places.length > 0 ? [say.places(places), winner] : [winner];
    }
    case 'counts-twice':
      return [say.countsTwice];
    case 'series-scored': {
      const { games, limit, scoring } = event;
      const scores = event.scores.map((score, player) => `${names[player]} ${score}`).join(', ');
      if (limit === undefined) return [say.seriesScore(games, scores)];
      return [say.seriesPoints(games, scores, limit, scoring === 'winner')];
    }
    case 'series-over':
      return [say.seriesEnd(event.winners.map(nameOf), event.leaders.map(nameOf))];
  }
}

export function moveName(move: Move, say: Language): string {
  if (!isPlay(move)) return move === DRAW ? say.draw : say.stand;
  const card = say.card(playedCard(move));
  return namesSuit(move) ? `${card} → ${say.suit(namedSuit(move))}` : card;
}

/** Whether the player's draw would go on until a card fits. */
export const drawsUntil = ({ rules, pass, owed }: View): boolean =>
  rules.drawUntilPlayable === true && pass === DRAW && owed === 0;

export const chanceText = (chance: number): string => `${Math.round(100 * chance)} %`;

export const ratedText = ({ move, chance }: Estimate, say: Language): string =>
  `${moveName(move, say)} (${chanceText(chance)})`;

/** Names the two moves that its reasons are about. */
export const bestText = ({ best, other }: Explanation, say: Language): string =>
  say.best(ratedText(best, say), other === best ? undefined : ratedText(other, say));

export const reasonLines = ({ reasons }: Explanation, say: Language): string[] => reasons.map(say.reason);

/** Of a move that was made. */
export const bestCardLines = ({ bestCard, other }: Explanation, say: Language): string[] =>
  bestCard ? [bestCard === other ? say.wasBestCard : say.bestCard(ratedText(bestCard, say))] : [];

/** Only the grandmaster's draws are known to have this plan. */
export const planLines = ({ bestCard }: Explanation, say: Language): string[] =>
  bestCard ? [say.drawingPlan, say.bestCard(ratedText(bestCard, say))] : [];

export function reviewLines(mistakes: Mistake[], say: Language): string[] {
  const lines = mistakes.flatMap((mistake) => {
    const { turn, top, best, other } = mistake;
    const why = [...reasonLines(mistake, say), ...bestCardLines(mistake, say)].map((line) => `  ${line}`);
    return [say.mistake(turn, top, ratedText(other, say), ratedText(best, say)), ...why];
  });
  const plan = mistakes.some(({ bestCard }) => bestCard) ? [say.drawingPlan] : [];
  return lines.length > 0 ? [say.review, ...lines, ...plan, say.chanceNote] : [say.noMistakes];
}
