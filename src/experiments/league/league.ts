// The commands of a league, but for adding a bot.
import { InputError, Interrupted, messageOf, RunError } from '../../engine/input/errors.js';
import { readNumber } from '../../engine/input/settings.js';
import { presetToStore } from '../../engine/nearest-preset.js';
import { HIDDEN_SEED, labelOf, MAX_LEAGUE_GAMES, type Manifest } from '../../formats/league.js';
import type { LeagueResult } from '../../formats/results.js';
import type { Waiting } from '../../host/files/lock.js';
import type { LeagueFolder } from '../../host/league/folder.js';
import { versionsNamed } from '../../host/league/kept.js';
import { planRun, type RunOptions, type RunPlan, readMoveTimeout } from '../../run/plan.js';
import { resultOf } from '../../run/result.js';
import { type RuleOptions, rulesFor } from '../setup.js';
import { History } from './history.js';
import { standingsIn } from './standings.js';

const DEFAULT_GAMES = 2000;

export interface NewOptions extends RuleOptions, Pick<RunOptions, 'seed' | 'moveTimeout'>, Waiting {
  games?: number;
}

export interface LeagueOptions
  extends Pick<RunOptions, 'threads' | 'queue' | 'kernel' | 'onProgress'>,
    Waiting {
  /** Raises the games at each table, for good. */
  games?: number;
  showSeed?: boolean;
}

const readGames = (games: unknown): number =>
  readNumber('games', { min: 1, max: MAX_LEAGUE_GAMES, integer: true }, games);

export function settingsOf(
  options: NewOptions,
): Pick<Manifest, 'rules' | 'preset' | 'games' | 'moveTimeout'> {
  const rules = rulesFor(2, options);
  return {
    rules,
    ...presetToStore(rules, options.preset),
    games: readGames(options.games ?? DEFAULT_GAMES),
    moveTimeout: readMoveTimeout(options.moveTimeout),
  };
}

export const newLeague = (league: LeagueFolder, options: NewOptions): Promise<Manifest> =>
  league.locked('versions', options, async () => league.create(settingsOf(options), options.seed));

/** Gives the versions that it takes out. Their files stay. */
export const removeFromLeague = (
  league: LeagueFolder,
  names: string[],
  waiting: Waiting,
): Promise<string[]> =>
  league.locked('versions', waiting, async () => {
    const manifest = league.manifest();
    const versions = [...new Set(names.flatMap((name) => versionsNamed(manifest, name)))].filter(
      ({ isRemoved }) => !isRemoved,
    );
    for (const version of versions) version.isRemoved = true;
    await league.saveManifest(manifest);
    return versions.map(labelOf);
  });

async function planFor(
  league: LeagueFolder,
  { moveTimeout }: Manifest,
  options: LeagueOptions,
  seed: string,
): Promise<RunPlan> {
  const plan = await planRun({ ...options, seed, moveTimeout, onFault: 'forfeit' }, []);
  league.refuseOutputs(plan.files);
  return plan;
}

function resultIn(
  history: History,
  plan: RunPlan,
  { showSeed }: LeagueOptions,
  gamesPlayed: number,
  threads: number,
): LeagueResult {
  const { folder, manifest } = history;
  const { moveTimes = [], kind, ...standings } = standingsIn(history);
  const seconds = Number(((performance.now() - plan.started) / 1000).toFixed(3));
  return resultOf(
    { kind, gamesPlayed, ...standings },
    {
      seed: showSeed ? folder.seed(manifest) : HIDDEN_SEED,
      preset: manifest.preset,
      timing: { seconds, threads, ...(moveTimes.length > 0 && { moveTimes }) },
    },
  );
}

export async function showLeague(league: LeagueFolder, options: LeagueOptions): Promise<LeagueResult> {
  const manifest = league.manifest();
  const plan = await planFor(league, manifest, options, HIDDEN_SEED);
  return resultIn(new History(league, manifest), plan, options, 0, 1);
}

const raiseGames = (league: LeagueFolder, games: number, waiting: Waiting): Promise<void> =>
  league.locked('versions', waiting, async () => {
    const manifest = league.manifest();
    if (games < manifest.games)
      throw new InputError(
        `the league has ${manifest.games} games at each table, and that can only be raised.`,
      );
    await league.saveManifest({ ...manifest, games });
  });

/** Plays what is missing. If it is cut short, it throws an error that carries the standings so far. */
export async function runLeague(league: LeagueFolder, options: LeagueOptions): Promise<LeagueResult> {
  const first = league.manifest();
  const plan = await planFor(league, first, options, league.seed(first));
  if (options.games !== undefined) await raiseGames(league, readGames(options.games), options);
  return league.locked('games', options, async () => {
    const history = new History(league, league.manifest());
    const run = new (await import('./play.js')).LeagueRun(history, plan);
    const result = (): LeagueResult => resultIn(history, plan, options, run.progress.games, run.threads);
    await run.playMissing().catch((error) => {
      const stopped =
        error instanceof Interrupted
          ? undefined
          : { reason: messageOf(error).split('\n')[0].replace(/\.$/, '') };
      if (error instanceof RunError)
        error.partial = { ...result(), partial: true, ...(stopped && { stopped }) };
      throw error;
    });
    return result();
  });
}
