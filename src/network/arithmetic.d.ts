// The build makes this module from arithmetic-source.ts.
declare const bytes: Uint8Array<ArrayBuffer>;
export default bytes;
