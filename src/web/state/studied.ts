// A recorded game, turn by turn.
import type { Game } from '../../engine/game.js';
import { pickSeed } from '../../engine/input/seed.js';
import { FORFEIT } from '../../engine/moves.js';
import { moveText, parseMove } from '../../engine/notation.js';
import { ScriptedTalon } from '../../engine/scripted-talon.js';
import { HUMAN } from '../../formats/constants.js';
import type { GameRecord } from '../../formats/log.js';
import type { Studied, StudyScreen } from '../../formats/page.js';
import { type Explanation, explain } from '../../play/reasons.js';
import { momentOf } from '../../sim/logged-game.js';
import { Table } from '../../sim/table.js';
import type { Estimate } from '../../strategy/contract.js';
import { isOpponent, suitsRules } from './opponents.js';
import { type Saved, startWith } from './sitting.js';

export const studiedOf = ({ rules, preset, seed, opponents }: Saved, record: GameRecord): Studied => ({
  ...{ rules, preset, seed, record },
  players: [HUMAN, ...opponents.map((spec) => ({ spec, label: spec }))],
});

/** The game after that many moves. */
export function gameAt({ rules, seed, record }: Studied, turn: number): Game {
  const moment = momentOf(record);
  return new Table(rules, new ScriptedTalon()).setUp(seed, { ...moment, moves: moment.moves.slice(0, turn) });
}

/** Of the move that comes after that many, which must have been rated. */
export const explanationAt = (studied: Studied, estimates: Estimate[][], turn: number): Explanation =>
  explain(gameAt(studied, turn).view, estimates[turn], parseMove(studied.record.moves[turn].move));

/** A forfeit is no move that a sitting can make. */
export const canPlayOn = ({ record }: Studied, game: Game): boolean =>
  !game.over && !record.moves.slice(0, game.turns).some(({ move }) => move === moveText(FORFEIT));

/** The person takes the seat from which it is seen, and the grandmaster stands in for anybody whom the page does not have. */
export function trialFrom(origin: StudyScreen & { studied: Studied }): Saved {
  const { players, record, ...setting } = origin.studied;
  const seat = Math.max(0, record.lineup.indexOf(origin.player));
  const { lineup, moves } = record;
  const { handSizes, cards } = momentOf(record);
  const opponents = lineup.slice(1).map((_, at) => {
    const { spec } = players[lineup[(seat + 1 + at) % lineup.length]];
    return isOpponent(spec) && suitsRules(spec, setting.rules) ? spec : 'grandmaster';
  });
  const played = moves.slice(0, origin.turn).map(({ move }) => move);
  return {
    ...startWith({ ...setting, opponents, seed: pickSeed() }),
    opening: { seat, handSizes: [...handSizes], cards: [...cards] },
    origin,
    games: [played.join(' ')],
  };
}
