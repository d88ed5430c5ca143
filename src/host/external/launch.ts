// From a bot's command, which is the same on every system, to what this system must start.
import type { SpawnOptions } from 'node:child_process';
import { delimiter, resolve } from 'node:path';
import { IS_WINDOWS, inWindowsQuotes } from '../../sim/command-line.js';
import { isFile } from '../files/read.js';

/** In a command, it stands for Python under whatever name the system has it. */
export const PYTHON = 'python3';
export const PYTHON_FILE = /\.py$/i;
export const BATCH_FILE = /\.(bat|cmd)$/i;

/** A bot's command, and its working directory if that is not ours. */
export interface Program {
  command: string[];
  folder?: string;
}

const ENDINGS = IS_WINDOWS ? ['', '.com', '.exe', '.bat', '.cmd'] : [''];
const FOLDER_SIGN = IS_WINDOWS ? /[/\\]/ : /\//;

const pathFolders = (): string[] =>
  (process.env.PATH ?? '').split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'));

/** On Windows a file without an ending is no program: npm puts a shell script beside each .cmd. */
const fileIn = (folders: string[], names: string[]): string | undefined =>
  folders
    .flatMap((folder) => names.flatMap((name) => ENDINGS.map((ending) => resolve(folder, name + ending))))
    .find((path) => (!IS_WINDOWS || /\.(com|exe|bat|cmd|py)$/i.test(path)) && isFile(path));

/** The file that runs for a program's name, if it is found without the PATH. Windows looks in the working directory. */
export const localProgram = (program: string): string | undefined =>
  IS_WINDOWS || FOLDER_SIGN.test(program) ? fileIn(['.'], [program]) : undefined;

export const programFile = (program: string): string | undefined =>
  localProgram(program) ?? (FOLDER_SIGN.test(program) ? undefined : fileIn(pathFolders(), [program]));

function python(): string {
  if (!IS_WINDOWS) return [PYTHON, 'python'].find(programFile) ?? PYTHON;
  // The one in WindowsApps may only be an advertisement for the Store, so it is the last resort.
  const folders = pathFolders().filter((folder) => !/\bWindowsApps\b/i.test(folder));
  return fileIn(folders, [PYTHON, 'python']) ?? fileIn(folders, ['py']) ?? PYTHON;
}

/** The arguments of `spawn`. Ctrl-C must not reach the bot, where it would look like a fault. */
export function launchOf([named, ...words]: string[]): [string, string[], SpawnOptions] {
  const program = named === PYTHON ? python() : named;
  if (!IS_WINDOWS) return [program, words, { detached: true }];
  const file = programFile(program) ?? program;
  if (PYTHON_FILE.test(file)) return launchOf([PYTHON, file, ...words]);
  // Hidden, it has a console of its own.
  const options = { windowsHide: true, env: { PYTHONIOENCODING: 'utf-8', ...process.env } };
  if (!BATCH_FILE.test(file) || !isFile(file)) return [file, words, options];
  if (words.some((word) => /[\r\n]/.test(word)))
    throw new Error('a batch file takes no line break in a word');
  // Only cmd.exe runs a batch file. It expands a variable once, so a % in the variable's value stays text.
  const line = [file, ...words].map((word) => (/^[\w+:./\\-]+$/.test(word) ? word : inWindowsQuotes(word)));
  return [
    process.env.ComSpec ?? 'cmd.exe',
    ['/d', '/q', '/v:off', '/s', '/c', '"%PRSI_SIM_LINE%"'],
    { ...options, env: { ...options.env, PRSI_SIM_LINE: line.join(' ') }, windowsVerbatimArguments: true },
  ];
}
