// Bytes as text: UTF-8, unless a byte-order mark says UTF-16.
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export const MEGABYTE = 2 ** 20;

export const textOf = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** Refuses what is no text at all, or text in an old code page. */
export function checkedText(bytes: Uint8Array): string {
  const text = textOf(bytes);
  const startsReplacement = (byte: number, at: number): boolean =>
    byte === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd;
  if (/[\0\ufffd]/.test(text) && !bytes.some(startsReplacement))
    throw new Error('it is not UTF-8 text. Save it as UTF-8');
  return text;
}

export type Line = [number: number, text: string];

/** The lines that are not blank, read no further than the caller goes. */
export async function* linesIn(chunks: AsyncIterable<Uint8Array>, maxBytes: number): AsyncGenerator<Line> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let number = 0;
  let open = '';
  let carried = '';
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    const text = carried + decoder.decode(chunk, { stream: true });
    // The other half of a CRLF may come with the next chunk.
    carried = text.endsWith('\r') ? '\r' : '';
    const pieces = text.slice(0, text.length - carried.length).split(/\r\n|\n|\r/);
    pieces[0] = open + pieces[0];
    open = pieces.pop() as string;
    for (const piece of pieces) {
      number++;
      if (piece.trim() !== '') yield [number, piece.trim()];
    }
    if (open.length > maxBytes) throw new Error(`it has a line of more than ${maxBytes / MEGABYTE} MB`);
  }
  if (open.trim() !== '') yield [number + 1, open.trim()];
}
