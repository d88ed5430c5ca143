import { InputError, OutOfTime, quote } from '../../engine/input/errors.js';
import { plainText } from '../../engine/input/names.js';
import { readNumber } from '../../engine/input/settings.js';
import type { JobRunner } from '../../run/jobs.js';

const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };
const PART = /(\d+(?:\.\d+)?)\s*(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?)(?![a-z])\s*/g;

/** In seconds, which is also what a bare number means. */
export function readTime(given: number | string): number {
  const text = plainText(String(given)).replace(/^[\d.]+$/, '$&s');
  if (text === '' || text.replace(PART, '') !== '')
    throw new InputError(`time must be like 90s, 10m or 1h30m, not ${quote(given)}.`);
  const parts = Array.from(text.matchAll(PART), ([, amount, unit]) => Number(amount) * SECONDS[unit[0]]);
  const seconds = parts.reduce((sum, part) => sum + part);
  return readNumber('time in seconds', { min: 0.001, max: 20 * SECONDS.d }, seconds);
}

/** Stops the run if `work` is not done by that many seconds after its start. */
export async function withinTime<T>(
  { run, progress }: JobRunner,
  seconds: number | undefined,
  work: () => Promise<T>,
): Promise<T> {
  if (seconds === undefined) return work();
  const left = run.plan.started + 1000 * seconds - performance.now();
  progress.endsAt = Date.now() + left;
  const timer = setTimeout(() => run.stop(new OutOfTime()), Math.max(0, left));
  return work().finally(() => clearTimeout(timer));
}
