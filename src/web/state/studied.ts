// A recorded game, turn by turn.
import type { Game } from '../../engine/game.js';
import { pickSeed } from '../../engine/input/seed.js';
import { FORFEIT } from '../../engine/moves.js';
import { moveText } from '../../engine/notation.js';
import { ScriptedTalon } from '../../engine/scripted-talon.js';
import { HUMAN } from '../../formats/constants.js';
import type { GameRecord } from '../../formats/log.js';
import { momentOf } from '../../sim/logged-game.js';
import { Table } from '../../sim/table.js';
import type { Choice } from './choice.js';
import { isOpponent, suitsRules } from './opponents.js';
import { type Saved, startWith } from './sitting.js';

export interface Studied extends Pick<Choice, 'rules' | 'preset' | 'seed'> {
  players: { spec: string; label: string }[];
  record: GameRecord;
}

export const studiedOf = ({ rules, preset, seed, opponents }: Saved, record: GameRecord): Studied => ({
  ...{ rules, preset, seed, record },
  players: [HUMAN, ...opponents.map((spec) => ({ spec, label: spec }))],
});

/** The game after that many moves. */
export function gameAt({ rules, seed, record }: Studied, turn: number): Game {
  const moment = momentOf(record);
  return new Table(rules, new ScriptedTalon()).setUp(seed, { ...moment, moves: moment.moves.slice(0, turn) });
}

/** A forfeit is no move that a sitting can make. */
export const canPlayOn = ({ record }: Studied, game: Game): boolean =>
  !game.over && !record.moves.slice(0, game.turns).some(({ move }) => move === moveText(FORFEIT));

/**
 * The person takes `seat`, and the grandmaster stands in for anybody whom the page does not have. The seed is new, or
 * the next games would be ones that the person has seen.
 */
export function playingOn({ players, record, ...setting }: Studied, turn: number, seat: number): Saved {
  const { lineup, moves } = record;
  const { handSizes, cards } = momentOf(record);
  const opponents = lineup.slice(1).map((_, at) => {
    const { spec } = players[lineup[(seat + 1 + at) % lineup.length]];
    return isOpponent(spec) && suitsRules(spec, setting.rules) ? spec : 'grandmaster';
  });
  const played = moves.slice(0, turn).map(({ move }) => move);
  return {
    ...startWith({ ...setting, opponents, seed: pickSeed() }),
    opening: { seat, handSizes: [...handSizes], cards: [...cards] },
    games: [played.join(' ')],
  };
}
