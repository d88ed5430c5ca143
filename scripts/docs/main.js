// Refreshes the reference's generated blocks and the guides' quoted output. Name pages to do only those.
// With --check it writes nothing, and fails if a page is stale.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { isSameText, withBlocks } from './blocks.js';
import { follow } from './follow.js';

const { values, positionals } = parseArgs({
  options: { check: { type: 'boolean' } },
  allowPositionals: true,
});
const pagesIn = (folder) => readdirSync(folder).map((name) => `${folder}/${name}`);
// Python's guide needs its package installed, so it is followed only when it is named.
const usual = () =>
  [...pagesIn('docs/reference'), ...pagesIn('docs/guides')].filter(
    (path) => path !== 'docs/guides/python.md',
  );

async function withQuotes(page) {
  const folder = mkdtempSync(join(tmpdir(), 'prsi-sim-guide-'));
  try {
    return (await follow(page, folder)).refreshed;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const path of positionals.length > 0 ? positionals : usual()) {
  const page = readFileSync(path, 'utf8');
  const fresh = await (path.includes('guides/') ? withQuotes(page) : withBlocks(page));
  if (isSameText(fresh, page)) continue;
  console.log(`${path} ${values.check ? 'is stale' : 'is refreshed'}.`);
  if (values.check) process.exitCode = 1;
  else writeFileSync(path, fresh);
}
