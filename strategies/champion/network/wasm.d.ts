// The build makes this module from assembly/.
export default function bytes(): Uint8Array<ArrayBuffer>;
