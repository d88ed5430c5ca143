import { homedir } from 'node:os';
import { dirname, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { realPathOf } from '../../host/files/write.js';
import type { LeagueFolder } from '../../host/league/folder.js';
import { canonicalPath } from '../../host/plugins/entrants.js';

const MAX_LENGTH = 400;
/** The lines of a fault's message that lead to a game. */
const OF_THE_GAME = /^\s*(Where|Position|Legal moves|Replay):/;

/** A message about a version, on one line and without a full stop. It is published, so it has no path of this machine. */
export function reasonFrom(message: string, league: LeagueFolder, label: string): string {
  const copy = realPathOf(league.copyFolder(label));
  const spellings = (folder: string): string[] => [
    pathToFileURL(folder).href,
    folder,
    folder.replaceAll(sep, '/'),
  ];
  const others = [dirname(realPathOf(league.path)), resolve('.'), homedir()].filter(
    (folder) => folder !== dirname(folder),
  );
  const starts = [canonicalPath(copy), ...[copy, ...others].flatMap(spellings)];
  const text = starts
    .reduce((rest, start) => rest.replaceAll(`${start}/`, '').replaceAll(start + sep, ''), message)
    .replace(`strategy ${label} `, 'It ')
    .split('\n')
    .filter((line) => !OF_THE_GAME.test(line))
    .join(' ')
    .replace(/\s+/g, ' ')
    .replace(/[.\s]+$/, '');
  // A traceback ends in what matters.
  return text.length > MAX_LENGTH
    ? `${text.slice(0, MAX_LENGTH / 2)} … ${text.slice(-MAX_LENGTH / 2)}`
    : text;
}
