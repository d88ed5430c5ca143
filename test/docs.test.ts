import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { follow } from '../scripts/docs/follow.js';
import { folderWith, ROOT } from './support/cli.js';

const page = (name) => readFileSync(join(ROOT, name), 'utf8');

// These lines carry each guide's story, so refreshing its quotes must not change them. `.ci/python` follows Python's guide.
test.each([
  ['bot', 'greedy is better than mine.', 'mine is better than greedy.', 'attacker is better than greedy.'],
  [
    'house-rules',
    'with 3 players, stalling leaves',
    'The best variant found is',
    'No cheap trick breaks the first finalist.',
  ],
  ['versions', 'mine is better than mine@1.', 'It is better than mine@1'],
  ['competition', 'Set aside: cyril@1.'],
  ['play', 'Winner: grandmaster:level=2.', 'where the ace of acorns is better'],
])(
  'the guide %s prints what it quotes',
  async (name, ...story) => {
    const guide = page(`docs/guides/${name}.md`);
    const { printed, refreshed } = await follow(guide, folderWith());
    expect(guide, 'npm run docs refreshes it').toBe(refreshed);
    for (const line of story) expect(printed.join('')).toContain(line);
  },
  600_000,
);

test('a wrong quote is noticed, and refreshed', async () => {
  const guide = (quote) =>
    `\`\`\`sh\nnode --print "'wins: ' + 6 * 7"\n\`\`\`\n\n\`\`\`text\n${quote}\n\`\`\`\n`;
  expect((await follow(guide('wins: 41'), folderWith())).refreshed).toBe(guide('wins: 42'));
});

test('the examples of the API reference run', async () => {
  const [check, steps, match] = (await follow(page('docs/reference/api.md'), folderWith())).printed;
  expect(check).toContain('No problems');
  expect(steps).toMatch(/^hands .*\n[01]\n$/s);
  expect(match).toMatch(/^0\.\d+ \[/);
});
