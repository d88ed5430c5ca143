import { parseMove, parsePosition, positionText } from 'prsi-sim/core';
import { expect, test } from 'vitest';
import { readAims } from '../../dist/src/experiments/tune/aims.js';
import { parseRuleFile } from '../../dist/src/formats/rule-file.js';
import { run } from '../support/cli.js';
import { runJsonHere } from '../support/here.js';

const SPACES = ['\u00a0', '\u202f', '\u2009', ' \u200b', '\u2060 \u00ad'];

test.each(SPACES)('%j is read as a space', async (space) => {
  const isReadAlike = (read, text) => expect(read(text.replaceAll(' ', space))).toEqual(read(text));
  isReadAlike((text) => parseRuleFile('r.toml', text), ' handSize = 5 \n[cards]\nzelený spodek = skip');
  isReadAlike((text) => parseRuleFile('r.json', text), '{ "handSize": 5 }');
  isReadAlike((text) => positionText(parsePosition(text)), 'hands 7H 8L, ? ?; pile 9H; seat 1 ');
  isReadAlike(readAims, 'seat advantage under 0.5, 20 to 30 turns');
  isReadAlike(parseMove, 'červený svršek na kule');
  const words = ['--games', '1 000', '--rule', 'handSize = 5 ', '--preset', ' pub'];
  const typed = words.map((word) => `"${word.replaceAll(' ', space)}"`).join(' ');
  expect(await runJsonHere(typed)).toMatchObject({ games: 1000, rules: { handSize: 5 } });
});

test('typographic quotes, dashes and signs are read as meant', () => {
  const rules = { handSize: 5, recycle: 'flip' };
  expect(parseRuleFile('r.toml', 'hand‑size = ‘5’\nrecycle = „flip“').rules).toEqual(rules);
  expect(parseRuleFile('r.json', '{“hand–size”: 5, “recycle”: “flip”}').rules).toEqual(rules);
  expect(readAims('20–30 turns, skill gap ≥ −2')).toEqual(readAims('20-30 turns, skill gap >= -2'));
  expect(parseMove('kule–8')).toBe(parseMove('8B'));
});

test.each([
  [['--games\u00a0100'], 'word 1 after prsi-sim has a no-break space (U+00A0)'],
  [['--seed', '7\u00a0--json'], '--json is joined to the word before it'],
  [['–games', '100'], 'a typographic dash (U+2013)'],
  [['--a', '“greedy”'], 'word 2 after prsi-sim has a typographic quote (U+201C)'],
  [['--rules', 'house.toml\u200b'], 'an invisible character (U+200B)'],
])('what a shell passes on as %j is named @cases', async (words, message) => {
  expect(await run(words)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('a pasted move is played @slow', async () => {
  const play = (input) => run('play --against greedy --seed 1 --lang en', { input });
  expect(await play('\u200b0\u00a0\n')).toEqual(await play('0\n'));
});

test.each(['', ' \r\n\u00a0', '# Ours\n', '[rules]\n', '/* Ours */'])('the rule file %j is empty', (text) => {
  expect(() => parseRuleFile('r.toml', text)).toThrow('it is empty');
});

test.each(['{}', 'preset = "standard"'])('the rule file %j changes nothing', (text) => {
  expect(parseRuleFile('r', text).rules).toEqual({});
});
