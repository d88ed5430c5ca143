// Why a bot does not start. The system blames a missing file even for a script that is there.
import { existsSync } from 'node:fs';
import { IS_WINDOWS } from '../../sim/command-line.js';
import { reasonOf } from '../files/errors.js';
import { bytesAt, isFile } from '../files/read.js';
import { PYTHON, programFile } from './launch.js';

const NO_SHELL = `No shell runs the command: to set its folder or variables, ${
  IS_WINDOWS ? 'start it from a .bat file' : 'write "exec:env -C FOLDER NAME=value COMMAND"'
}`;

function firstLineOf(file: string): string {
  try {
    return String(bytesAt(file, 0, 256)).split(/[\n\0]/)[0];
  } catch {
    return '';
  }
}

/** What is wrong with a script's #! line. Some such scripts do start, in the wrong program, so this is asked first. */
export function scriptFlaw(program: string): string | undefined {
  const file = IS_WINDOWS ? undefined : programFile(program);
  const line = file ? firstLineOf(file) : '';
  // The system hands such a file to sh, which may do for a shell script.
  if (line.startsWith('\ufeff#!') && !/sh$/.test(line))
    return 'a byte-order mark stands before its #! line. Save it as UTF-8 without one';
  if (!line.startsWith('#!')) return undefined;
  const [interpreter, ...words] = line.slice(2).trim().split(/\s+/);
  const named =
    interpreter.endsWith('/env') && words.length === 1 && !/^-|=/.test(words[0]) ? words[0] : undefined;
  // After a flag, the carriage return is no part of a program's name.
  if (line.endsWith('\r') && (words.length === 0 || named))
    return 'its #! line ends in a carriage return, as on Windows (CRLF). Save it with LF line ends';
  if (interpreter && !existsSync(interpreter))
    return `its #! line names ${interpreter}, which does not exist`;
  return named && !programFile(named) ? `its #! line names ${named}, which is not on the PATH` : undefined;
}

export function whyUnstartable(program: string, error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (program === PYTHON && code === 'ENOENT') return 'Python is not installed, or is not on the PATH';
  if (IS_WINDOWS && !programFile(program) && isFile(program))
    return 'Windows cannot run such a file. Name its interpreter before it';
  if (!programFile(program)) return `${reasonOf(error)}. ${NO_SHELL}`;
  if (IS_WINDOWS) return reasonOf(error);
  if (code === 'EACCES') return `it is not executable. Run chmod +x on it, or name its interpreter before it`;
  return code === 'ENOENT' ? 'it is there, but the program that loads it is missing' : reasonOf(error);
}
