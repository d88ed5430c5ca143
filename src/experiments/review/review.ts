import { InputError } from '../../engine/input/errors.js';
import { checkKeys } from '../../engine/input/names.js';
import { readNumber } from '../../engine/input/settings.js';
import { presetToStore } from '../../engine/nearest-preset.js';
import type { Envelope, ReviewResult } from '../../formats/results.js';
import type { ReviewFigures } from '../../formats/review.js';
import { checkLog, LogReader, type LogSummary } from '../../host/files/log-deals.js';
import { openLog } from '../../host/files/stored.js';
import { reading } from '../../host/files/uses.js';
import { canonicalPath, type PlayerInput } from '../../host/plugins/entrants.js';
import { runJobs } from '../../run/jobs.js';
import { alsoUsing, RUN_KEYS, type RunOptions } from '../../run/plan.js';
import { storedEntrant } from '../../sim/batch.js';
import { DEFAULT_JUDGE } from '../../sim/flags.js';
import { compare, figuresOf } from '../../sim/review/figures.js';
import { sumOf } from '../../sim/tally.js';
import { innerMatch, playGrouped, regroup } from '../grouped.js';
import { DEFAULT_GAMES, fillSeats, type LineupOptions, readDeals, readPlayers, rulesFor } from '../setup.js';
import { gainsOf, surveyOf } from './gains.js';
import { checkComparable, type JudgeOptions, readPlayer, type SavedReview, savedReviewIn } from './setup.js';

export interface ReviewMatchOptions extends LineupOptions, JudgeOptions {
  /** Rounded up to whole deals. Default 10,000. */
  games?: number;
  /** A file for every game, one JSON line each. */
  log?: string;
  /** An earlier version: a strategy to play the same deals, or its review, or the JSON file of that. */
  compare?: PlayerInput | ReviewResult;
}

export interface ReviewLogOptions extends Omit<RunOptions, 'queue' | 'onFault'>, JudgeOptions {
  /** A log. */
  file: string;
  /** Which table of a tournament's log, from 0. */
  match?: number;
  /** The review of an earlier version, or the JSON file of that. */
  compare?: string | ReviewResult;
}

type Heading = Pick<ReviewResult, 'kind' | 'rules' | 'players' | 'player' | 'judge'>;
type Figures = Omit<ReviewResult, keyof Envelope | keyof Heading | 'matches'>;

const REVIEW_KEYS = ['player', 'judge', 'compare'];

/** The figures, and beside them those of a saved review. */
function figuresBeside(saved: SavedReview | undefined, figures: ReviewFigures): Figures {
  if (!saved) return figures;
  const { review, file } = saved;
  const player = storedEntrant(review.players[review.player]);
  return { ...figures, compared: { player, ...(file && { file }), ...compare(figures, review) } };
}

async function reviewMatch(options: ReviewMatchOptions, saved?: SavedReview): Promise<ReviewResult> {
  const named = readPlayers(options, ['games', 'log', ...REVIEW_KEYS, ...RUN_KEYS]);
  const rules = rulesFor(named.length, options);
  const deals = readDeals(options.games ?? DEFAULT_GAMES, rules.players);
  const earlier = options.compare === undefined || saved ? [] : [options.compare as PlayerInput];
  if (earlier.length > 0 && options.log !== undefined)
    throw new InputError('a log holds one match, and comparing with a strategy plays two. Drop one of them.');
  const inputs = [...named, options.judge ?? DEFAULT_JUDGE, ...earlier];
  // The same deals make the comparison sharper.
  const planned = { ...options, seed: options.seed ?? saved?.review.seed };
  return runJobs(planned, inputs, async (entrants, seed, begin) => {
    const seated = fillSeats(entrants.slice(0, named.length), rules.players);
    const [judge, before] = entrants.slice(named.length);
    const player = readPlayer(options.player, seated);
    const players = seated.map(storedEntrant);
    const heading: Heading = { kind: 'review', rules, players, player, judge: storedEntrant(judge) };
    const warnings = saved ? checkComparable(saved, heading, entrants) : [];
    const job = { rules, seed, from: 0, to: deals, review: { player } };
    const versions = before ? [seated, seated.with(player, before)] : [seated];
    const jobs = versions.map((lineup) => ({ ...job, lineup: [...lineup, judge] }));
    const games = deals * rules.players;
    const runner = await begin(
      { ...heading, games, compared: before && storedEntrant(before) },
      {
        games: games * jobs.length,
        length: 'games',
        regroup(tallies, played) {
          if (played === games) return tallies;
          // More games may propose other changes, so only the review's own carry over.
          return before ? regroup(tallies, played, jobs) : tallies.slice(0, 1);
        },
      },
    );
    // Two versions go side by side, so that they have played the same deals whenever the run is stopped.
    const parts = before ? await playGrouped(runner, jobs) : [await runner.playAll(jobs)];
    const played = parts.map((tallies) => sumOf(tallies, rules.players));
    const survey = await surveyOf(runner, jobs[0]);
    const gains = survey && (await gainsOf(runner, jobs[0], played[0], survey));
    const figures = figuresBeside(saved, figuresOf(played[0], survey, gains));
    return {
      ...heading,
      ...(options.log !== undefined && { file: canonicalPath(options.log) }),
      ...figures,
      ...(played[1]?.deals > 0 && {
        compared: { player: storedEntrant(before), ...compare(figures, figuresOf(played[1])) },
      }),
      ...(warnings.length > 0 && { warnings }),
      matches: played.flatMap((tally, at) => (tally.deals > 0 ? innerMatch(runner, jobs[at], tally) : [])),
    };
  });
}

