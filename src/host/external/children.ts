import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { BroadcastChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { IS_WINDOWS } from '../../sim/command-line.js';

/** A bridge reports its child's start and end. The run's owner says when all are to close. */
export type ChildNews = { pid: number; isAlive: boolean } | 'close';

/** What the threads of one run share. */
export interface Shared {
  /** The bytes that strategies have printed. */
  outputCounter: Int32Array;
  /** The name of the channel on which external bots are accounted for. */
  childChannel: string;
}

/** How long a bot has to leave after its input has closed. */
export const GRACE_MILLISECONDS = 300;

/** Kills the bot and whatever it started: its process group, or on Windows its tree. */
export function killGroup(pid: number): void {
  if (IS_WINDOWS) spawnSync('taskkill', ['/f', '/t', '/pid', String(pid)], { windowsHide: true });
  try {
    process.kill(IS_WINDOWS ? pid : -pid, 'SIGKILL');
  } catch {
    // It has gone already.
  }
}

/** Knows the external bots of a run, on whichever thread they were started, so that none outlives it. */
export class Children {
  readonly shared: Shared = {
    outputCounter: new Int32Array(new SharedArrayBuffer(4)),
    childChannel: `prsi-sim-${randomUUID()}`,
  };
  private readonly channel = new BroadcastChannel(this.shared.childChannel);
  private readonly alive = new Set<number>();

  constructor() {
    this.channel.onmessage = (event) => this.note((event as { data: ChildNews }).data);
    this.channel.unref();
    process.on('exit', this.killAll);
  }

  /** Asks the bots to leave, stops the threads, and kills what is left. */
  async close(stopThreads?: () => Promise<void>): Promise<void> {
    this.drain();
    this.channel.postMessage('close' satisfies ChildNews);
    for (let waited = 0; this.alive.size > 0 && waited < 2 * GRACE_MILLISECONDS; waited += 5) await sleep(5);
    await stopThreads?.();
    this.killAll();
    process.off('exit', this.killAll);
    this.channel.close();
  }

  private note(news: ChildNews): void {
    if (news === 'close') return;
    if (news.isAlive) this.alive.add(news.pid);
    else this.alive.delete(news.pid);
  }

  private drain(): void {
    const port = this.channel as unknown as MessagePort;
    for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port))
      this.note(next.message);
  }

  private readonly killAll = (): void => {
    this.drain();
    for (const pid of this.alive) killGroup(pid);
  };
}
