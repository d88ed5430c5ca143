import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readHeading } from '../../dist/src/formats/weights.js';

export const headingIn = (path) => readHeading(readFileSync(path), path);

/** A hash of a file's weights, whatever its first line says. */
export const valuesIn = (path) =>
  createHash('sha256').update(headingIn(path).body).digest('hex').slice(0, 16);
