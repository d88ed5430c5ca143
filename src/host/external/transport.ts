// What carries the talk with a bot: named pipes (pipes.ts), or else its bridge (relay.ts). Each has two sides.
import type { ChildProcess } from 'node:child_process';
import type { MessagePort, Transferable } from 'node:worker_threads';

/** The bridge opens and closes the descriptors. */
export interface Pipes {
  input: number;
  output: number;
  /** Writes into `output`. */
  waker: number;
  inputState: Int32Array;
  /** By `process.uptime`, when the reader's time is up. It is 0 while nobody waits. */
  deadline: Float64Array;
}

export interface Relay {
  port: MessagePort;
  /** 1 if the reader has been woken since it last slept. */
  isAwake: Int32Array;
}

/** What the playing thread is handed, to make its side of. */
export type Ends = Pipes | Relay;

/** The playing thread's side. */
export interface Transport {
  /** Whether there was room. */
  write(text: string): boolean;
  /** Waits for output, for no longer than `seconds`. It may give up sooner. */
  read(seconds: number): string;
  /** The output that is there already. */
  readSoFar(): string;
}

/** The bridge's side. */
export interface TransportOwner {
  readonly ends: Ends;
  /** Those parts of `ends` that must be moved to the playing thread. */
  readonly moved: Transferable[];
  /** The bot's standard input and output. */
  readonly stdio: (number | 'pipe')[];
  /** Follows the try to start the bot, whether or not that gave a process. */
  attach(child: ChildProcess | undefined): void;
  /** Makes a `read` give up. */
  wake(): void;
  endInput(): void;
  /** Only once the playing thread has let go. */
  close(): void;
}
