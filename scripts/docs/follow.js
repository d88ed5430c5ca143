// Does what a page of the manual tells its reader to do.

import { exec } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { closest } from 'fastest-levenshtein';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const NODE = `"${process.execPath}"`;
const STEP = /^(?:<!-- typed: (.*?) -->\n\n)?```(\w+)\n(.*?)^```/gms;

/** The lines of a diff without one of its two sides. */
const sideOf = (diff, dropped) =>
  diff
    .split('\n')
    .filter((line) => !line.startsWith(dropped))
    .map((line) => line.slice(1))
    .join('\n');

async function run(line, typed, cwd) {
  const command = line
    .replace(/^node /, `${NODE} `)
    .replace(/^prsi-sim /, `${NODE} "${join(ROOT, 'dist/src/cli/main.js')}" `);
  const running = promisify(exec)(command, {
    cwd,
    env: { ...process.env, NO_COLOR: '1', LC_ALL: 'C.UTF-8' },
  });
  running.child.stdin.end(typed?.replaceAll(' ', '\n').concat('\n'));
  return (await running).stdout;
}

/**
 * Goes through a page's blocks in the empty folder `cwd`:
 * - one whose first line is a comment with a file's name is saved, and a `diff` changes the latest such file;
 * - each line of an `sh` is run, and reads the words of a <!-- typed: … --> before it, one to a line;
 * - a `text` quotes lines of the latest output.
 *
 * Gives all that was `printed`, and the page `refreshed`: each quoted line becomes the printed one that is most like it.
 */
export async function follow(page, cwd) {
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/prsi-sim'), 'junction');
  const printed = [];
  let refreshed = page;
  let file = '';
  for (const [block, typed, language, code] of page.matchAll(STEP)) {
    const lines = code.trimEnd().split('\n');
    if (language === 'sh') {
      for (const line of lines) printed.push(await run(line, typed, cwd));
    } else if (language === 'text') {
      const output = printed.at(-1).split(/ *\r?\n/);
      const quoted = lines.map((line) => closest(line, output));
      refreshed = refreshed.replace(block, () => ['```text', ...quoted, '```'].join('\n'));
    } else if (language === 'diff') {
      writeFileSync(file, readFileSync(file, 'utf8').replace(sideOf(code, '+'), sideOf(code, '-')));
    } else {
      file = join(cwd, /^(?:\/\/|#) (\S+)/.exec(code)[1]);
      writeFileSync(file, code);
    }
  }
  return { printed, refreshed };
}
