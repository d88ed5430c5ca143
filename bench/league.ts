// Leagues of players whose strengths are known, with games that are drawn and not played.
import { Stream } from '../src/engine/rng.js';
import { History, isAnchor, type Member } from '../src/experiments/league/history.js';
import { settingsOf } from '../src/experiments/league/league.js';
import { addTo, blocksBetween } from '../src/experiments/league/records.js';
import { standingsIn } from '../src/experiments/league/standings.js';
import { LEAGUE_FORMAT } from '../src/formats/constants.js';
import { type Games, labelOf, type Manifest, type Version, YARDSTICK } from '../src/formats/league.js';
import { digest } from '../src/host/files/read.js';
import { LeagueFolder } from '../src/host/league/folder.js';
import { emptyTally } from '../src/sim/tally.js';

export interface Shape {
  names: number;
  versions: number;
  games: number;
  seats?: number;
}

const ANCHOR_ELOS: Record<string, number> = { random: 910, greedy: 1000, mcts: 1030, grandmaster: 1170 };
/** How often the cards decide a game, and so decide it alike at every table. */
const DEALT_LUCK = 0.6;
const SEED = 'drawn';

const eloOf = (member: Pick<Member, 'name' | 'version'>): number =>
  member.version === 0
    ? ANCHOR_ELOS[member.name]
    : 850 + ((37 * Number(member.name.slice(3))) % 250) + (member.version % 10) * 8;

class EmptyFolder extends LeagueFolder {
  override games(_: string, { rules }: Manifest): Games {
    return { format: LEAGUE_FORMAT, rules, tables: {} };
  }
}

function manifestOf({ names, versions: each, games, seats = 2 }: Shape): Manifest {
  const newest = new Map<string, string>();
  const versions = Array.from({ length: names * each }, (_, at): Version => {
    const heading = { name: `bot${at % names}`, version: 1 + Math.floor(at / names) };
    const rivals = [...newest.values()];
    newest.set(heading.name, labelOf(heading));
    return { ...heading, source: `${heading.name}.ts`, rivals };
  });
  return {
    format: LEAGUE_FORMAT,
    ...settingsOf({ games, rules: { players: seats } }),
    seedDigest: digest(SEED),
    versions,
  };
}

/** Each player wins in proportion to its strength. */
function drawn(shape: Shape, seed: string): History {
  const history = new History(new EmptyFolder('league'), manifestOf(shape));
  const rng = Stream.from(seed);
  const cards = Array.from({ length: history.deals }, () => rng.fraction());
  for (const { players, key, record } of history.judge().tables) {
    const seats = players.length;
    const strengths = players.map((player) => 10 ** (eloOf(player) / 400));
    const total = strengths.reduce((sum, strength) => sum + strength);
    for (const { group, from, to } of blocksBetween(0, history.deals)) {
      const tally = { ...emptyTally(seats), deals: to - from };
      for (let game = from * seats; game < to * seats; game++) {
        const luck = rng.fraction() < DEALT_LUCK ? cards[Math.floor(game / seats)] : rng.fraction();
        let winner = game % seats;
        for (let rest = luck * total - strengths[winner]; rest > 0; rest -= strengths[winner])
          winner = (winner + 1) % seats;
        tally.wins[winner]++;
      }
      addTo(record, group, { tally, log: '', milliseconds: 0 });
    }
    players[0].games.tables[key] = record;
  }
  return history;
}

/** The shares of the ratings' intervals, and of those of the changes between versions, that hold the truth. */
export function leagueCoverage(shape: Shape, runs: number): { ratings: number; changes: number } {
  const standings = Array.from(
    { length: runs },
    (_, run) => standingsIn(drawn(shape, `league ${run}`)).standings,
  )
    .flat()
    .filter(({ name }) => name !== YARDSTICK.name);
  const holds = ([low, high]: number[], truth: number): boolean => low <= truth && truth <= high;
  const shareOf = (held: boolean[]): number => held.filter(Boolean).length / held.length;
  return {
    ratings: shareOf(standings.map((one) => holds(one.interval, eloOf(one)))),
    changes: shareOf(
      standings.flatMap(({ change, ...one }) =>
        change ? holds(change.interval, eloOf(one) - eloOf({ ...one, version: change.from })) : [],
      ),
    ),
  };
}

/** Writes a league that has no games missing, and no copies. Gives its number of tables. */
export async function writeLeague(path: string, shape: Shape): Promise<number> {
  const history = drawn(shape, SEED);
  const folder = new LeagueFolder(path);
  await folder.create(history.manifest, SEED);
  await folder.saveManifest(history.manifest);
  for (const member of history.members)
    if (!isAnchor(member) || member.number > 0) await folder.saveGames(member.label, member.games);
  return history.judge().tables.length;
}
