// Markdown, HTML and SVG cannot be read back, so a comment says what they show. Its checksum tells if they were edited.
import { digest } from './read.js';

/** What a file holds, if prsi-sim wrote it. */
export interface Held {
  kind: string;
  isWhole: boolean;
}

/** The opening tag or heading, which must stay first. */
const OPENING = /^(?:<[^>]*>|.*)/;
const STAMP = /\n<!-- prsi-sim (\S+) (whole|cut) (\w+) -->/;

const checksumOf = (text: string): string => digest(text).slice(0, 16);

export const stamped = (text: string, { kind, isWhole }: Held): string =>
  text.replace(OPENING, `$&\n<!-- prsi-sim ${kind} ${isWhole ? 'whole' : 'cut'} ${checksumOf(text)} -->`);

export function stampIn(text: string): Held | undefined {
  const [, kind, state, checksum] = STAMP.exec(text) ?? [];
  return checksum === checksumOf(text.replace(STAMP, '')) ? { kind, isWhole: state === 'whole' } : undefined;
}
