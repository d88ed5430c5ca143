// How a strategy is written on the command line: `mcts:iterations=2000`, `./mine.ts`, `bot.py` or `exec:python3 bot.py`.
import { join, split } from 'shlex';
import { InputError, messageOf, quote } from '../../engine/input/errors.js';
import type { Values } from '../../engine/input/settings.js';
import { IS_WINDOWS } from '../../sim/command-line.js';

export interface Spec {
  /** A built-in's name or a path. */
  source: string;
  options: [string, unknown][];
  command?: string[];
}

/** How a league's version starts, as in `league:mine@3`. */
export const KEPT = /^league:/i;

const OPTIONS_START = /:(?=\s*[\p{L}_][\p{L}\d_-]*\s*=)/u;
const OPTION = /\s*([^=,]+?)\s*=\s*(?:"((?:[^"]|"")*)"|([^,"][^,]*?|))\s*(?:,|$)/y;
const MAX_SPEC_LENGTH = 4096;

function parseOptions(text: string): [string, string][] {
  const options: [string, string][] = [];
  for (let at = 0; text.slice(at).trim() !== ''; at = OPTION.lastIndex) {
    OPTION.lastIndex = at;
    const match = OPTION.exec(text);
    if (!match) {
      throw new InputError(
        `expected key=value, not ${quote(text.slice(at))}. A value with a comma goes in double quotes.`,
      );
    }
    options.push([match[1], match[2]?.replaceAll('""', '"') ?? match[3]]);
  }
  return options;
}

/** Leaves a backslash an escape only before a quote or a space, so that a Windows path needs no quotes. */
const keepingBackslashes = (text: string): string =>
  text.replace(/'[^']*'|"((?:\\"|[^"])*)"|\\[ "']?/g, (piece, quoted?: string) => {
    if (quoted !== undefined) return `"${quoted.replace(/\\(?!")/g, '\\\\')}"`;
    return piece === '\\' ? '\\\\' : piece;
  });

/** What `commandSpec` writes is read alike on every system. */
export function parseCommand(text: string, isWindows = IS_WINDOWS): string[] {
  try {
    const command = split(isWindows ? keepingBackslashes(text) : text);
    if (command.length === 0) throw new Error('it is empty');
    return command;
  } catch (error) {
    throw new InputError(`cannot read the command after exec: ${messageOf(error)}.`);
  }
}

export function parseSpec(typed: string): Spec {
  const text = typed.trim();
  if (text.length > MAX_SPEC_LENGTH)
    throw new InputError(`a strategy is at most ${MAX_SPEC_LENGTH} characters long.`);
  if (/^exec:/i.test(text)) return { source: 'exec', options: [], command: parseCommand(text.slice(5)) };
  const at = text.search(OPTIONS_START);
  if (at < 0) return { source: text, options: [] };
  return { source: text.slice(0, at).trim(), options: parseOptions(text.slice(at + 1)) };
}

export function specText(source: string, options: Values): string {
  const pairs = Object.entries(options).map(([name, value]) => {
    const text = String(value);
    return `${name}=${/[,"]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text}`;
  });
  return pairs.length > 0 ? `${source}:${pairs.join(',')}` : source;
}

export const commandSpec = (command: string[]): string => `exec:${join(command)}`;
