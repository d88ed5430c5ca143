// Messages between the command and the Python package: four bytes of length, lowest first, and then that many bytes.
import { InputError } from '../../engine/input/errors.js';

const HEAD_BYTES = 4;
/** A position for each of the most slots takes a third of this. */
const MAX_BYTES = 2 ** 26;

export const foreignMessage = (): InputError =>
  new InputError('this is no message of the Python package prsi_sim.');

export async function* framesIn(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let chunks: Buffer[] = [];
  let size = 0;
  let wanted = HEAD_BYTES;
  for await (const chunk of input) {
    chunks.push(chunk);
    size += chunk.length;
    while (size >= wanted) {
      const all = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      chunks = [all];
      wanted = HEAD_BYTES + all.readUInt32LE();
      if (wanted > MAX_BYTES) throw foreignMessage();
      if (size < wanted) break;
      yield all.subarray(HEAD_BYTES, wanted);
      size -= wanted;
      chunks = size === 0 ? [] : [all.subarray(wanted)];
      wanted = HEAD_BYTES;
    }
  }
}

/** Settles once the bytes have left, with whether the package is still there to take them. */
export function sendBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): Promise<boolean> {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  head.writeUInt32LE(byteLength);
  return new Promise((done) => {
    process.stdout.cork();
    process.stdout.write(head);
    process.stdout.write(new Uint8Array(buffer, byteOffset, byteLength), (error) => done(!error));
    process.stdout.uncork();
  });
}

export const sendJson = (value: unknown): Promise<boolean> => sendBytes(Buffer.from(JSON.stringify(value)));
