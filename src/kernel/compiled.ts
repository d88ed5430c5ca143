// The kernel and the networks need WebAssembly with SIMD, which many virtual machines lack.
import { InputError } from '../engine/input/errors.js';

export const NO_SIMD = 'this machine cannot run WebAssembly with SIMD, which needs SSE4.1 on x86';

/** A module that is compiled when it is first asked for. */
export class Compiled {
  private module: WebAssembly.Module | null | undefined;

  /** `advice` follows the reason in the message of a machine that cannot compile it. */
  constructor(
    private readonly bytes: () => Uint8Array<ArrayBuffer>,
    private readonly advice: string,
  ) {}

  get canRun(): boolean {
    try {
      if (this.module === undefined) this.module = new WebAssembly.Module(this.bytes());
    } catch {
      this.module = null;
    }
    return this.module !== null;
  }

  get(): WebAssembly.Module {
    if (!this.canRun) throw new InputError(`${NO_SIMD}. ${this.advice}`);
    return this.module as WebAssembly.Module;
  }
}

const PAGE_BYTES = 65_536;

export const memoryOf = (bytes: number): WebAssembly.Memory =>
  new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });

export const NO_NETWORK = 'The trained players cannot do without it. The other built-ins can, such as mcts.';
