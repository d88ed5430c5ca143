// What the studies of the trained players share. Each part is one table. No seed here is used in training.
import { type MatchOptions, type MatchResult, type Rules, runMatch } from 'prsi-sim';
import { describeRules } from '../../src/engine/nearest-preset.js';
import { count, percent, rate, signed } from '../../src/report/figures.js';
import { Z } from '../../src/stats/intervals.js';

export interface Part {
  /** The first row is the head. */
  table: string[][];
  data: unknown;
  /** A vega-lite specification, which is drawn as NAME.svg. */
  chart?: object;
}

const GAMES = 20_000;
export const SEED = 'study';

export const play = (players: string[], options: Partial<MatchOptions> = {}): Promise<MatchResult> =>
  runMatch({ players, games: GAMES, seed: SEED, ...options });

export const wins = ({ players }: MatchResult, at = 0): string =>
  `${rate(players[at].winRate, players[at].interval).join(' (')})`;

export const summary = ({ rules, games, unfinished, turns, players }: MatchResult): object => ({
  rules: describeRules(rules),
  games,
  unfinished,
  meanTurns: turns.mean,
  players: players.map(({ label, wins, interval }) => ({ label, wins, interval })),
});

export async function matches(
  heading: string,
  lineups: [name: string, players: string[], options?: Partial<MatchOptions>][],
): Promise<Part> {
  const table = [[heading, 'Rules', 'Games', 'Wins (95% interval)', 'Unfinished', 'Mean turns']];
  const data = [];
  for (const [name, players, options] of lineups) {
    const result = await play(players, options);
    const { rules, games, unfinished, turns } = result;
    table.push([
      name,
      describeRules(rules),
      count(games),
      wins(result),
      percent(unfinished / games, 2),
      turns.mean.toFixed(0),
    ]);
    data.push(summary(result));
  }
  return { table, data };
}

interface Lead {
  rules: string;
  players: number;
  games: number;
  lead: number;
  error: number;
}

/** One player at a table of `greedy`, set against the mean of those others. */
export async function survey(player: string, ruleSets: Partial<Rules>[]): Promise<Part & { data: Lead[] }> {
  const data: Lead[] = [];
  for (const changes of ruleSets) {
    const { rules, games, players } = await play([player, 'greedy'], {
      rules: changes,
      inProcess: true,
      games: 3000,
    });
    const [own, ...others] = players.map(({ winRate }) => winRate);
    const mean = others.reduce((sum, share) => sum + share) / others.length;
    // The standard error of independent games, which sharing deals only lowers.
    const error = Math.sqrt((own + mean / others.length - (own - mean) ** 2) / games);
    data.push({ rules: describeRules(rules), players: rules.players, games, lead: own - mean, error });
  }
  const rows = [...new Set(data.map(({ players }) => players))].sort().map((players) => {
    const found = data.filter((row) => row.players === players).sort((a, b) => a.lead - b.lead);
    const clearly = (sign: number): number =>
      found.filter(({ lead, error }) => sign * lead > Z * error).length;
    const leads = [found[0], found[found.length >> 1]].map(({ lead }) => signed(100 * lead));
    return [...[players, found.length, clearly(1), clearly(-1)].map(String), ...leads];
  });
  return {
    table: [
      ['Players', 'Rule sets', 'Clearly ahead', 'Clearly behind', 'Smallest lead', 'Median lead'],
      ...rows,
    ],
    data,
  };
}
