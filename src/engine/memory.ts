/** Zeroed memory for a typed array. V8 keeps a small array on its heap, where the address is not a constant. */
const fixedMemory = (bytes: number): ArrayBuffer => new ArrayBuffer(bytes);

export const fixedBytes = (length: number): Uint8Array => new Uint8Array(fixedMemory(length));
export const fixedWords = (length: number): Int32Array => new Int32Array(fixedMemory(4 * length));
