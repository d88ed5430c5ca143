import { InputError } from '../../engine/input/errors.js';
import { checkKeys } from '../../engine/input/names.js';
import type { HealthResult } from '../../formats/results.js';
import type { PlayerInput } from '../../host/plugins/entrants.js';
import { runJobs } from '../../run/jobs.js';
import { RUN_KEYS } from '../../run/plan.js';
import { storedEntrant } from '../../sim/batch.js';
import { TRAINED_PLAYER } from '../../sim/flags.js';
import { readDeals } from '../setup.js';
import { variantOf } from '../variants/grid.js';
import { measuresOf } from '../variants/measured.js';
import { conditionsOf, type PairOptions, readTables } from '../variants/pairs.js';
import { CAST, examine, HEALTH_GAMES } from './examine.js';

export interface HealthOptions extends Omit<PairOptions, 'players' | 'pairs'> {
  /** The good player, whom no trick should beat. Default: `grandmaster`. */
  against?: PlayerInput;
  /** For each trick against greedy. Default 20,000. */
  games?: number;
}

const LEAST_GAMES = 1000;

/** Measures one rule set's seats, skill and length, and tries to break it with each cheap trick. */
export async function checkHealth(options: HealthOptions = {}): Promise<HealthResult> {
  checkKeys(options, ['against', 'games', 'tableSizes', 'turnSeconds', 'preset', 'rules', ...RUN_KEYS]);
  const { rules, tableSizes } = readTables(options, 2);
  const games = readDeals(options.games ?? HEALTH_GAMES, 1);
  if (games < LEAST_GAMES)
    throw new InputError(`games must be at least ${LEAST_GAMES} to check rules, not ${games}.`);
  const { turnSeconds } = measuresOf(['minutes'], false, [], options.turnSeconds);
  return runJobs(options, [...CAST, options.against ?? TRAINED_PLAYER], async (cast, _seed, begin) => {
    const good = cast[CAST.length];
    const ruleSets = conditionsOf(options, [[good]], {}, tableSizes).map(
      ({ base, lineup }) => variantOf(base, lineup, {}).rules,
    );
    const heading = { kind: 'health' as const, rules, ...(tableSizes && { tableSizes }) };
    const runner = await begin({ ...heading, against: storedEntrant(good), games }, { games: 0 });
    return { ...heading, ...(await examine(runner, ruleSets, cast, games, turnSeconds)) };
  });
}
