// Reads and writes the files of a league. Each is replaced whole, so a reader needs no lock.
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type * as v from 'valibot';
import { InputError } from '../../engine/input/errors.js';
import { readSeed } from '../../engine/input/seed.js';
import { checked, checkFormat, parseJson } from '../../formats/check.js';
import { LEAGUE_FORMAT } from '../../formats/constants.js';
import * as schemas from '../../formats/league.js';
import { type Copy, type Games, labelOf, type Manifest } from '../../formats/league.js';
import { MEGABYTE } from '../../formats/text.js';
import { reasonOf } from '../files/errors.js';
import { inTurn, type Waiting } from '../files/lock.js';
import { digest, isFile, readText } from '../files/read.js';
import type { FileUse } from '../files/uses.js';
import { realPathOf, saveFile } from '../files/write.js';

const MAX_FILE_BYTES = 100 * MEGABYTE;
/** So that git leaves the copies' line ends alone, and what is no part of the league out. */
const FOR_GIT = { '.gitattributes': '* -text\n', '.gitignore': '.prsi-sim-*.tmp\n__pycache__/\n' };

function read<Schema extends v.GenericSchema>(path: string, schema: Schema): v.InferOutput<Schema> {
  const stored = parseJson(path, readText("the league's file", path, MAX_FILE_BYTES));
  if (typeof (stored as Partial<Manifest> | null)?.format === 'number')
    checkFormat(path, stored, LEAGUE_FORMAT);
  return checked(path, schema, stored);
}

/** With a line for each entry of its list or table, which makes for short diffs. */
function linedText(value: object, field: string): string {
  const { [field]: long, ...rest } = value as Record<string, object>;
  const isList = Array.isArray(long);
  const lines = Object.entries(long).map(
    ([key, entry]) => `\n    ${isList ? '' : `${JSON.stringify(key)}: `}${JSON.stringify(entry)}`,
  );
  const head = JSON.stringify(rest, null, 2).slice(0, -2);
  return `${head},\n  "${field}": ${isList ? '[' : '{'}${lines.join(',')}\n  ${isList ? ']' : '}'}\n}\n`;
}

function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw new InputError(`cannot make the folder ${path}: ${reasonOf(error)}.`);
  }
}

export class LeagueFolder {
  private readonly manifestPath: string;

  constructor(readonly path: string) {
    if (path.trim() === '') throw new InputError("name the league's folder.");
    this.manifestPath = join(path, 'league.json');
  }

  get exists(): boolean {
    return isFile(this.manifestPath);
  }

  /** One command at a time changes the list of versions, and one plays. The two may go on at once. */
  locked<T>(part: 'versions' | 'games', waiting: Waiting, work: () => Promise<T>): Promise<T> {
    return inTurn(join(this.path, `${part}.lock`), waiting, work);
  }

  async create(
    settings: Omit<Manifest, 'format' | 'seedDigest' | 'versions'>,
    given?: string,
  ): Promise<Manifest> {
    if (this.exists)
      throw new InputError(`there is a league in ${this.path} already. Name another folder with --league.`);
    const seedPath = join(this.path, 'seed');
    // Whoever knows the seed knows the hands, so it must be too long to guess.
    const seed =
      given === undefined
        ? isFile(seedPath)
          ? this.storedSeed()
          : randomBytes(16).toString('hex')
        : readSeed(given);
    makeFolder(this.path);
    const other = readdirSync(this.path).find((name) => name !== 'seed' && !name.startsWith('.'));
    if (other)
      throw new InputError(
        `${this.path} has other files, such as ${other}, and no league.json. Name a new or empty folder with --league.`,
      );
    for (const [name, text] of Object.entries(FOR_GIT))
      if (!existsSync(join(this.path, name))) await this.save(join(this.path, name), text);
    await this.save(seedPath, `${seed}\n`);
    const manifest = { format: LEAGUE_FORMAT, ...settings, seedDigest: digest(seed), versions: [] };
    await this.saveManifest(manifest);
    return manifest;
  }

  manifest(): Manifest {
    if (!this.exists)
      throw new InputError(
        `there is no league in the folder ${this.path}. Start one with prsi-sim league add, or name its folder with --league.`,
      );
    const manifest = read(this.manifestPath, schemas.manifest);
    const earlier = new Set<string>();
    for (const version of manifest.versions) {
      if (earlier.has(labelOf(version)) || !version.rivals.every((rival) => earlier.has(rival)))
        throw new InputError(
          `${this.manifestPath} is damaged: ${labelOf(version)} is there twice, or has a rival that is not.`,
        );
      earlier.add(labelOf(version));
    }
    return manifest;
  }

  saveManifest(manifest: Manifest): Promise<void> {
    return this.save(this.manifestPath, linedText(manifest, 'versions'));
  }

  seed({ seedDigest }: Manifest): string {
    const seed = this.storedSeed();
    if (digest(seed) !== seedDigest)
      throw new InputError(`${join(this.path, 'seed')} is not the seed that this league was made with.`);
    return seed;
  }

  copyFolder(label: string): string {
    return join(this.path, 'bots', label);
  }

  hasCopy(label: string): boolean {
    return isFile(`${this.copyFolder(label)}.json`);
  }

  copy(label: string): Copy {
    return read(`${this.copyFolder(label)}.json`, schemas.copy);
  }

  saveCopy(label: string, copy: Copy): Promise<void> {
    return this.save(`${this.copyFolder(label)}.json`, linedText(copy, 'files'));
  }

  gamesPath(label: string): string {
    return join(this.path, 'games', `${label}.json`);
  }

  games(label: string, { rules }: Manifest): Games {
    const path = this.gamesPath(label);
    if (!existsSync(path)) return { format: LEAGUE_FORMAT, rules, tables: {} };
    const games = read(path, schemas.games);
    if (isDeepStrictEqual(games.rules, rules)) return games;
    throw new InputError(
      `${path} was played under other rules than league.json has now. Put them back, or start a new league.`,
    );
  }

  saveGames(label: string, games: Games): Promise<void> {
    return this.save(this.gamesPath(label), linedText(games, 'tables'));
  }

  /** A report must not take the place of one of the league's own files. */
  refuseOutputs(uses: FileUse[]): void {
    const isOwn = (path: string): boolean =>
      /^(league\.json$|(bots|games)[/\\])/i.test(relative(realPathOf(this.path), realPathOf(path)));
    const own = uses.find(({ path, isWritten }) => isWritten && isOwn(path));
    if (own) throw new InputError(`${own.path} is among the league's own files. Name another file.`);
  }

  private storedSeed(): string {
    return readSeed(readText("the league's seed", join(this.path, 'seed'), 1024));
  }

  private save(path: string, text: string): Promise<void> {
    makeFolder(dirname(path));
    return saveFile("the league's file", path, text);
  }
}
