import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { InputError } from '../../engine/input/errors.js';
import { FaultError } from '../../strategy/player.js';
import type { BridgeData } from './bridge.js';
import { GRACE_MILLISECONDS, type Shared } from './children.js';
import type { Program } from './launch.js';
import { PipeTransport } from './pipes.js';
import { RelayTransport } from './relay.js';
import { type BotEvent, Replies, unasked } from './replies.js';
import type { Ends, Transport } from './transport.js';

const START_SECONDS = 60;
const SLICE_SECONDS = 1;
/** A message that needs no reply. A pipe takes one of this size whole or not at all, and fewer than `FILLERS` of them. */
const FILLER = `${'{"type":"game","seed":0}'.padEnd(511)}\n`;
const FILLERS = 160;
const READING_SECONDS = 0.01;
const READING_TRIES = 20;
const SURPLUS_MILLISECONDS = 20;

const leaving = new Set<Promise<unknown>>();

/** Node 21 aborts if a thread is stopped just as one of its own threads ends, so a task waits for that first. */
export const bridgesGone = (): Promise<unknown> => Promise.all(leaving);

/** A running external bot, with synchronous questions and answers. */
export class Connection {
  private readonly port: MessagePort;
  private readonly bridge: Worker;
  private readonly posted = new Int32Array(new SharedArrayBuffer(4));
  private readonly replies = new Replies();
  private readonly events = this.replies.events;
  private readonly transport: Transport;
  private received = 0;
  private questions = 0;

  constructor({ command, folder }: Program, moveTimeout: number, shared: Shared) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    const workerData: BridgeData = {
      ...shared,
      command,
      folder,
      moveTimeout,
      port: port2,
      posted: this.posted,
    };
    this.bridge = new Worker(new URL('./bridge.js', import.meta.url), {
      workerData,
      transferList: [port2],
      execArgv: [],
    });
    this.bridge.unref();
    Atomics.wait(this.posted, 0, 0, 1000 * START_SECONDS);
    const first = this.news<Ends | BotEvent>() ?? { text: 'the system does not answer' };
    if ('text' in first) {
      this.close();
      throw new InputError(`cannot start ${command[0]}: ${first.text}.`);
    }
    this.transport = 'port' in first ? new RelayTransport(first) : new PipeTransport(first);
  }

  /** Sends whole lines, and returns the one line that answers them. 0 seconds is no limit. */
  ask(lines: string, seconds: number): string {
    // What came before the question cannot be its answer.
    this.catchUp();
    this.replies.expectOne();
    this.transport.write(lines);
    this.questions++;
    const event = this.receive(seconds);
    if (!event) throw new FaultError('timeout', this.explainSilence(seconds));
    if (event.type === 'line') return event.text;
    throw new FaultError(event.type, event.text);
  }

  /** A line that nothing had asked for may come just after a question, and pass for its reply. The real one then follows. */
  checkWasDue(line: string): void {
    Atomics.wait(this.posted, 0, this.received, SURPLUS_MILLISECONDS);
    this.catchUp();
    if (this.events[0]?.type === 'protocol') throw new FaultError('protocol', unasked(line));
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
    const task = this.questions === 2 ? 'over its first move' : 'to start and answer hello';
    return this.holdsBackReply()
      ? `${late} ${task}, and replied only as its input ended (does it flush its output?)`
      : `${late} ${task}. If it needs more time, raise --move-timeout`;
  }

  /** A bot that is ready leaves at the end of its input, and that sends what it has held back. */
  private holdsBackReply(): boolean {
    // One that is only slow is not reading, and replies before it reads again.
    for (let sent = 0, tries = 0; sent < FILLERS; ) {
      if (this.transport.write(FILLER)) sent++;
      else if (++tries > READING_TRIES || this.receive(READING_SECONDS)) return false;
    }
    if (this.receive(READING_SECONDS)) return false;
    this.port.postMessage(null);
    return this.receive(GRACE_MILLISECONDS / 1000)?.type === 'line';
  }

  private catchUp(): void {
    this.replies.take(this.transport.readSoFar());
  }

  private receive(seconds: number): BotEvent | undefined {
    for (let left = seconds || Number.POSITIVE_INFINITY; this.events.length === 0 && left > 0; ) {
      const before = process.uptime();
      this.listen(left);
      // No wait is longer than a slice, unless a laptop was suspended, which is no timeout.
      left -= Math.min(process.uptime() - before, SLICE_SECONDS);
    }
    // It may have been this thread that was late.
    if (this.events.length === 0) this.catchUp();
    return this.events.shift();
  }

  private listen(seconds: number): void {
    const event = this.news<BotEvent>();
    // A bot may reply and then exit.
    this.replies.take(event ? this.transport.readSoFar() : this.transport.read(seconds));
    if (event) this.events.push(event);
  }

  /** The bridge's next message, if it has one. */
  private news<Message>(): Message | undefined {
    if (Atomics.load(this.posted, 0) === this.received) return undefined;
    this.received++;
    return receiveMessageOnPort(this.port)?.message;
  }
}
