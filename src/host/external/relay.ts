// Where there are no named pipes, the bridge passes the talk on, while the playing thread sleeps on shared memory.
import type { ChildProcess } from 'node:child_process';
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import type { Relay, Transport, TransportOwner } from './transport.js';

/** After this much output to one question, the bot has to wait, as it would at a full pipe. */
const MAX_OUTPUT = 2 ** 20;
const MAX_SLEEP_SECONDS = 1;

export class RelayOwner implements TransportOwner {
  private readonly channel = new MessageChannel();
  private readonly isAwake = new Int32Array(new SharedArrayBuffer(4));
  private child: ChildProcess | undefined;
  readonly ends = { port: this.channel.port2, isAwake: this.isAwake };
  readonly moved = [this.channel.port2];
  readonly stdio = ['pipe' as const, 'pipe' as const];

  attach(child: ChildProcess | undefined): void {
    this.child = child;
    let passed = 0;
    // A broken pipe means that the bot has died, which its exit reports better.
    child?.stdin?.on('error', () => {});
    child?.stdout?.setEncoding('utf8').on('data', (output: string) => {
      this.channel.port1.postMessage(output);
      this.wake();
      passed += output.length;
      if (passed > MAX_OUTPUT) child.stdout?.pause();
    });
    this.channel.port1.on('message', (text: string) => {
      passed = 0;
      child?.stdout?.resume();
      child?.stdin?.write(text);
    });
  }

  wake(): void {
    Atomics.store(this.isAwake, 0, 1);
    Atomics.notify(this.isAwake, 0);
  }

  endInput(): void {
    this.child?.stdin?.end();
  }

  close(): void {
    this.channel.port1.close();
  }
}

export class RelayTransport implements Transport {
  constructor(private readonly relay: Relay) {}

  write(text: string): boolean {
    this.relay.port.postMessage(text);
    return true;
  }

  read(seconds: number): string {
    Atomics.wait(this.relay.isAwake, 0, 0, 1000 * Math.min(seconds, MAX_SLEEP_SECONDS));
    Atomics.store(this.relay.isAwake, 0, 0);
    return this.readSoFar();
  }

  readSoFar(): string {
    const { port } = this.relay;
    let output = '';
    for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port))
      output += next.message;
    return output;
  }
}
