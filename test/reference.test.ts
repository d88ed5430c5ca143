import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as api from 'prsi-sim';
import { expect, test } from 'vitest';
import { isSameText, withBlocks } from '../scripts/docs/blocks.js';
import { ROOT } from './support/cli.js';

const page = (name) => readFileSync(join(ROOT, name), 'utf8');

const NOT_OURS = /^(\.|node_modules$|dist$|fixtures$)/;
const markdownIn = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    if (NOT_OURS.test(entry.name)) return [];
    const path = join(folder, entry.name);
    return entry.isDirectory() ? markdownIn(path) : path.endsWith('.md') ? [path] : [];
  });

test.each(markdownIn('docs/reference'))('%s has what the code says', async (name) => {
  expect(isSameText(await withBlocks(page(name)), page(name)), 'npm run docs refreshes it').toBe(true);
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
