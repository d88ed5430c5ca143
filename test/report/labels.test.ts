import fc from 'fast-check';
import { renderReport, runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { shortLabels } from '../../dist/src/report/labels.js';
import { documentOf } from '../../dist/src/report/present.js';
import { documentText } from '../../dist/src/report/text.js';

const shown = (labels) => {
  const short = shortLabels(new Set(labels));
  return labels.map((label) => short.get(label) ?? label);
};

test.each([
  [
    ['greedy', 'mcts:iterations=20'],
    ['greedy', 'mcts:iterations=20'],
  ],
  [['exec:python3 /home/somebody/projects/prsi/bots/mine.py'], ['exec…/projects/prsi/bots/mine.py']],
  [
    ['/home/somebody/old/projects/prsi/bots/mine.ts', '/home/somebody/new/projects/prsi/bots/mine.ts'],
    ['…/old/projects/prsi/bots/mine.ts', '…/new/projects/prsi/bots/mine.ts'],
  ],
  [
    ['mcts:iterations=1,exploration=0.25,trust=0.5', 'mcts:iterations=2,exploration=0.25,trust=0.5'],
    ['mcts:iterations=1…,trust=0.5', 'mcts:iterations=2…,trust=0.5'],
  ],
])('%j keep what tells them apart', (labels, short) => {
  expect(shown(labels)).toEqual(short);
});

test('labels stay distinct', () => {
  const label = fc.array(fc.constantFrom('/somewhere-far-off', ',option=true', ' --depth', '/a.ts', '…'));
  fc.assert(
    fc.property(fc.uniqueArray(label.map((words) => words.join(''))), (labels) => {
      expect(new Set(shown(labels)).size).toBe(labels.length);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a terminal has the short label, and a page and a CSV the whole one too', async () => {
  const label = 'mcts:iterations=2,exploration=0.25,trust=0.5';
  const result = await runMatch({ players: [label, 'random'], games: 20, seed: '1', inProcess: true });
  expect(documentText(documentOf(result), false)).not.toContain(label);
  expect(await renderReport(result, 'md')).toContain(`is short for ${label}`);
  expect(await renderReport(result, 'csv')).toContain(label);
});
