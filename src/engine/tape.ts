/** Numbers that are written, and later read back, in one order. */
export class Tape {
  at = 0;

  constructor(private readonly words: Int32Array) {}

  put(value: number): void {
    this.words[this.at++] = value;
  }

  next(): number {
    return this.words[this.at++];
  }
}
