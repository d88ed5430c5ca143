import { InputError, quote } from './errors.js';

export const MAX_SEED_LENGTH = 200;

export const pickSeed = (): string => String(crypto.getRandomValues(new Uint32Array(1))[0] % 1e9);

export function readSeed(seed: string): string {
  const text = String(seed).trim().normalize();
  if (text === '' || text.length > MAX_SEED_LENGTH || /\p{Cc}/u.test(text)) {
    throw new InputError(`seed must be 1 to ${MAX_SEED_LENGTH} printable characters, not ${quote(seed)}.`);
  }
  return text;
}
