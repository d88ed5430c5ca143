import { InputError, RunError } from '../../engine/input/errors.js';
import { readNumber } from '../../engine/input/settings.js';
import type { GameRecord } from '../../formats/log.js';
import { type Replay, type ReplayFileOptions, type ReplayOptions, replay } from './replay.js';

function roundOf({ games }: Replay, round: number | undefined): GameRecord {
  if (round !== undefined && games[0].round === undefined)
    throw new InputError('this game is not part of a series, so --round does not apply.');
  if (round === undefined && games.length > 1)
    throw new InputError(
      `this is a series. Pick one of its games with --round, from 0 to ${games.length - 1}.`,
    );
  return games[readNumber('round', { min: 0, max: games.length - 1, integer: true }, round ?? 0)];
}

/** One whole game that can be stepped through, with the run that it is from. */
export async function recordedGame(
  options: ReplayOptions | ReplayFileOptions,
  round: number | undefined,
): Promise<{ source: Replay; record: GameRecord }> {
  const source = await replay(options);
  if (source.fault) throw new RunError(source.fault);
  return { source, record: roundOf(source, round) };
}
