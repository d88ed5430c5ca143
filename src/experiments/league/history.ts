// A league as its folder has it: the members, their tables in the one order in which they count, and who is set aside.
import { InputError } from '../../engine/input/errors.js';
import {
  ANCHORS,
  type Games,
  labelOf,
  type Manifest,
  type TableRecord,
  type Version,
} from '../../formats/league.js';
import type { LeagueFolder } from '../../host/league/folder.js';
import { emptyRecord, isSound } from './records.js';

/** A bot keeps faulting if it forfeits this many of a table's first games. */
const MAX_FAULTS = 5;
const PROBATION_GAMES = 500;

export interface Member extends Version {
  label: string;
  /** Its place among the members. */
  number: number;
  games: Games;
}

export interface Table {
  /** The first is the one for whom it was set, and whose file has it. */
  players: Member[];
  key: string;
  record: TableRecord;
}

export const isAnchor = ({ version }: Version): boolean => version === 0;

/** Each rival sits at as many tables as there are other seats. One table has built-ins alone, whoever is set aside. */
function companiesOf(anchors: string[], rivals: string[], seats: number): string[][] {
  const from = (all: string[], first: number): string[] =>
    Array.from({ length: seats - 1 }, (_, seat) => all[(first + seat) % all.length]);
  const all = [...anchors, ...rivals];
  const companies = all.length === 0 ? [] : [from(anchors, 0), ...all.map((_, first) => from(all, first))];
  return [...new Map(companies.map((company) => [company.toSorted().join(), company])).values()];
}

/** The user's bot that first forfeited too many games there, and the number of the game in which it did. */
export function faulterAt({ players, record }: Table): { member: Member; game: number } | undefined {
  const faulters = (record.faults?.games ?? []).flatMap((games, at) =>
    games[MAX_FAULTS - 1] < PROBATION_GAMES && !isAnchor(players[at])
      ? { member: players[at], game: games[MAX_FAULTS - 1] }
      : [],
  );
  return faulters.sort((a, b) => a.game - b.game)[0];
}

export class History {
  readonly members: Member[];
  /** That each table should have. */
  readonly deals: number;
  private readonly tables: Table[];

  constructor(
    readonly folder: LeagueFolder,
    readonly manifest: Manifest,
  ) {
    const seats = manifest.rules.players;
    const anchors = ANCHORS.map((name): Version => ({ name, version: 0, source: name, rivals: [] }));
    this.deals = Math.ceil(manifest.games / seats);
    this.members = [...anchors, ...manifest.versions.filter(({ isRemoved }) => !isRemoved)].map(
      (version, number) => ({
        ...version,
        label: labelOf(version),
        number,
        games: folder.games(labelOf(version), manifest),
      }),
    );
    const byLabel = new Map(this.members.map((member) => [member.label, member]));
    this.tables = this.members.flatMap((host) =>
      companiesOf(ANCHORS.slice(0, host.number), host.rivals, seats).flatMap((company) => {
        const others = company.flatMap((label) => byLabel.get(label) ?? []);
        const key = company.join(' ');
        const record = host.games.tables[key] ?? emptyRecord(seats);
        if (!isSound(record, seats))
          throw new InputError(
            `${folder.gamesPath(host.label)} is damaged: the games against ${key} do not add up. Delete it to play them again.`,
          );
        return others.length < company.length ? [] : { players: [host, ...others], key, record };
      }),
    );
  }

  /**
   * Who is set aside and why, and the tables that count. A table is passed over once one of its players is
   * set aside, so it makes no difference whether it was played before that was known.
   */
  judge(): { reasons: Map<Member, string>; tables: Table[] } {
    const reasons = new Map<Member, string>();
    for (const member of this.members) {
      const reason = member.problem ?? member.games.unable;
      if (reason !== undefined) reasons.set(member, reason);
    }
    const counts = ({ players }: Table): boolean => !players.some((player) => reasons.has(player));
    for (const table of this.tables) {
      const faulter = counts(table) && faulterAt(table);
      if (!faulter) continue;
      const others = table.players.filter((player) => player !== faulter.member).map(({ label }) => label);
      const { deed } = table.record;
      reasons.set(
        faulter.member,
        `It forfeited ${MAX_FAULTS} of its first ${faulter.game + 1} games against ${others.join(' and ')}${deed ? `. In one, it ${deed}` : ''}`,
      );
    }
    return { reasons, tables: this.tables.filter(counts) };
  }

  gamesMissingAt(tables: Table[]): number {
    const deals = tables.reduce((sum, { record }) => sum + Math.max(0, this.deals - record.deals), 0);
    return deals * this.manifest.rules.players;
  }
}
