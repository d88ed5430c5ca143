import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesIn } from '../../dist/src/formats/text.js';

test('lines and their numbers do not depend on where the chunks end', () =>
  fc.assert(
    fc.asyncProperty(
      fc.string({ unit: fc.constantFrom('a', 'ř', ' ', '\r', '\n'), maxLength: 30 }),
      fc.integer({ min: 3, max: 9 }),
      fc.constantFrom('utf8', 'utf16le'),
      async (text, size, encoding) => {
        const bytes = Buffer.from(`\ufeff${text}`, encoding);
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
          bytes.subarray(at * size, (at + 1) * size),
        );
        const lines = [];
        for await (const line of linesIn(chunks, 100)) lines.push(line);
        const all = text.split(/\r\n|\n|\r/).map((line, at) => [at + 1, line.trim()]);
        expect(lines).toEqual(all.filter(([, line]) => line !== ''));
      },
    ),
    { seed: 1, numRuns: 500 },
  ));
