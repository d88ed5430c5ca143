// Messages between the command and the Python package: four bytes of length, lowest first, and then that many bytes.
import { InputError } from '../../engine/input/errors.js';

const HEAD_BYTES = 4;

export async function* framesIn(input: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of input) {
    rest = rest.length === 0 ? chunk : Buffer.concat([rest, chunk]);
    while (rest.length >= HEAD_BYTES) {
      const end = HEAD_BYTES + rest.readUInt32LE();
      if (end > maxBytes) throw new InputError('this is no message of the Python package prsi_sim.');
      if (rest.length < end) break;
      yield rest.subarray(HEAD_BYTES, end);
      rest = rest.subarray(end);
    }
  }
}

/** If the package has gone, the end of the input says so. */
export function sendBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  head.writeUInt32LE(byteLength);
  process.stdout.write(Buffer.concat([head, new Uint8Array(buffer, byteOffset, byteLength)]));
}

export const sendJson = (value: unknown): void => sendBytes(Buffer.from(JSON.stringify(value)));
