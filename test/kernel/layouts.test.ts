import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generatedFiles } from '../../scripts/layouts.js';
import { ROOT } from '../support/cli.js';

test.each(Object.entries(generatedFiles()))('%s is up to date', (path, text) => {
  expect(readFileSync(join(ROOT, path), 'utf8'), 'Run node scripts/layouts.js').toBe(text);
});
