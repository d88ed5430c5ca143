// What carries the talk with a bot: named pipes (pipes.ts), or else its bridge (relay.ts). Each has two sides.
import type { ChildProcess } from 'node:child_process';
import type { Transferable } from 'node:worker_threads';
import type { Pipes } from './pipes.js';
import type { Relay } from './relay.js';

/** What the playing thread is handed, to make its side of. */
export type Ends = { pipes: Pipes } | { relay: Relay };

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
