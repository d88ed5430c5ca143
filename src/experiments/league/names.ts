// What a bot is called in a league, and so whose next version it is.
import { existsSync } from 'node:fs';
import { basename, dirname, parse, resolve } from 'node:path';
import { InputError, quote } from '../../engine/input/errors.js';
import { nameKey } from '../../engine/input/names.js';
import { ANCHORS, MAX_NAME_LENGTH, NAME, type Version } from '../../formats/league.js';

export interface Newcomer {
  /** As a version stores it. */
  source: string;
  /** The file that gives it its name, if one does. */
  path?: string;
}

type Known = Pick<Version, 'name' | 'source'>;

const isSame = (a: string, b: string): boolean => nameKey(a) === nameKey(b);
const isAnchors = (name: string): boolean => ANCHORS.some((anchor) => isSame(anchor, name));
const tidied = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}._]+/gu, '-')
    .slice(-(MAX_NAME_LENGTH - 4))
    .replace(/^[._-]+|-+$/g, '') || 'bot';
const stemOf = (path: string): string => tidied(parse(path).name);

export function chosenName(typed: string, versions: Version[]): string {
  const name = typed.trim().normalize().toLowerCase().replace(/\s+/g, '-');
  if (!NAME.test(name) || name.length > MAX_NAME_LENGTH)
    throw new InputError(
      `a name has up to ${MAX_NAME_LENGTH} letters, digits, dots and dashes, unlike ${quote(typed)}.`,
    );
  if (isAnchors(name)) throw new InputError(`${name} is in every league already. Choose another name.`);
  return versions.find((known) => isSame(known.name, name))?.name ?? name;
}

/** `together` are all that one command adds. Sources are paths from `home`. */
function nameFor({ source, path }: Newcomer, together: Newcomer[], versions: Known[], home: string): string {
  const known = versions.findLast((version) => version.source === source);
  if (known) return known.name;
  if (path === undefined)
    throw new InputError(`${source} has no file to be named after. Give it a name with --name.`);
  const stem = isAnchors(stemOf(path)) ? `my-${stemOf(path)}` : stemOf(path);
  const holderOf = (name: string): Known | undefined =>
    versions.findLast((version) => isSame(version.name, name));
  // As from week1/dan.py to week2/dan.py, or to another place altogether.
  const hasMoved = (holder: Known): boolean =>
    !together.some((other) => other.source === holder.source) &&
    (holder.source.replace(/\d+/g, '') === source.replace(/\d+/g, '') ||
      !existsSync(resolve(home, holder.source)));
  const hasNamesake = together.some(
    (other) => other.source !== source && other.path && isSame(stemOf(other.path), stemOf(path)),
  );
  const longer = tidied(`${basename(dirname(resolve(path)))}-${stemOf(path)}`);
  const candidates = hasNamesake || holderOf(longer) ? [longer] : [stem, longer];
  for (let number = 2; ; number++) {
    for (const name of candidates.splice(0)) {
      const holder = holderOf(name);
      if (holder ? hasMoved(holder) : !isAnchors(name)) return holder?.name ?? name;
    }
    candidates.push(`${longer}-${number}`);
  }
}

/** Two bots of one command are never versions of each other. */
export function namesFor(bots: Newcomer[], versions: Known[], home: string): string[] {
  const added: Known[] = [];
  for (const bot of bots) {
    const name = nameFor(bot, bots, [...versions, ...added], home);
    if (added.some((other) => other.name === name))
      throw new InputError(
        `two of these bots would both be ${name}. Add ${bot.source} by itself, with --name.`,
      );
    added.push({ name, source: bot.source });
  }
  return added.map(({ name }) => name);
}
