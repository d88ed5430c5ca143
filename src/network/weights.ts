// A weights file is one line of JSON, then each weight as a little-endian 16-bit integer, then the
// SHA-256 of all that.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { InputError, type Rules } from 'prsi-sim';
import { WEIGHTS } from './shape.js';

/** Stands for the layout, the network's shape and the meaning of every feature. */
const WEIGHTS_FORMAT = 1;
const UNIT = 4096;
const DIGEST_BYTES = 32;
const MAX_BYTES = 2 ** 24;
const OPENING = /^\{"format":(\d+),"kind":"weights",/;

export interface Provenance {
  /** The command that makes this very file. */
  command: string;
  /** The rule sets that it was trained for. */
  rules: readonly Rules[] | 'any';
}

export interface Weights extends Provenance {
  values: Float32Array;
  digest: string;
}

const digestOf = (bytes: Buffer): Buffer => createHash('sha256').update(bytes).digest();

export function encodeWeights(values: Float32Array, { command, rules }: Provenance): Buffer {
  const header = `${JSON.stringify({ format: WEIGHTS_FORMAT, kind: 'weights', command, rules })}\n`;
  const body = Buffer.alloc(2 * WEIGHTS);
  for (const [at, value] of values.entries()) {
    body.writeInt16LE(Math.max(-32_767, Math.min(32_767, Math.round(value * UNIT))), 2 * at);
  }
  const content = Buffer.concat([Buffer.from(header), body]);
  return Buffer.concat([content, digestOf(content)]);
}

export function readWeights(path: string): Weights {
  const refuse = (reason: string): InputError => new InputError(`the weights file ${path} ${reason}.`);
  const foreign = refuse('is some other kind of file. Weights come from prsi-sim train');
  let bytes: Buffer;
  try {
    const stats = statSync(path);
    bytes = stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(path) : Buffer.alloc(0);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw refuse(code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`);
  }
  const format = OPENING.exec(bytes.toString('latin1', 0, 64))?.[1];
  if (format === undefined) throw foreign;
  if (Number(format) !== WEIGHTS_FORMAT) {
    throw refuse(`has format ${format}, and this prsi-sim reads format ${WEIGHTS_FORMAT}. Train it again`);
  }
  const start = bytes.indexOf('\n') + 1;
  const end = start + 2 * WEIGHTS;
  if (bytes.length !== end + DIGEST_BYTES) throw refuse('is damaged: it has the wrong length');
  const digest = digestOf(bytes.subarray(0, end));
  if (!digest.equals(bytes.subarray(end))) throw refuse('is damaged: its checksum does not match');
  const { command, rules }: Provenance = JSON.parse(bytes.toString('utf8', 0, start));
  const body = new DataView(bytes.buffer, bytes.byteOffset + start);
  const values = new Float32Array(WEIGHTS);
  for (let at = 0; at < WEIGHTS; at++) values[at] = body.getInt16(2 * at, true) / UNIT;
  return { command, rules, values, digest: digest.toString('hex') };
}

/** How `rules` differ from the nearest that the weights were trained for. Empty if they fit. */
export function mismatches({ rules: trained }: Provenance, rules: Rules): string[] {
  if (trained === 'any') return [];
  const names = Object.keys(rules) as (keyof Rules)[];
  return trained
    .map((own) =>
      names
        .filter((name) => own[name] !== rules[name])
        .map((name) => `${name}=${own[name]}, not ${rules[name]}`),
    )
    .reduce((nearest, next) => (next.length < nearest.length ? next : nearest));
}
