// Connecting to Redis, and wording its errors without the password.
import { isIP } from 'node:net';
import { Redis, type RedisOptions } from 'ioredis';
import { InputError, messageOf, RunError } from '../../engine/input/errors.js';

const CONNECT_MILLISECONDS = 3000;
const RECONNECT_MILLISECONDS = 300;

export const NO_ANSWER = 'Redis is not answering';

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

/** The server, without credentials: the only form of the URL that may be shown. */
export function addressOf(url: string): string {
  const text = String(url).trim();
  const parsed = URL.canParse(text) && new URL(text);
  const isValid =
    parsed && /^rediss?:$/i.test(parsed.protocol) && parsed.hostname && /^\/?\d*$/.test(parsed.pathname);
  if (!isValid || parsed.search || parsed.hash) {
    throw new InputError(
      'the queue must be redis://HOST:PORT or rediss://…, with USER:PASSWORD@ before the host if needed. In a password, write / ? # % as %2F %3F %23 %25.',
    );
  }
  if (![parsed.username, parsed.password].every(isDecodable)) {
    throw new InputError(
      "the queue's user name or password has a % that does not encode UTF-8 text. In a password, write / ? # % as %2F %3F %23 %25.",
    );
  }
  return `${parsed.protocol}//${parsed.host}`;
}

/** Whether Redis itself gave the error, as opposed to the network or BullMQ. */
export const isReplyError = (error: unknown): error is Error =>
  error instanceof Error && error.name === 'ReplyError';

/** One line, with no full stop. */
export function reasonOf({ options: { password } }: Redis, error: unknown): string {
  const said = messageOf(error) || String((error as NodeJS.ErrnoException).code);
  // A server that does not know a command quotes its arguments back, perhaps cut short.
  const own = said.replace(/, with args beginning with.*| script: [\da-f]{40}.*/s, '');
  // Stars in a text that everyone knows would give the password away.
  const isFixed = /^(WRONGPASS invalid username-password pair|connect E[A-Z]+ )/.test(own);
  const safe = password && !isFixed ? own.replaceAll(password, '***') : own;
  return safe.replace(/\s+/g, ' ').replace(/[. ]+$/, '');
}

/** Why commands fail just now. A wrong password or a bad certificate will not mend itself, so it is named. */
export function troubleOf(redis: Redis, error: unknown): string {
  if (isReplyError(error)) return `Redis says: ${reasonOf(redis, error)}`;
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  return /CERT|TLS|SSL|SIGNATURE/.test(code) ? `TLS to Redis fails: ${reasonOf(redis, error)}` : NO_ANSWER;
}

export const unusable = (url: string, redis: Redis, error: unknown): RunError =>
  new RunError(`cannot use the queue at ${addressOf(url)}: ${reasonOf(redis, error)}`);

/** A proxy in front of many servers picks one by this name. TLS forbids an IP address, or a final dot, in it. */
function tlsOf({ protocol, hostname }: URL): RedisOptions['tls'] {
  if (protocol !== 'rediss:') return undefined;
  return hostname.startsWith('[') || isIP(hostname) ? {} : { servername: hostname.replace(/\.$/, '') };
}

/** Fails soon if the server cannot be reached now. Once it has been, the connection is kept up for ever. */
export async function connect(url: string, options: RedisOptions): Promise<Redis> {
  addressOf(url);
  const parsed = new URL(url.trim());
  const redis = new Redis(parsed.href, {
    ...options,
    tls: tlsOf(parsed),
    // The check needs INFO, which a user may lack.
    enableReadyCheck: false,
    connectTimeout: CONNECT_MILLISECONDS,
    disconnectTimeout: 100,
    retryStrategy: () => RECONNECT_MILLISECONDS,
  });
  try {
    await new Promise((resolve, reject) => {
      setTimeout(reject, CONNECT_MILLISECONDS, new Error('it does not answer')).unref();
      // This listener stays, and keeps later errors from being thrown.
      redis.once('ready', resolve).on('error', reject);
    });
    return redis;
  } catch (error) {
    redis.disconnect();
    throw unusable(url, redis, error);
  }
}
