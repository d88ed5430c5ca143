// A weights file is one line of JSON, then each weight as a little-endian 16-bit integer, then the
// SHA-256 of all that.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { InputError } from '../engine/input/errors.js';
import { checked, parseJson } from './check.js';
import { FEATURE_SETS, type Trainee, WEIGHTS_FORMAT } from './constants.js';
import { rules } from './parts.js';

const UNIT = 4096;
const DIGEST_BYTES = 32;
const OPENING = /^\{"format":(\d+),"kind":"weights",(?:"for":"(\w+)",)?/;

/** Those of a file that names none. */
const FIRST_FEATURES: Record<Trainee, string> = { champion: '24f6af50', grandmaster: 'eda0bff2' };

/** By their name, earlier features that today's start with, and their number of weights. The rest are then 0. */
const EXTENDED: Record<string, number> = { eda0bff2: 839_984 };

const heading = v.object({
  features: v.optional(v.string()),
  /** The command that makes these very weights. */
  command: v.string(),
  /** The rule sets that it was trained for. `any` leaves out the further rules, and `further` does not. */
  rules: v.union([v.picklist(['any', 'further']), v.pipe(v.array(rules), v.nonEmpty())]),
});
export type WeightsHeading = v.InferOutput<typeof heading>;

/** A SHA-256. Node's own is many times faster than the portable one. */
export type Hash = (bytes: Uint8Array) => Uint8Array;

export interface Weights extends WeightsHeading {
  values: Float32Array;
}

/** The command of a training that was cut short ends in a comment. */
export const stoppedAfter = (command: string, games: number): string =>
  `${command} # stopped after ${games} games`;
export const isWholeTraining = (command: string): boolean => !/ # stopped after \d+ games$/.test(command);

/** The hash that a weights file ends in. */
export const digestIn = (bytes: Uint8Array): string => bytesToHex(bytes.subarray(-DIGEST_BYTES));

export function encodeWeights({ values, command, rules }: Weights, trainee: Trainee): Uint8Array {
  const line = `${JSON.stringify({ format: WEIGHTS_FORMAT, kind: 'weights', for: trainee, features: FEATURE_SETS[trainee], command, rules })}\n`;
  const body = new DataView(new ArrayBuffer(2 * values.length));
  for (const [at, value] of values.entries()) {
    body.setInt16(2 * at, Math.max(-32_767, Math.min(32_767, Math.round(value * UNIT))), true);
  }
  const content = concatBytes(utf8ToBytes(line), new Uint8Array(body.buffer));
  return concatBytes(content, sha256(content));
}

/** `name` says what the bytes are, as the subject of a sentence. `body` has two bytes for each weight. */
export function readHeading(
  bytes: Uint8Array,
  name: string,
  hash: Hash = sha256,
): WeightsHeading & { trainee: string; body: DataView } {
  const refuse = (reason: string): InputError => new InputError(`${name} ${reason}.`);
  const textUpTo = (end: number): string => new TextDecoder().decode(bytes.subarray(0, end));
  const [, format, trainee] = OPENING.exec(textUpTo(64)) ?? [];
  if (format === undefined) throw refuse('is some other kind of file. Weights come from prsi-sim train');
  if (Number(format) !== WEIGHTS_FORMAT) {
    throw refuse(`has format ${format}, and this prsi-sim reads format ${WEIGHTS_FORMAT}. Train it again`);
  }
  const [start, end] = [bytes.indexOf(10) + 1, bytes.length - DIGEST_BYTES];
  if (bytesToHex(hash(bytes.subarray(0, end))) !== digestIn(bytes))
    throw refuse('is damaged: its checksum does not match');
  const said = checked(name, heading, parseJson(name, textUpTo(start)));
  const body = new DataView(bytes.buffer, bytes.byteOffset + start, end - start);
  if (trainee) return { ...said, trainee, body };
  // 0.1.0 left the champion unnamed, in the command too.
  const command = said.command.replace(' train', ' train --for champion');
  return { ...said, trainee: 'champion', command, body };
}

/** The bytes must hold `count` weights. */
export function decodeWeights(
  name: string,
  bytes: Uint8Array,
  wanted: Trainee,
  count: number,
  hash?: Hash,
): Weights {
  const { trainee, features = FIRST_FEATURES[wanted], body, ...said } = readHeading(bytes, name, hash);
  if (trainee !== wanted)
    throw new InputError(
      `${name} is for ${trainee}, and ${wanted} has another network. Give it to ${trainee}, or train it with --for ${trainee}.`,
    );
  if (features !== FEATURE_SETS[wanted] && !Object.hasOwn(EXTENDED, features))
    throw new InputError(
      `${name} was trained on the features ${features}, and this prsi-sim has ${FEATURE_SETS[wanted]}. Train it again, or use the prsi-sim that made it.`,
    );
  const stored = EXTENDED[features] ?? count;
  if (body.byteLength !== 2 * stored || stored > count)
    throw new InputError(`${name} is damaged: it has the wrong length.`);
  const values = new Float32Array(count);
  for (let at = 0; at < stored; at++) values[at] = body.getInt16(2 * at, true) / UNIT;
  return { ...said, values };
}
