import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isSameText } from '../../scripts/docs/blocks.js';
import { generatedFiles } from '../../scripts/layouts.js';
import { ROOT } from '../support/cli.js';

test.each(Object.entries(generatedFiles()))('%s is up to date', (path, text) => {
  const found = readFileSync(join(ROOT, path), 'utf8');
  // The formatter pads a table's cells.
  expect(path.endsWith('.md') ? isSameText(found, text) : found === text, 'Run npm run docs').toBe(true);
});
