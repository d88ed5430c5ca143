import { checkKeys } from '../../engine/input/names.js';
import { presetToStore } from '../../engine/nearest-preset.js';
import type { GameReviewResult } from '../../formats/results.js';
import { reading } from '../../host/files/uses.js';
import { canonicalPath } from '../../host/plugins/entrants.js';
import { runExperiment } from '../../run/experiment.js';
import { alsoUsing } from '../../run/plan.js';
import { storedEntrant } from '../../sim/batch.js';
import { faultError } from '../../sim/fault-message.js';
import { DEFAULT_JUDGE } from '../../sim/flags.js';
import { accountFor } from '../../sim/review/one-game.js';
import type { SeriesChoice } from '../../sim/series-setup.js';
import { type ReplayFileOptions, type ReplayOptions, recordedGame } from '../inspect/replay.js';
import { RUNNING_KEYS } from '../setup.js';
import { type JudgeOptions, readPlayer } from './setup.js';

/** The game, as `replay` takes it. With a file, `seed` is only the judge's. */
export type ReviewGameOptions = JudgeOptions &
  (Omit<ReplayOptions, keyof SeriesChoice> | (ReplayFileOptions & { round?: number; seed?: string }));

const GAME_KEYS = ['file', 'game', 'match', 'round', 'seed', 'players', 'preset', 'rules', 'onFault'];

/** Rates every move of one game, and tells what luck did apart from what the players did. */
export async function reviewGame(options: ReviewGameOptions): Promise<GameReviewResult> {
  checkKeys(options, [...GAME_KEYS, ...RUNNING_KEYS, 'player', 'judge']);
  const { player: chosen, judge = DEFAULT_JUDGE, round, seed, ...rest } = { round: undefined, ...options };
  const { file, match } = rest as Partial<ReplayFileOptions>;
  const asked = 'file' in rest ? rest : { ...rest, seed: seed as string };
  const { source, record } = await recordedGame(asked, round);
  const { rules, players } = source;
  const player = readPlayer(chosen, players);
  const planned = alsoUsing({ ...rest, seed: seed ?? source.seed }, reading('the games', file));
  return runExperiment(planned, [judge], async (run, [entrant]) => {
    const rated = await run.perform('rate', { lineup: [entrant], rules, seed: run.plan.seed, record });
    if ('fault' in rated) throw faultError(entrant.label, rated.fault);
    const { game, lineup, hands, top, under, winner } = record;
    return {
      kind: 'game-review' as const,
      rules,
      ...presetToStore(rules, source.preset),
      players,
      player,
      judge: storedEntrant(entrant),
      ...(file !== undefined && { file: canonicalPath(file) }),
      ...(match !== undefined && { match: Number(match) }),
      game,
      round: record.round,
      lineup,
      hands,
      top,
      ...(under && { under }),
      winner,
      ...accountFor(lineup.indexOf(player), rated.moves, record),
      ...(source.warnings.length > 0 && { warnings: source.warnings }),
    };
  });
}
