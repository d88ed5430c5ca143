import { RESULT_FORMAT } from '../formats/constants.js';
import type { Envelope } from '../formats/results.js';
import type { Policy } from '../sim/batch.js';

export type Timing = Envelope['timing'];

export interface Circumstances {
  seed: string;
  timing: Timing;
  isPartial?: boolean;
  onFault?: Policy['onFault'];
}

/** Adds the fields that every result has. */
export function resultOf<Body extends { kind: string }>(
  { kind, ...body }: Body,
  { seed, timing, isPartial, onFault }: Circumstances,
): Body & Envelope {
  return {
    format: RESULT_FORMAT,
    kind,
    seed,
    ...(isPartial && { partial: true }),
    ...(onFault === 'forfeit' && { onFault }),
    ...body,
    timing,
  } as Body & Envelope;
}
