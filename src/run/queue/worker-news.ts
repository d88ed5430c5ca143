import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { NO_ANSWER, troubleOf } from './redis.js';

const MAX_REMEMBERED = 1000;
/** An error that has not come up for this long is over. */
const ERROR_MILLISECONDS = 5000;

/** What a worker tells its owner. Refusals and errors repeat many times a second, and each is said once. */
export class WorkerNews {
  private readonly refusals = new LRUCache<string, true>({ max: MAX_REMEMBERED });
  private readonly errors = new LRUCache<string, true>({ max: MAX_REMEMBERED, ttl: ERROR_MILLISECONDS });

  constructor(
    private readonly redis: Redis,
    private readonly tell: (line: string) => void,
  ) {
    const onLoss = (): void => tell(`${NO_ANSWER}. Waiting for it.`);
    redis.once('reconnecting', onLoss).on('ready', () => {
      tell('Connected to the queue again.');
      redis.once('reconnecting', onLoss);
    });
  }

  /** The latest error, while it lasts. */
  get trouble(): string | undefined {
    return this.errors.keys().next().value || undefined;
  }

  onRefusal(line: string): void {
    if (!this.refusals.has(line)) this.tell(line);
    this.refusals.set(line, true);
  }

  readonly onError = (error: unknown): void => {
    const trouble = troubleOf(this.redis, error);
    // A lost connection has been said. A lost lock mends itself.
    if (trouble === NO_ANSWER) return;
    if (!this.errors.has(trouble)) this.tell(`${trouble}. Waiting for it.`);
    this.errors.set(trouble, true);
  };
}
