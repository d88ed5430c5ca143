// A log as deals, streamed: once to check it, and again to hand its games out.
import { createHash } from 'node:crypto';
import { InputError, Interrupted, RunError } from '../../engine/input/errors.js';
import type { LogHeading } from '../../formats/log.js';
import { type LogLine, linesOfMatch } from '../../formats/log-lines.js';
import type { StoredEntrant } from '../../formats/parts.js';
import { playedRecord } from '../../sim/logged-game.js';
import type { LoggedGame } from '../../sim/review/review.js';
import { logAt } from './stored.js';

/** A deal has a game for each seat, or a series of them. */
const MAX_DEAL_GAMES = 100_000;

const dealOf = ({ game, heading }: LogLine): number => Math.floor(game / heading.rules.players);

async function* dealsIn(path: string, match: number | undefined): AsyncGenerator<LogLine[]> {
  let deal: LogLine[] = [];
  for await (const line of linesOfMatch(logAt(path), match)) {
    if (deal.length > 0 && (line.heading !== deal[0].heading || dealOf(line) !== dealOf(deal[0]))) {
      yield deal;
      deal = [];
    }
    if (deal.push(line) > MAX_DEAL_GAMES)
      throw new InputError(`${line.place} is damaged: its deal has more than ${MAX_DEAL_GAMES} games.`);
  }
  yield deal;
}

export interface LogSummary {
  /** The first. */
  heading: LogHeading;
  /** The index into its players of the one that is reviewed. */
  player: number;
  /** Where the rules or the players first change, if they do. */
  changesAt?: string;
  /** Where a game's number first fails to follow those before it, if it does. */
  repeatsAt?: string;
  deals: number;
  games: number;
  /** Of the lines. */
  hash: string;
}

const settingOf = ({ rules, players }: LogHeading): string => JSON.stringify([rules, players]);

/** Where the reviewed player is under a later heading. A review describes one player, so it must be there. */
function reviewedAt({ place, heading }: LogLine, first: LogHeading, player: number): number {
  const { spec, hash, label } = first.players[player];
  const isSame = (other: StoredEntrant | undefined): boolean => other?.spec === spec && other.hash === hash;
  const at = isSame(heading.players[player]) ? player : heading.players.findIndex(isSame);
  if (at < 0)
    throw new InputError(
      `${place} starts games without ${label}, or with another version of it. Review each run by itself.`,
    );
  return at;
}

/** Plays every game through, so that a damaged line is found before any work is spent on the others. */
export async function checkLog(
  path: string,
  match: number | undefined,
  playerIn: (first: LogHeading) => number,
  signal: AbortSignal | undefined,
): Promise<LogSummary> {
  const hash = createHash('sha256');
  const found: Partial<LogSummary> = {};
  let [deals, games] = [0, 0];
  let last = { heading: undefined as LogHeading | undefined, game: -1, round: 0 };
  for await (const deal of dealsIn(path, match)) {
    if (signal?.aborted) throw new Interrupted();
    for (const line of deal) {
      const { place, text, heading, game } = line;
      found.heading ??= heading;
      found.player ??= playerIn(heading);
      if (heading !== last.heading) {
        reviewedAt(line, found.heading, found.player);
        if (settingOf(heading) !== settingOf(found.heading)) found.changesAt ??= place;
      }
      const { round = 0 } = playedRecord(line);
      if (game < last.game || (game === last.game && round <= last.round)) found.repeatsAt ??= place;
      last = { heading, game, round };
      hash.update(text);
    }
    deals++;
    games += deal.length;
  }
  return { ...(found as LogSummary), deals, games, hash: hash.digest('hex') };
}

/** Hands out the deals of a log that has been checked, in their order. */
export class LogReader {
  private readonly deals: AsyncGenerator<LogLine[]>;
  private next = 0;
  private earlier: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly path: string,
    match: number | undefined,
    private readonly summary: LogSummary,
  ) {
    this.deals = dealsIn(path, match);
  }

  readonly read = (from: number, to: number): Promise<LoggedGame[][]> => {
    const deals = this.earlier.then(() => this.readNow(from, to));
    this.earlier = deals;
    return deals;
  };

  async close(): Promise<void> {
    await this.deals.return(undefined);
  }

  private async readNow(from: number, to: number): Promise<LoggedGame[][]> {
    const deals: LoggedGame[][] = [];
    for (; this.next < to; this.next++) {
      const { value, done } = await this.deals.next();
      if (done) throw new RunError(`${this.path} was cut short during the review.`);
      if (this.next < from) continue;
      const player = reviewedAt(value[0], this.summary.heading, this.summary.player);
      deals.push(value.map(({ text, heading }) => ({ rules: heading.rules, player, text })));
    }
    return deals;
  }
}
