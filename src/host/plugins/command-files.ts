// The files that an external bot's command names.
import { basename, resolve } from 'node:path';
import { IS_WINDOWS } from '../../sim/command-line.js';
import { BATCH_FILE, localProgram } from '../external/launch.js';
import { isFile } from '../files/read.js';
import { programsIn, pythonModule } from './imports.js';

/** The words that are files. The program itself counts only when it is given as a path, or is a batch file. */
export const commandFiles = (command: string[]): string[] =>
  command.filter((word, at) => (at > 0 || /[/\\]/.test(word) || BATCH_FILE.test(word)) && isFile(word));

/** Where the bot runs: `env -C FOLDER` sets that. */
function folderOf([program, ...words]: string[]): string {
  const [, folder = '.'] = /^(?:-C|--chdir)[=\0]?([^\0]+)/.exec(words.join('\0')) ?? [];
  return resolve(basename(program) === 'env' ? folder : '.');
}

/** Also those in `--flag=FILE`, in the bot's own folder, in Python's `-m MODULE` and in a shell's `-c`. Absolute paths. */
export function commandSources(command: string[]): string[] {
  const folder = folderOf(command);
  const sources = command.slice(1).flatMap((word, at) => {
    if (command[at] === '-m') return pythonModule(folder, `${word}.__main__`);
    if (command[at] === '-c') return programsIn(word, folder);
    return [word, word.replace(/^[^=]*=/, '')].map((path) => resolve(folder, path)).filter(isFile);
  });
  // Windows finds a program without its folder or its ending.
  const program = IS_WINDOWS && localProgram(command[0]);
  return program ? [program, ...sources] : sources;
}
