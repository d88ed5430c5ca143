import { execFileSync } from 'node:child_process';
import { parse } from 'csv-parse/sync';
import { renderReport } from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { commandFor, documentOf } from '../../dist/src/report/present.js';
import { documentText } from '../../dist/src/report/text.js';
import { EXPERIMENTS, resultWith, withoutSorter } from './results.js';

const unescaped = (markup) =>
  markup
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

describe.each(['<script>', '=1+1'])('a strategy and a seed named %s', (text) => {
  test.each(Object.keys(EXPERIMENTS))('stay text in every output of %s @cases', async (kind) => {
    const result = await resultWith(kind, text);
    expect(documentText(documentOf(result), false).split(text).length).toBeGreaterThan(2);
    expect(JSON.parse(await renderReport(result, 'json'))).toEqual(result);

    for (const format of ['html', 'svg', 'md']) {
      const output = await renderReport(result, format);
      // Markdown shows an indented block as it is.
      const markup = format === 'md' ? output.replace(/^ {4}.*/gm, '') : withoutSorter(output);
      expect(markup, format).not.toMatch(/<script|NaN|undefined/);
      expect(unescaped(markup).split(text).length, format).toBeGreaterThan(2);
    }

    const rows = parse(await renderReport(result, 'csv'), { columns: true });
    const cells = rows.flatMap(Object.values);
    expect(cells.filter((cell) => /^[=+@-]/.test(cell) && Number.isNaN(Number(cell)))).toEqual([]);
    expect(new Set(rows.map((row) => row.seed))).toEqual(new Set([text.replace(/^=/, "'=")]));

    const command = commandFor(result);
    expect(command).toContain(`--seed '${text}'`);
    const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' }).split('\n');
    expect(words).toContain(text);
    expect(words).toContain(
      (result.start ?? result.against ?? (result.players ?? result.yardsticks)[0]).spec,
    );
  });
});

test('a CSV has one row for each observation, and bare numbers', async () => {
  const result = await resultWith('sweep', 'plain');
  const rows = parse(await renderReport(result, 'csv'), { columns: true, cast: true });
  expect(rows).toHaveLength((3 * 2 + 1) * 2);
  for (const { values, metrics } of result.variants) {
    for (const [metric, { value, interval, difference }] of Object.entries(metrics)) {
      const [low, high] = interval;
      expect(rows).toContainEqual(
        expect.objectContaining({ ...values, metric, value, low, high, difference: difference.value }),
      );
    }
  }
  expect(rows.some((row) => row.differenceLow < 0)).toBe(true);
});
