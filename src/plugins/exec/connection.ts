import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { InputError } from '../../input/errors.js';
import { FaultError } from '../../strategy/player.js';
import type { Shared } from '../shared.js';
import type { BridgeData, BridgeEvent } from './bridge.js';
import { GRACE_MILLISECONDS } from './children.js';

const START_SECONDS = 60;
const NO_SHELL =
  'No shell runs the command: to set its folder or variables, write "exec:env -C FOLDER NAME=value COMMAND".';

const leaving = new Set<Promise<unknown>>();

/** Node 21 aborts if a thread is stopped just as one of its own threads ends, so a task waits for that first. */
export const bridgesGone = (): Promise<unknown> => Promise.all(leaving);

/** A running external bot, with synchronous questions and answers. */
export class Connection {
  private readonly port: MessagePort;
  private readonly bridge: Worker;
  private readonly posted = new Int32Array(new SharedArrayBuffer(4));
  private received = 0;
  private questions = 0;

  constructor(command: string[], shared: Shared) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    const workerData: BridgeData = { ...shared, command, port: port2, posted: this.posted };
    this.bridge = new Worker(new URL('./bridge.js', import.meta.url), {
      workerData,
      transferList: [port2],
      execArgv: [],
    });
    this.bridge.unref();
    const event = this.receive(START_SECONDS) ?? { type: 'unstartable', text: 'the system does not answer' };
    if (event.type === 'started') return;
    this.close();
    throw new InputError(`cannot start ${command[0]}: ${event.text}. ${NO_SHELL}`);
  }

  /** Sends the messages, and returns the one line that answers them. 0 seconds is no limit. */
  ask(messages: object[], seconds: number): string {
    this.port.postMessage(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
    this.questions++;
    const event = this.receive(seconds);
    if (!event) throw new FaultError('timeout', this.explainSilence(seconds));
    if (event.type === 'line') return event.text;
    throw new FaultError(
      event.type === 'protocol' ? 'protocol' : 'exit',
      'text' in event ? event.text : 'failed',
    );
  }

  close(): void {
    const gone: Promise<unknown> = new Promise((done) => this.bridge.once('exit', done)).then(() =>
      leaving.delete(gone),
    );
    leaving.add(gone);
    this.port.close();
  }

  private explainSilence(seconds: number): string {
    const late = `took longer than ${seconds} s`;
    // A bot that has answered a move does flush.
    if (this.questions > 2) return late;
    if (this.questions === 2) return `${late} over its first move (does it flush its output?)`;
    // One that is ready leaves at the end of its input, and that sends what it has held back.
    this.port.postMessage(null);
    return this.receive(GRACE_MILLISECONDS / 1000)?.type === 'line'
      ? `${late} to answer hello, and did so as its input ended (does it flush its output?)`
      : `${late} to start and answer hello. If it needs more time, raise --move-timeout`;
  }

  private receive(seconds: number): BridgeEvent | undefined {
    // In slices, so that a suspended laptop is no timeout.
    const slice = Math.min(1, seconds || 1);
    for (let waited = 0; Atomics.load(this.posted, 0) === this.received; ) {
      if (seconds > 0 && waited >= seconds) return undefined;
      const wait = seconds > 0 ? Math.min(slice, seconds - waited) : slice;
      if (Atomics.wait(this.posted, 0, this.received, wait * 1000) === 'timed-out') waited += wait;
    }
    this.received = (this.received + 1) | 0;
    return receiveMessageOnPort(this.port)?.message;
  }
}
