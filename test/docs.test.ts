import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as api from 'prsi-sim';
import { expect, test } from 'vitest';
import { isSameText, withBlocks } from '../scripts/docs/blocks.js';
import { follow } from '../scripts/docs/follow.js';
import { folderWith, ROOT } from './support/cli.js';

const page = (name) => readFileSync(join(ROOT, name), 'utf8');

const NOT_OURS = /^(\.|node_modules$|dist$|fixtures$)/;
const markdownIn = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    if (NOT_OURS.test(entry.name)) return [];
    const path = join(folder, entry.name);
    return entry.isDirectory() ? markdownIn(path) : path.endsWith('.md') ? [path] : [];
  });

// These lines carry each guide's story, so refreshing its quotes must not change them. `.ci/python` follows Python's guide.
test.each([
  ['bot', 'greedy is better than mine.', 'mine is better than greedy.', 'attacker is better than greedy.'],
  ['house-rules', 'An eight makes the next player stand.', 'by handSize', 'mcts:iterations=50/greedy'],
  ['play', 'Winner: grandmaster:level=2.', 'turn 15: OL:H where AA is better'],
])(
  'the guide %s prints what it quotes',
  async (name, ...story) => {
    const guide = page(`docs/guides/${name}.md`);
    const { printed, refreshed } = await follow(guide, folderWith());
    expect(guide, 'npm run docs refreshes it').toBe(refreshed);
    for (const line of story) expect(printed.join('')).toContain(line);
  },
  180_000,
);

test('a wrong quote is noticed, and refreshed', async () => {
  const guide = (quote) =>
    `\`\`\`sh\nnode --print "'wins: ' + 6 * 7"\n\`\`\`\n\n\`\`\`text\n${quote}\n\`\`\`\n`;
  expect((await follow(guide('wins: 41'), folderWith())).refreshed).toBe(guide('wins: 42'));
});

test.each(markdownIn('docs/reference'))('%s has what the code says', async (name) => {
  expect(isSameText(await withBlocks(page(name)), page(name)), 'npm run docs refreshes it').toBe(true);
});

test('the examples of the API reference run', async () => {
  const [check, steps, match] = (await follow(page('docs/reference/api.md'), folderWith())).printed;
  expect(check).toContain('No problems');
  expect(steps).toMatch(/^hands .*\n[01]\n$/s);
  expect(match).toMatch(/^0\.\d+ \[/);
});

test('the API reference names every export', () => {
  // Only code counts: "play" and "replay" are also ordinary words.
  const code = page('docs/reference/api.md')
    .match(/^```.*?^```|`[^`]+`/gms)
    .join('\n');
  expect(Object.keys(api).filter((name) => !new RegExp(`\\b${name}\\b`).test(code))).toEqual([]);
});

const proseOf = (name) => page(name).replace(/^```.*?^```/gms, '');

/** As GitHub makes them. */
const anchorsOf = (name) =>
  Array.from(proseOf(name).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test('every link leads to a file, and to a heading in it', () => {
  const broken = markdownIn('.').flatMap((name) =>
    Array.from(proseOf(name).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)).flatMap(
      ([link, file, anchor]) => {
        const target = file ? join(dirname(name), file) : name;
        const isSound = existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
        return isSound ? [] : [`${name}: ${link}`];
      },
    ),
  );
  expect(broken).toEqual([]);
});
