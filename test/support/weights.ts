import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readHeading } from '../../dist/src/formats/weights.js';

export const headingIn = (path) => readHeading(readFileSync(path), path);

/** A hash of a file's weights, or of their first bytes, whatever its first line says. */
export function valuesIn(path, bytes = undefined) {
  const { buffer, byteOffset, byteLength } = headingIn(path).body;
  const body = new Uint8Array(buffer, byteOffset, bytes ?? byteLength);
  return createHash('sha256').update(body).digest('hex').slice(0, 16);
}
