// Commands as the user's shell reads them. What is stored is quoted for a POSIX shell on every system.
import { quote, split } from 'shlex';

const { process: node, navigator: browser } = globalThis as {
  process?: { platform: string };
  navigator?: { platform: string };
};

export const IS_WINDOWS = /^win/i.test(node?.platform ?? browser?.platform ?? '');

/** To zsh, a bare word that starts with `=` names a program. */
const posixWord = (word: string): string => quote(word).replace(/^=.*/, "'$&'");

/** A doubled quote, unlike `\"`, leaves cmd.exe inside the quotes, however often a script hands the word on. */
export const inWindowsQuotes = (text: string): string =>
  `"${text.replace(/(\\*)("|$)/g, '$1$1$2$2').replace(/[\r\n]/g, ' ')}"`;

/** Even between quotes, cmd.exe expands `%NAME%` and PowerShell `$NAME`, but neither knows a name in quotes. */
function windowsWord(word: string): string {
  if (/^[\w+=:./\\-]+$/.test(word)) return word;
  const pieces = word.split(/%.*[%:]/s.test(word) ? /([%$])/ : /(\$)/);
  return pieces.map((piece, at) => (at % 2 ? piece : piece && inWindowsQuotes(piece))).join('') || '""';
}

export const shellWords = (words: string[], isWindows = IS_WINDOWS): string =>
  words.map(isWindows ? windowsWord : posixWord).join(' ');

export const commandLine = (words: string[]): string => shellWords(['prsi-sim', ...words]);

export const storedCommand = (words: string[]): string => shellWords(['prsi-sim', ...words], false);

export function shownCommand(stored: string): string {
  try {
    return IS_WINDOWS ? shellWords(split(stored)) : stored;
  } catch {
    // A result that was edited may leave a quote open.
    return shellWords([stored]);
  }
}
