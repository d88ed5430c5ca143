// How pairs of strategies are written: `greedy/random,mcts:iterations=50,trust=0/./mine.ts`, or `A vs B`.
import { InputError, quote } from '../../engine/input/errors.js';

const VERSUS = /\s+vs\.?\s+/i;
/** A comma that does not lead on to another option of the same strategy. */
const NEXT_PAIR = /,(?!\s*[\p{L}_][\p{L}\d_-]*\s*=)/u;
/** A name or a script, with any options, or a command. */
const STRATEGY = /^\s*(exec:.+|([\p{L}\d _-]+|([a-z]:)?[^:]+\.([cm]?[jt]s|py))\s*(:.*=.*)?)$/isu;
/** No path in an option has these: they are where the next strategy starts. */
const OVERRUN = /=\s*(\d[\d.]*[km]?|true|false|yes|no|on|off)\s*\/|\/\.(\/|$)|\/\.\.$/i;
const MAX_LENGTH = 10_000;

/** Every way to read the text as two strategies. A slash may also be part of a path. */
function splitsOf(text: string): string[][] {
  if (VERSUS.test(text)) return [text.split(VERSUS)].filter(({ length }) => length === 2);
  const splits = [...text.matchAll(/\//g)].map(({ index }) => [text.slice(0, index), text.slice(index + 1)]);
  return splits.length === 1
    ? splits
    : splits.filter((sides) => sides.every((side) => STRATEGY.test(side)) && !OVERRUN.test(sides[0]));
}

export function parsePairs(text: string): string[][] {
  if (text.length > MAX_LENGTH) throw new InputError(`the pairs are at most ${MAX_LENGTH} characters long.`);
  const parts =
    text.split(VERSUS).length === 2 && !/\svs\.?\s+[\w-]+\s*,/i.test(text) ? [text] : text.split(NEXT_PAIR);
  return parts
    .filter((part) => part.trim() !== '')
    .map((part) => {
      const [sides, other] = splitsOf(part);
      if (sides?.every((side) => side.trim() !== '') && !other) return sides.map((side) => side.trim());
      throw new InputError(
        `cannot read ${quote(part.trim())} as two strategies. Write greedy/random, or where a slash is unclear, "A vs B" in a --pairs of its own.`,
      );
    });
}

/** One pair, as `parsePairs` reads it back. */
export const pairText = (specs: string[]): string =>
  specs.join(specs.some((spec) => /[/,\s]/.test(spec)) ? ' vs ' : '/');
