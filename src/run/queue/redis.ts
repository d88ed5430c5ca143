import { Redis, type RedisOptions } from 'ioredis';
import { InputError, messageOf, RunError } from '../../input/errors.js';

export const QUEUE_NAME = 'prsi-sim';
const CONNECT_MILLISECONDS = 3000;
const RECONNECT_MILLISECONDS = 300;

/** Exists while that client wants its batches played. */
export const presenceKey = (client: string): string => `prsi-sim:client:${client}`;

/** A worker tells its threads through its connection's name, which goes when the worker does. */
export const workerName = (threads: number): string => `threads-${threads}`;
export const threadsOf = (connectionName = ''): number =>
  Number(/threads-(\d{1,4})$/.exec(connectionName)?.[1] ?? 1);

/** The server, without credentials: the only form of the URL that may be shown. */
export function addressOf(url: string): string {
  const text = String(url).trim();
  const parsed = URL.canParse(text) && new URL(text);
  const isValid =
    parsed && /^rediss?:$/i.test(parsed.protocol) && parsed.hostname && /^\/?\d*$/.test(parsed.pathname);
  if (
    !isValid ||
    parsed.search ||
    parsed.hash ||
    /%(?![\da-f]{2})/i.test(parsed.username + parsed.password)
  ) {
    throw new InputError(
      'the queue must be redis://HOST:PORT or rediss://…, with USER:PASSWORD@ before the host if needed. In a password, write / ? # % as %2F %3F %23 %25.',
    );
  }
  return `${parsed.protocol}//${parsed.host}`;
}

/** Fails soon if the server cannot be reached now. Once it has been, the connection is kept up for ever. */
export async function connect(url: string, options: RedisOptions): Promise<Redis> {
  const address = addressOf(url);
  const redis = new Redis(new URL(url.trim()).href, {
    ...options,
    connectTimeout: CONNECT_MILLISECONDS,
    disconnectTimeout: 100,
    retryStrategy: () => RECONNECT_MILLISECONDS,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(reject, CONNECT_MILLISECONDS, new Error('it does not answer'));
      // This listener stays, and keeps later errors from being thrown.
      redis.once('ready', resolve).on('error', reject);
    });
    return redis;
  } catch (error) {
    redis.disconnect();
    const { password } = redis.options;
    const said = messageOf(error) || String((error as NodeJS.ErrnoException).code);
    // A server that does not know a command quotes its arguments back.
    const reason = password ? said.replaceAll(password, '***') : said;
    throw new RunError(`cannot use the queue at ${address}: ${reason}`);
  } finally {
    clearTimeout(timer);
  }
}
