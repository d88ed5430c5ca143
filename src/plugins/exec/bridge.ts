// A thread that owns one external bot. `choose` is synchronous and pipes are not, so the playing
// thread sleeps on shared memory while this one talks to the child.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { BroadcastChannel, type MessagePort, workerData } from 'node:worker_threads';
import { reasonOf } from '../../files/errors.js';
import { printCapped } from '../output-cap.js';
import type { Shared } from '../shared.js';
import { type ChildNews, GRACE_MILLISECONDS, killGroup } from './children.js';

const MAX_REPLY_BYTES = 64 * 1024;
const MAX_LAST_WORDS = 2000;

export interface BridgeData extends Shared {
  command: string[];
  port: MessagePort;
  /** Counts the events posted to `port`. */
  posted: Int32Array;
}

export type BridgeEvent =
  | { type: 'started' }
  | { type: 'line'; text: string }
  | { type: 'unstartable' | 'exit' | 'protocol'; text: string };

const { command, port, posted, outputCounter, childChannel }: BridgeData = workerData;
const channel = new BroadcastChannel(childChannel);
let child: ChildProcessWithoutNullStreams | undefined;
/** The end of the bot's standard error, where a traceback would be, and whether some of that was not shown. */
let lastWords = '';
let isCutOff = false;
let unfinishedLine = '';
let repliesDue = 0;
let hasFailed = false;
let hasEnded = false;
let isReleased = false;

function post(event: BridgeEvent): void {
  if (hasFailed) return;
  hasFailed = event.type !== 'line' && event.type !== 'started';
  port.postMessage(event);
  Atomics.add(posted, 0, 1);
  Atomics.notify(posted, 0);
}

function close(): void {
  if (child?.pid === undefined) return;
  child.stdin.end();
  setTimeout(killGroup, GRACE_MILLISECONDS, child.pid).unref();
}

function takeOutput(chunk: string): void {
  if (hasFailed) return;
  const lines = (unfinishedLine + chunk).split('\n');
  if (lines.some((line) => Buffer.byteLength(line) > MAX_REPLY_BYTES)) {
    post({ type: 'protocol', text: `sent a reply of more than ${MAX_REPLY_BYTES / 1024} KB` });
  }
  unfinishedLine = lines.pop() ?? '';
  for (const text of lines.map((line) => line.trim()).filter(Boolean)) {
    if (repliesDue-- > 0) post({ type: 'line', text });
    else post({ type: 'protocol', text: `printed a line that nothing had asked for: ${text.slice(0, 80)}` });
  }
}

/** Only once the bot has gone and the connection is closed: see `bridgesGone`. */
function leaveIfDone(): void {
  if (hasEnded && isReleased) channel.close();
}

function end(event: BridgeEvent): void {
  post(event);
  hasEnded = true;
  leaveIfDone();
}

port.on('message', (lines: string | null) => {
  if (lines === null) return void child?.stdin.end();
  repliesDue++;
  child?.stdin.write(lines);
});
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
  end({ type: 'exit', text: isCutOff ? `${how}\nThe end of what it printed:\n${lastWords.trimEnd()}` : how });
}

function start(): void {
  const refuse = (error: unknown): void => end({ type: 'unstartable', text: reasonOf(error) });
  try {
    // Its own process group keeps Ctrl-C from reaching the bot, where it would look like a fault.
    child = spawn(command[0], command.slice(1), { detached: process.platform !== 'win32' });
  } catch (error) {
    refuse(error);
    return;
  }
  const { pid } = child;
  child.on('error', refuse);
  if (pid === undefined) return;
  channel.postMessage({ pid, isAlive: true } satisfies ChildNews);
  channel.onmessage = (event) => (event as { data: ChildNews }).data === 'close' && !hasEnded && close();
  // A broken pipe means that the bot has died, which its exit reports better.
  child.stdin.on('error', () => {});
  child.stdout.setEncoding('utf8').on('data', takeOutput);
  child.stderr.setEncoding('utf8').on('data', takeErrorOutput);
  child.on('exit', () => {
    killGroup(pid);
    channel.postMessage({ pid, isAlive: false } satisfies ChildNews);
  });
  child.on('close', onClose);
  post({ type: 'started' });
}

start();
