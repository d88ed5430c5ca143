import { execFileSync, execSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as api from 'prsi-sim';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from './support/cli.js';
import { runHere } from './support/here.js';

const page = (name) => readFileSync(join(ROOT, name), 'utf8');

/** The lines of a diff without one of its two sides. */
const sideOf = (diff, dropped) =>
  diff
    .split('\n')
    .filter((line) => !line.startsWith(dropped))
    .map((line) => line.slice(1))
    .join('\n');

/**
 * Saves each block that names its file, runs the scripts among them, applies each diff to the latest file, and runs each
 * command. With `quotes`, each line of a text block must be in what was printed last.
 */
async function follow(name, cwd, { quotes = false } = {}) {
  const printed = [];
  let file = '';
  for (const [, language, code] of page(name).matchAll(/^```(ts|js|toml|sh|diff|text)\n(.*?)^```/gms)) {
    const lines = code.trim().split('\n');
    if (language === 'text') {
      if (quotes) expect(printed.at(-1).split('\n')).toEqual(expect.arrayContaining(lines));
    } else if (language === 'diff') {
      writeFileSync(file, readFileSync(file, 'utf8').replace(sideOf(code, '+'), sideOf(code, '-')));
    } else if (language === 'sh') {
      for (const line of lines) {
        if (!line.startsWith('prsi-sim ')) {
          execSync(line, { cwd });
          continue;
        }
        const { status, stdout, stderr } = await runHere(line.replace(/^prsi-sim /, ''), { cwd });
        expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
        printed.push(stdout);
      }
    } else {
      file = join(cwd, /^(?:\/\/|#) (\S+)/.exec(code)[1]);
      writeFileSync(file, code);
      if (language === 'js') printed.push(execFileSync(process.execPath, [file], { cwd, encoding: 'utf8' }));
    }
  }
  return printed;
}

test('the tutorial leads from a bot that loses to greedy to one that beats it, with the figures that it quotes', async () => {
  const printed = await follow('docs/tutorial.md', folderWith(), { quotes: true });
  expect(printed[1]).toContain('greedy is better than mine.');
  expect(printed.at(-1)).toContain('attacker is better than greedy.');
}, 180_000);

test("a pub's rules are explained, played and swept as the manual says", async () => {
  const [explained, match, sweep] = await follow('docs/house-rules.md', folderWith());
  expect(explained).toContain('An eight makes the next player stand.');
  expect(explained).toContain('The under of leaves answers any debt');
  expect(match).toContain('rules: pub, cards.8=skip, cards.UL=joker+cancel');
  expect(sweep).toMatch(/cards\.8 +│ +greedy\/random │ +mcts:iterations=50\/greedy/);
});

test('the examples of the API reference run', async () => {
  const cwd = folderWith();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/prsi-sim'), 'junction');
  const [check, steps, player, match] = await follow('docs/api.md', cwd);
  expect(check).toContain('No problems');
  expect(steps).toMatch(/^hands .*\n-?\d\n$/s);
  expect(player).toMatch(/^Seat [01] wins/);
  expect(match).toMatch(/^0\.\d+ \[/);
});

test('the API reference names every export', () => {
  // Only code counts: "play" and "replay" are also ordinary words.
  const code = page('docs/api.md')
    .match(/^```.*?^```|`[^`]+`/gms)
    .join('\n');
  expect(Object.keys(api).filter((name) => !new RegExp(`\\b${name}\\b`).test(code))).toEqual([]);
});

test('links between pages lead somewhere', () => {
  const pages = readdirSync(join(ROOT, 'docs')).filter((file) => file.endsWith('.md'));
  for (const name of ['README.md', ...pages.map((file) => `docs/${file}`)]) {
    for (const [, target] of page(name).matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      expect(
        () => readFileSync(join(ROOT, dirname(name), target)),
        `${name} links to ${target}`,
      ).not.toThrow();
    }
  }
});
