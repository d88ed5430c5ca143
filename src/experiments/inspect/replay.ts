import { dirname, resolve } from 'node:path';
import { InputError, RunError } from '../../engine/input/errors.js';
import { checkKeys } from '../../engine/input/names.js';
import { readNumber } from '../../engine/input/settings.js';
import type { Rules } from '../../engine/rules.js';
import { checked } from '../../formats/check.js';
import type { GameRecord } from '../../formats/log.js';
import type { SeriesFormat, StoredEntrant } from '../../formats/parts.js';
import { type Envelope, type Played, played } from '../../formats/results.js';
import { isFile } from '../../host/files/read.js';
import { isLog, logAt, openResult } from '../../host/files/stored.js';
import type { PlayerInput } from '../../host/plugins/entrants.js';
import { likenessOf } from '../../host/plugins/hash.js';
import { KEPT } from '../../host/plugins/spec.js';
import { runExperiment } from '../../run/experiment.js';
import { resultOf } from '../../run/result.js';
import { type Batch, storedEntrant } from '../../sim/batch.js';
import { batchFaultError } from '../../sim/fault-message.js';
import { readLoggedGame } from '../../sim/logged-game.js';
import { transcribe } from '../../sim/record.js';
import { lineupOf } from '../../sim/seating.js';
import { choiceOf, SERIES_KEYS, type SeriesChoice, seriesSetup } from '../../sim/series-setup.js';
import { Table } from '../../sim/table.js';
import { fillSeats, type LineupOptions, MAX_GAMES, RUNNING_KEYS, readPlayers, rulesFor } from '../setup.js';

type Running = Pick<LineupOptions, 'moveTimeout' | 'inProcess' | 'kernel' | 'signal'>;

/** The options of a run, and one of its games. */
export interface ReplayOptions
  extends Running,
    Partial<SeriesChoice>,
    Pick<LineupOptions, 'players' | 'preset' | 'rules' | 'onFault'> {
  seed: string;
  /** From 0. */
  game: number;
}

/** A saved result or a log, and one of its games. */
export interface ReplayFileOptions extends Running {
  file: string;
  game: number;
  /** Which of the result's `matches`, or of the tables in a tournament's log, from 0. */
  match?: number;
}

export interface Replay extends Envelope {
  kind: 'replay';
  rules: Rules;
  players: StoredEntrant[];
  series?: SeriesFormat;
  /** The game, or each game of a series. */
  games: GameRecord[];
  /** What ended the last of them early. */
  fault?: string;
  warnings: string[];
}

const readGame = (game: unknown): number =>
  readNumber('game', { min: 0, max: MAX_GAMES + 5, integer: true }, game);

function bodyOf(
  { rules, players, series }: Pick<Replay, 'rules' | 'players' | 'series'>,
  games: GameRecord[],
) {
  return { kind: 'replay' as const, rules, players, ...(series && { series }), games, warnings: [] };
}

/** `saved` is the lineup as a result has it. */
async function replayRun(options: ReplayOptions, saved: StoredEntrant[] = []): Promise<Replay> {
  const named = readPlayers(options, ['seed', 'game', 'onFault', ...SERIES_KEYS, ...RUNNING_KEYS]);
  if (options.seed === undefined)
    throw new InputError("a replay needs the run's seed, or its saved result or log.");
  const { rules, series } = seriesSetup(rulesFor(named.length, options), options);
  const game = readGame(options.game);
  const deal = Math.floor(game / rules.players);
  return runExperiment(options, named, async (run, entrants) => {
    const lineup = fillSeats(entrants, rules.players);
    const { seed, policy } = run.plan;
    for (const [at, { spec, hash }] of saved.entries()) {
      const likeness = likenessOf(lineup[at], [hash]);
      if (likeness !== 'same')
        run.witness.warn(
          `${spec} ${likeness === 'changed' ? 'has' : 'may have'} changed since the result was saved, so this may not be the game that was played`,
        );
    }
    const job = { rules, lineup, seed, series, from: deal, to: deal + 1 };
    const batch: Batch = { ...policy, ...job, rotation: game % rules.players, log: true };
    const { log, fault } = await run.playHere(batch);
    const games: GameRecord[] = log.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
    const replay = bodyOf({ rules, players: lineup.map(storedEntrant), series }, games);
    if (!fault) return replay;
    if (!fault.moment) throw await batchFaultError(batch, fault);
    const { round, moves } = fault.moment;
    const dealt = new Table(rules).setUp(seed, { ...fault.moment, moves: [] });
    const heading = { game, round: series && round, lineup: lineupOf(rules.players, game, round) };
    games.push(transcribe(dealt, moves, heading));
    return { ...replay, fault: (await batchFaultError(batch, fault)).message };
  });
}

