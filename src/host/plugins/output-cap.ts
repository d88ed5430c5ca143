import { writeSync } from 'node:fs';

const MAX_PLUGIN_OUTPUT_BYTES = 64 * 1024;

/**
 * Writes straight to standard error: a busy worker's streams would only buffer, without bound. False if any of
 * it was dropped.
 */
export function printCapped(counter: Int32Array, chunk: string | Uint8Array): boolean {
  if (Atomics.load(counter, 0) > MAX_PLUGIN_OUTPUT_BYTES) return false;
  const bytes = Buffer.from(chunk).subarray(0, MAX_PLUGIN_OUTPUT_BYTES + 1);
  const room = MAX_PLUGIN_OUTPUT_BYTES - Atomics.add(counter, 0, bytes.length);
  if (room < 0) return false;
  try {
    const written = writeSync(2, bytes.subarray(0, room));
    if (bytes.length > room)
      writeSync(
        2,
        `\n[Strategies have printed ${MAX_PLUGIN_OUTPUT_BYTES / 1024} KB. The rest is dropped.]\n`,
      );
    return written === bytes.length;
  } catch {
    // A full or closed standard error is no fault of the strategy's.
    return false;
  }
}
