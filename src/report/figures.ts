// Numbers as text. Not through Intl, which takes longer to start than a small match takes to play.
import type { Envelope } from '../formats/results.js';
import { decimalsFor, type Interval } from '../stats/intervals.js';

export const count = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (value: number, noun: string): string =>
  `${count(value)} ${noun}${value === 1 ? '' : 's'}`;

export const listed = (names: string[]): string =>
  [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(' and ');

export function signed(value: number, decimals = 1): string {
  const text = Math.abs(value).toFixed(decimals);
  return Number(text) === 0 ? text : `${value < 0 ? '-' : '+'}${text}`;
}

export const percent = (share: number, decimals = 1): string => `${(100 * share).toFixed(decimals)}%`;

/** A rate and its interval, to matching precision. */
export function rate(share: number, [low, high]: Interval): [rate: string, interval: string] {
  const decimals = decimalsFor([100 * low, 100 * high]);
  return [percent(share, decimals), `${(100 * low).toFixed(decimals)} to ${percent(high, decimals)}`];
}

/** For example `54.1% (53.9 to 54.3%)`. */
export const rateText = (share: number, interval: Interval): string => `${rate(share, interval).join(' (')})`;

/** A value with its interval in brackets. */
export function estimate(
  value: number,
  interval: Interval,
  least = 1,
  show = (x: number, decimals: number): string => x.toFixed(decimals),
): string {
  const decimals = decimalsFor(interval, least);
  return `${show(value, decimals)} (${show(interval[0], decimals)} to ${show(interval[1], decimals)})`;
}

export function duration(seconds: number): string {
  if (seconds < 100) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  if (seconds < 6000) return `${Math.round(seconds / 60)} min`;
  return seconds < 200_000 ? `${(seconds / 3600).toFixed(1)} h` : `${count(seconds / 86_400)} days`;
}

export function shortTime(microseconds: number): string {
  const [scale, unit] = microseconds < 1000 ? [1, 'µs'] : microseconds < 1e6 ? [1e3, 'ms'] : [1e6, 's'];
  return `${Number((microseconds / scale).toPrecision(2))} ${unit}`;
}

export function speedNote(games: number, { seconds, threads, moveTimes = [] }: Envelope['timing']): string {
  const moves = moveTimes.map(
    (time) =>
      `${time.label} ${shortTime(time.meanMicroseconds)}, at worst ${shortTime(time.slowestMicroseconds)}`,
  );
  const pace = games / Math.max(seconds, 0.001);
  const perSecond = pace < 10 ? `${pace.toPrecision(2)} games` : plural(pace, 'game');
  return `Speed: ${perSecond} a second (${duration(seconds)} on ${plural(threads, 'thread')})${moves.length > 0 ? `. A move: ${someOf(moves, 6)}` : ''}`;
}

/** The first few, and how many more there are. */
export function someOf(names: string[], most: number): string {
  const more = names.length > most ? `; and ${count(names.length - most)} more` : '';
  return names.slice(0, most).join('; ') + more;
}

export { sum } from '../stats/sum.js';

/** A fraction of a win in points, with its interval if it has one. */
export function points(
  value: number,
  interval?: Interval,
  show = (x: number): string => x.toFixed(1),
): string {
  const [middle, low, high] = [value, ...(interval ?? [])].map((share) => show(100 * share));
  return interval ? `${middle} (${low} to ${high})` : middle;
}
