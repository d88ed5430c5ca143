import { writeSync } from 'node:fs';

const MAX_PLUGIN_OUTPUT_BYTES = 64 * 1024;

/** Counts the bytes that strategies have printed, across all the threads of a run. */
export const createOutputCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/** Writes straight to standard error: a busy worker's streams would only buffer, without bound. */
export function printCapped(counter: Int32Array, chunk: string | Uint8Array): void {
  if (Atomics.load(counter, 0) > MAX_PLUGIN_OUTPUT_BYTES) return;
  const bytes = Buffer.from(chunk).subarray(0, MAX_PLUGIN_OUTPUT_BYTES + 1);
  const room = MAX_PLUGIN_OUTPUT_BYTES - Atomics.add(counter, 0, bytes.length);
  if (room < 0) return;
  try {
    writeSync(2, bytes.subarray(0, room));
    if (bytes.length > room)
      writeSync(
        2,
        `\n[Strategies have printed ${MAX_PLUGIN_OUTPUT_BYTES / 1024} KB. The rest is dropped.]\n`,
      );
  } catch {
    // A full or closed standard error is no fault of the strategy's.
  }
}

/** Runs on one thread may overlap, and end in any order. */
const diversions: Int32Array[] = [];
let originals: NodeJS.WriteStream['write'][] = [];

function divertedWrite(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
  // A plugin may have kept this function beyond its run.
  printCapped(diversions.at(-1) ?? createOutputCounter(), chunk);
  rest.find((argument) => typeof argument === 'function')?.();
  return true;
}

/** Sends all that this thread prints to capped standard error, until the returned function is called. */
export function divertOutput(counter: Int32Array): () => void {
  const streams = [process.stdout, process.stderr];
  if (diversions.push(counter) === 1) {
    originals = streams.map((stream) => stream.write);
    for (const stream of streams) stream.write = divertedWrite;
  }
  return () => {
    diversions.splice(diversions.indexOf(counter), 1);
    if (diversions.length === 0) for (const [at, stream] of streams.entries()) stream.write = originals[at];
  };
}
