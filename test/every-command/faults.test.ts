// A fault is named, with its real owner and cause.
import { existsSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { quickPlugin } from '../support/bots.js';
import { folderWith, run, workIn } from '../support/cli.js';
import { COMMANDS, lineOf, perform, takes } from '../support/commands.js';

const withBot = (members, preamble) => workIn(folderWith({ 'bot.cjs': quickPlugin(members, preamble) }));
const wordsOf = ({ stdout, stderr }) => stdout + stderr;
/** Where a command has threads, the fault must cross from them. */
const onThreads = (line) => line.replace('--in-process', line.startsWith('advise') ? '' : '--threads 1');

describe.each(Object.keys(COMMANDS))('%s', (name) => {
  test('names a bot whose async newGame is rejected @cases', async () => {
    withBot("async newGame() { throw new Error('no book'); }");
    const outcome = await perform(onThreads(lineOf(name, './bot.cjs')));
    expect(wordsOf(outcome)).toMatch(
      /strategy mine threw Error: no book \(in its async newGame\)\n +at .*bot\.cjs/,
    );
    expect(outcome.status).toBe(1);
  });

  test('warns of an async newGame that finishes late', async () => {
    withBot('async newGame() { await null; }');
    const outcome = await perform(lineOf(name, './bot.cjs'));
    expect(wordsOf(outcome)).toContain('mine has an async newGame that goes on after the first move');
    expect(outcome.status).toBe(0);
  });

  test('names a program that cannot start, and says how to set its folder @cases', async () => {
    withBot();
    const { status, stderr } = await perform(lineOf(name, 'exec:./bot.cjs/bot'));
    expect(stderr).toMatch(/cannot start \.\/bot\.cjs\/bot: not a directory.*exec:env -C FOLDER NAME=value/);
    expect(status).toBe(2);
  });

  if (name === 'train' || name === 'advise' || name === 'replay') return;

  // Vitest would hear of the error too, so this takes a process.
  test('names a bot whose timer ends the process, and saves the result @cases', async () => {
    const cwd = withBot(
      'newGame() { if (++games === GAMES) setImmediate(() => process.exit(0)); }'.replace(
        'GAMES',
        name === 'play' ? 1 : 9,
      ),
      'let games = 0;',
    );
    const out = takes(name, '--out') ? '--out r.json' : '';
    const outcome = await run(lineOf(name, './bot.cjs', out), {
      cwd,
      input: null,
      ...(name === 'play' && { input: '0\n'.repeat(12) }),
    });
    expect(wordsOf(outcome)).toMatch(/strategy mine called process\.exit\(0\) \(in a timer or a promise/);
    expect(outcome.stderr).not.toContain('dist/src');
    if (out) expect([outcome.status, existsSync('r.json')]).toEqual([1, true]);
  });
});

test.each(['match', 'series', 'tournament', 'sweep'])(
  '%s gives a bot a view of its own to spoil',
  async (name) => {
    withBot(
      'choose(view) { const [move] = view.constructor.prototype.legalMoves.call(view); view.legalMoves = () => [999]; return move; }',
    );
    writeFileSync('other.cjs', quickPlugin('', '', 'other'));
    for (const flags of ['', '--on-fault forfeit']) {
      const { status, stdout, stderr } = await perform(
        lineOf(name, './bot.cjs', flags).replace('greedy', './other.cjs'),
      );
      expect([status, stderr]).toEqual([0, '']);
      expect(stdout).not.toContain('forfeited');
    }
  },
);
