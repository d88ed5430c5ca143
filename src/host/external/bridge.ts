// A thread that owns one external bot: it starts it, shows its standard error, keeps time and sees it end.
import { type ChildProcess, spawn } from 'node:child_process';
import { BroadcastChannel, type MessagePort, type Transferable, workerData } from 'node:worker_threads';
import { IS_WINDOWS } from '../../sim/command-line.js';
import { printCapped } from '../plugins/output-cap.js';
import { type ChildNews, GRACE_MILLISECONDS, killGroup, type Shared } from './children.js';
import { launchOf, type Program } from './launch.js';
import { PipeOwner } from './pipes.js';
import { RelayOwner } from './relay.js';
import type { BotEvent } from './replies.js';
import type { Ends, TransportOwner } from './transport.js';
import { scriptFlaw, whyUnstartable } from './unstartable.js';

const MAX_LAST_WORDS = 2000;
/** How long a bot's last output may take to arrive after it has gone. */
const LAST_OUTPUT_MILLISECONDS = 20;

export interface BridgeData extends Shared, Program {
  moveTimeout: number;
  /** Takes the `Ends` to the playing thread if the bot starts, and then its end. A message back ends the bot's input. */
  port: MessagePort;
  /** Counts the events posted to `port`. */
  posted: Int32Array;
}

const { command, folder, moveTimeout, port, posted, outputCounter, childChannel }: BridgeData = workerData;
const channel = new BroadcastChannel(childChannel);
const owner: TransportOwner = PipeOwner.open(moveTimeout) ?? new RelayOwner();
let child: ChildProcess | undefined;
/** The end of the bot's standard error, where a traceback would be, and whether some of that was not shown. */
let lastWords = '';
let isCutOff = false;
let hasEnded = false;
let isReleased = false;

function post(news: Ends | BotEvent, moved?: Transferable[]): void {
  port.postMessage(news, moved);
  Atomics.add(posted, 0, 1);
  Atomics.notify(posted, 0);
}

function close(): void {
  const pid = child?.pid;
  if (pid === undefined) return;
  owner.endInput();
  setTimeout(() => hasEnded || killGroup(pid), GRACE_MILLISECONDS).unref();
}

/** Only once the bot has gone and the connection is closed: see `bridgesGone`. */
function leaveIfDone(): void {
  if (!hasEnded || !isReleased) return;
  channel.close();
  owner.close();
}

function end(text: string): void {
  post({ type: 'exit', text });
  owner.wake();
  hasEnded = true;
  leaveIfDone();
}

port.on('message', () => owner.endInput());
port.on('close', () => {
  isReleased = true;
  if (!hasEnded) close();
  leaveIfDone();
});

function takeErrorOutput(chunk: string): void {
  isCutOff = !printCapped(outputCounter, chunk) || isCutOff;
  lastWords = (lastWords + chunk).slice(-MAX_LAST_WORDS);
}

function onClose(code: number | null, signal: string | null): void {
  const how = signal ? `was killed by ${signal}` : `exited with status ${code}`;
  // A result keeps only a fault's first line, which should say why.
  const cause = lastWords.match(/^[\w.]*(Error|Exception)\b.{0,200}/gm)?.at(-1);
  const why = cause ? `${how} (${cause.trim()})` : how;
  end(isCutOff ? `${how}\nThe end of what it printed:\n${lastWords.trimEnd()}` : why);
}

function start(): void {
  const refuse = (error: unknown): void => end(whyUnstartable(command[0], error));
  const flaw = scriptFlaw(command[0]);
  if (flaw) {
    end(flaw);
    return;
  }
  try {
    const [program, words, options] = launchOf(command);
    child = spawn(program, words, { ...options, cwd: folder, stdio: [...owner.stdio, 'pipe'] });
  } catch (error) {
    refuse(error);
    return;
  } finally {
    owner.attach(child);
  }
  const { pid } = child;
  child.on('error', refuse);
  if (pid === undefined) return;
  channel.postMessage({ pid, isAlive: true } satisfies ChildNews);
  channel.onmessage = (event) => (event as { data: ChildNews }).data === 'close' && !hasEnded && close();
  child.stderr?.setEncoding('utf8').on('data', takeErrorOutput);
  child.on('exit', () => {
    // A process that has left the bot's group may hold these open for ever, and `close` waits for them.
    const letGo = (): void => {
      child?.stdout?.destroy();
      child?.stderr?.destroy();
    };
    setTimeout(() => setImmediate(letGo), LAST_OUTPUT_MILLISECONDS).unref();
    // On Windows the number may by now be another program's.
    if (!IS_WINDOWS) killGroup(pid);
    owner.endInput();
    channel.postMessage({ pid, isAlive: false } satisfies ChildNews);
  });
  child.on('close', onClose);
  post(owner.ends, owner.moved);
}

start();
