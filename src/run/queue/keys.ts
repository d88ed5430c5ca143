// The names in Redis. A user's key patterns must allow both `bull:prsi-sim:*` and `prsi-sim:client:*`.

export const QUEUE_NAME = 'prsi-sim';

/** A job by its id, or one of BullMQ's own lists and sets. */
export const queueKey = (name: string): string => `bull:${QUEUE_NAME}:${name}`;

/** Exists while that client wants its batches played. */
export const clientKey = (client: string): string => `prsi-sim:client:${client}`;
export const refusalsKey = (client: string): string => queueKey(`refusals:${client}`);

export const WORKERS_KEY = queueKey('workers');
export const workerKey = (worker: string): string => queueKey(`worker:${worker}`);

export const jobId = (client: string, count: number): string => `batch-${client}-${count}`;
export const clientOf = (job: string): string | undefined => /^batch-(.+)-\d+$/.exec(job)?.[1];
