// What the page keeps in the browser.
import * as v from 'valibot';
import { PAGE_FORMAT } from './constants.js';
import { counts, preset, rules, seriesFormat, whole } from './parts.js';

export const LANGUAGES = ['en', 'cs'] as const;
export const THEMES = ['system', 'light', 'dark'] as const;
export const PACES = ['slow', 'normal', 'fast'] as const;

export const preferences = v.object({
  format: v.literal(PAGE_FORMAT),
  language: v.picklist(LANGUAGES),
  theme: v.picklist(THEMES),
  pace: v.picklist(PACES),
  /** Whether a move is made unasked when there is no other. */
  auto: v.boolean(),
});
export type Preferences = v.InferOutput<typeof preferences>;

export const savedSitting = v.object({
  format: v.literal(PAGE_FORMAT),
  rules,
  preset,
  /** As for `--against`. */
  opponents: v.array(v.string()),
  series: v.optional(seriesFormat),
  seed: v.string(),
  /** A recorded game that is played on: the person's seat, and the cards as they left the talon. */
  opening: v.optional(v.object({ seat: whole, handSizes: counts, cards: counts })),
  /** The moves of each game, in notation, with spaces between. The last game may be unfinished. */
  games: v.pipe(v.array(v.string()), v.minLength(1)),
});
export type SavedSitting = v.InferOutput<typeof savedSitting>;
