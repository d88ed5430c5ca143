// The page offers `points` with the winner scoring as a series of its own.
import { SERIES_MODES } from '../../formats/constants.js';
import type { SeriesFormat } from '../../formats/parts.js';

export const SERIES_KINDS = ['none', ...SERIES_MODES, 'winners-points'] as const;
export type SeriesKind = (typeof SERIES_KINDS)[number];

export const kindOf = (series: SeriesFormat | undefined): SeriesKind =>
  series?.scoring === 'winner' ? 'winners-points' : (series?.mode ?? 'none');