function warningsOf({ changesAt, repeatsAt }: LogSummary): string[] {
  return [
    changesAt &&
      `The rules or the opponents change at ${changesAt}. All games count, and the title names only the first.`,
    repeatsAt && `The numbers of the games start again at ${repeatsAt}, so a number may stand for several.`,
  ].flatMap((text) => text || []);
}

async function reviewLog(options: ReviewLogOptions, saved?: SavedReview): Promise<ReviewResult> {
  const localKeys = RUN_KEYS.filter((key) => key !== 'queue' && key !== 'onFault');
  checkKeys(options, ['file', 'match', ...REVIEW_KEYS, ...localKeys]);
  const { file } = options;
  if (options.compare !== undefined && !saved)
    throw new InputError(
      "a log's games are played already, so compare it with a saved review, not a strategy.",
    );
  await openLog(file);
  const match =
    options.match === undefined ? undefined : readNumber('match', { min: 0, integer: true }, options.match);
  const log = await checkLog(
    file,
    match,
    ({ players }) => readPlayer(options.player, players),
    options.signal,
  );
  const { rules, preset, players } = log.heading;
  const { player } = log;
  const planned = alsoUsing({ ...options, seed: options.seed ?? log.heading.seed }, reading('the log', file));
  const readers = [0, 1].map(() => new LogReader(file, match, log));
  return runJobs(planned, [options.judge ?? DEFAULT_JUDGE], async ([judge], seed, begin) => {
    const heading: Heading = { kind: 'review', rules, players, player, judge: storedEntrant(judge) };
    const warnings = [...warningsOf(log), ...(saved ? checkComparable(saved, heading, [judge]) : [])];
    const runner = await begin({ ...heading, loggedGames: log.hash }, { games: log.games });
    const job = { rules, lineup: [judge], seed, from: 0, to: log.deals };
    const [whole, again] = readers.map(({ read }) => ({ ...job, review: { player, read } }));
    const tally = sumOf(await runner.playAll([whole]), rules.players);
    const survey = await surveyOf(runner, again);
    return {
      ...heading,
      ...presetToStore(rules, preset),
      file: canonicalPath(file),
      ...(match !== undefined && { match }),
      ...figuresBeside(saved, figuresOf(tally, survey)),
      ...(warnings.length > 0 && { warnings }),
      matches: [],
    };
  }).finally(() => Promise.all(readers.map((reader) => reader.close())));
}

const isOfLog = (options: object): options is ReviewLogOptions =>
  (options as ReviewLogOptions).file !== undefined;

/** Finds where one player differs from a judge, in a new match or in a log. In a match, it then plays to see which changes gain. */
export async function runReview(options: ReviewMatchOptions | ReviewLogOptions): Promise<ReviewResult> {
  const saved = await savedReviewIn(options?.compare);
  const using = alsoUsing(options, reading('the earlier review', saved?.file));
  return isOfLog(using) ? reviewLog(using, saved) : reviewMatch(using, saved);
}
