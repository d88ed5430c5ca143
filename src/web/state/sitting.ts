// The page's sitting is plain data: the choice and the moves. Everything else is played through from that.

import { InputError } from '../../engine/input/errors.js';
import type { Move } from '../../engine/moves.js';
import { moveText, parseMove } from '../../engine/notation.js';
import { PAGE_FORMAT } from '../../formats/constants.js';
import type { GameRecord } from '../../formats/log.js';
import type { SavedSitting } from '../../formats/page.js';
import type { Event } from '../../play/events.js';
import { Sitting } from '../../play/sitting.js';
import { isRealChoice } from '../../sim/review/kinds.js';
import { choiceOf } from '../../sim/series-setup.js';
import { type Choice, checkHands, readChoice } from './choice.js';

export type Saved = SavedSitting & Choice;

/** A finished game. Numbers go by player. */
export interface ScoreRow {
  winner?: number;
  /** In a series: the cards to be dealt next, or the points so far. */
  scores?: number[];
  isDoubled?: boolean;
  /** If it ended a series. */
  end?: Extract<Event, { type: 'series-over' }>;
}

export interface Restored {
  sitting: Sitting;
  /** Those of the latest game. */
  events: Event[];
  /** By turn, those of each move since the person's last one, which is the first. */
  latest: Map<number, Event[]>;
  /** The turn of the person's latest real choice in it. */
  lastChoice: number | undefined;
  /** The games of the latest series, or without one, all. */
  rows: ScoreRow[];
}

export const movesIn = (game: string): string[] => (game === '' ? [] : game.split(' '));

function rowOf(events: Event[]): ScoreRow {
  const row: ScoreRow = {};
  for (const event of events) {
    if (event.type === 'game-over') row.winner = event.winner;
    if (event.type === 'series-scored') row.scores = event.scores;
    if (event.type === 'counts-twice') row.isDoubled = true;
    if (event.type === 'series-over') row.end = event;
  }
  return row;
}

/** `onGame` sees the sitting after the last move of each game. */
export function restore(saved: Saved, onGame?: (sitting: Sitting) => void): Restored {
  const sitting = new Sitting(saved);
  const restored: Restored = { sitting, events: [], latest: new Map(), lastChoice: undefined, rows: [] };
  for (const [number, game] of saved.games.entries()) {
    if (number > 0 && !sitting.isGameOver) throw new InputError(`game ${number} has no end.`);
    if (restored.rows.at(-1)?.end) restored.rows = [];
    restored.events = sitting.deal();
    restored.latest.clear();
    restored.lastChoice = undefined;
    for (const move of movesIn(game)) {
      const isOwn = sitting.view && sitting.game.turns >= (saved.origin?.turn ?? 0);
      if (isOwn && isRealChoice(sitting.game)) restored.lastChoice = sitting.game.turns;
      if (sitting.view) restored.latest.clear();
      const events = sitting.play(parseMove(move));
      restored.latest.set(sitting.game.turns, events);
      restored.events.push(...events);
    }
    if (sitting.isGameOver) restored.rows.push(rowOf(restored.events));
    onGame?.(sitting);
  }
  return restored;
}

/** Refuses what the page cannot have written. */
export function checkSaved(stored: SavedSitting): Saved {
  const { rules, series, opening } = stored;
  if (opening) checkHands(rules, opening.handSizes, opening.seat);
  const saved = { ...stored, ...readChoice({ ...stored, series: series && choiceOf(series) }) };
  restore(saved);
  return saved;
}

export const startWith = ({ rules, preset, opponents, series, seed, first, ownFinish }: Choice): Saved => ({
  format: PAGE_FORMAT,
  ...{ rules, preset, opponents, series, seed, first, ownFinish },
  games: [''],
});

const withMoves = (saved: Saved, change: (moves: string[]) => string[]): Saved => ({
  ...saved,
  games: saved.games.with(-1, change(movesIn(saved.games.at(-1) ?? '')).join(' ')),
});

export const withMove = (saved: Saved, move: Move): Saved =>
  withMoves(saved, (moves) => [...moves, moveText(move)]);

export const backTo = (saved: Saved, turn: number): Saved =>
  withMoves(saved, (moves) => moves.slice(0, turn));

export const withNextGame = (saved: Saved): Saved => ({ ...saved, games: [...saved.games, ''] });

export function recordsOf(saved: Saved): GameRecord[] {
  const records: GameRecord[] = [];
  restore(saved, (sitting) => records.push(sitting.record()));
  return records;
}

/** A recorded game that is played on. */
export const isTrial = ({ opening, games }: Saved): boolean => opening !== undefined && games.length === 1;

export const isUnfinished = ({ sitting }: Restored): boolean => !sitting.isGameOver || sitting.isInSeries;

/** What gives a friend the game in play. A series goes along only from its start. */
export function sharedOf(saved: Saved, { sitting, rows }: Restored): Choice | undefined {
  if (isTrial(saved)) return undefined;
  const { rules, series } = saved;
  const { game, handSizes = [] } = sitting.moment;
  const isUsual = handSizes.every((size) => size === rules.handSize);
  const isFirstOfSeries = rows.length === Number(sitting.isGameOver);
  const first = { game: game / rules.players, handSizes: isUsual ? undefined : [...handSizes] };
  return {
    ...saved,
    series: isFirstOfSeries ? series : undefined,
    first: game > 0 || !isUsual ? first : undefined,
  };
}
