// The build makes this module from arithmetic-source.ts.
export default function bytes(): Uint8Array<ArrayBuffer>;
