import { presetToStore } from '../engine/nearest-preset.js';
import type { Rules } from '../engine/rules.js';
import { RESULT_FORMAT } from '../formats/constants.js';
import type { Envelope } from '../formats/results.js';
import type { Policy } from '../sim/batch.js';

export type Timing = Envelope['timing'];

export interface Circumstances
  extends Pick<Envelope, 'seed' | 'timing' | 'stopped' | 'warnings' | 'preset' | 'outOfTime'> {
  isPartial?: boolean;
  onFault?: Policy['onFault'];
}

export interface Body {
  kind: string;
  rules?: Rules | string;
  warnings?: string[];
}

/** Adds the fields that every result has. */
export function resultOf<B extends Body>(
  { kind, ...body }: B,
  { seed, timing, isPartial, onFault, stopped, warnings = [], preset, outOfTime }: Circumstances,
): B & Envelope {
  return {
    format: RESULT_FORMAT,
    kind,
    seed,
    ...(isPartial && { partial: true }),
    ...(stopped && { stopped }),
    ...(outOfTime && { outOfTime }),
    ...(onFault === 'forfeit' && { onFault }),
    ...(typeof body.rules === 'object' && presetToStore(body.rules, preset)),
    ...body,
    ...(warnings.length > 0 && { warnings: [...(body.warnings ?? []), ...warnings] }),
    timing,
  } as B & Envelope;
}