/** A plugin is looked for from the working directory, and then from the result's folder. */
function inputOf({ strategy, options, file, command, spec }: StoredEntrant, resultPath: string): PlayerInput {
  if (KEPT.test(spec)) return spec;
  if (command) return spec;
  if (!file) return { strategy, options };
  const beside = resolve(dirname(resultPath), file);
  return { strategy: !isFile(file) && isFile(beside) ? beside : file, options };
}

async function pickMatch(file: string, chosen: number | undefined): Promise<Played> {
  const { result } = await openResult(file);
  if (!('matches' in result) && !['match', 'series'].includes(result.kind))
    throw new InputError(`${file} is a ${result.kind}, which has no games to replay.`);
  const matches = 'matches' in result ? result.matches : [result];
  if (matches.length > 1 && chosen === undefined) {
    throw new InputError(
      `${file} holds ${matches.length} matches. Pick one with --match, from 0 to ${matches.length - 1}.`,
    );
  }
  const at = readNumber('match', { min: 0, max: matches.length - 1, integer: true }, chosen ?? 0);
  return checked(file, played, matches[at]);
}

async function replayFile(options: ReplayFileOptions): Promise<Replay> {
  checkKeys(options, ['file', 'game', 'match', ...RUNNING_KEYS]);
  const { file, match: chosen, ...running } = options;
  const game = readGame(options.game);
  if (await isLog(file)) {
    const match = chosen === undefined ? undefined : readNumber('match', { min: 0, integer: true }, chosen);
    const { heading, records } = await readLoggedGame(logAt(file), game, match);
    const { seed, preset } = heading;
    return resultOf(bodyOf(heading, records), { seed, preset, timing: { seconds: 0, threads: 1 } });
  }
  const match = await pickMatch(file, chosen);
  const { seed, rules, preset, players, onFault } = match;
  // Each series of a run has a game number.
  const [games, series] = match.kind === 'series' ? [match.count, match.series] : [match.games];
  if (game >= games) throw new InputError(`${file} has games 0 to ${games - 1}, not ${game}.`);
  const inputs = players.map((player) => inputOf(player, file));
  const again = { seed, rules, preset, players: inputs, onFault, ...(series && choiceOf(series)) };
  return replayRun({ ...running, ...again }, players);
}

/** One game of a run, without playing those before it. */
export function replay(options: ReplayOptions | ReplayFileOptions): Promise<Replay> {
  return 'file' in options ? replayFile(options) : replayRun(options);
}

/** One whole game that can be stepped through, with the run that it is from. */
export async function recordedGame(
  options: ReplayOptions | ReplayFileOptions,
  round: number | undefined,
): Promise<{ source: Replay; record: GameRecord }> {
  const source = await replay(options);
  if (source.fault) throw new RunError(source.fault);
  const last = source.games.length - 1;
  if (round !== undefined && source.games[0].round === undefined)
    throw new InputError('this game is not part of a series, so --round does not apply.');
  if (round === undefined && last > 0)
    throw new InputError(`this is a series. Pick one of its games with --round, from 0 to ${last}.`);
  const at = readNumber('round', { min: 0, max: last, integer: true }, round ?? 0);
  return { source, record: source.games[at] };
}
