// What the page keeps in the browser.
import * as v from 'valibot';
import { PAGE_FORMAT } from './constants.js';
import { gameRecord } from './log.js';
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
  sound: v.optional(v.boolean()),
});
export type Preferences = v.InferOutput<typeof preferences>;

const choice = v.object({
  rules,
  preset,
  /** As for `--against`. */
  opponents: v.array(v.string()),
  series: v.optional(seriesFormat),
  seed: v.string(),
});

const place = v.object({ match: v.optional(whole), game: v.optional(whole), round: v.optional(whole) });
export type Place = v.InferOutput<typeof place>;

const studied = v.object({
  ...v.pick(choice, ['rules', 'preset', 'seed']).entries,
  players: v.array(v.object({ spec: v.string(), label: v.string() })),
  record: gameRecord,
});
export type Studied = v.InferOutput<typeof studied>;

/** A game after `turn` moves, seen by one of its players. A log's game may have yet to be found, at `place`. */
const study = v.object({
  name: v.literal('study'),
  studied: v.optional(studied),
  turn: whole,
  player: whole,
  log: v.optional(v.object({ name: v.string(), isServed: v.boolean(), place })),
});
export type StudyScreen = v.InferOutput<typeof study>;

/** A form's values. Its rules are the person's own, whatever the series needs, and an empty seed is picked anew. */
const draft = v.object({ ...choice.entries, games: v.optional(whole) });

/** What a reload leads back to. */
export const storedScreen = v.variant('name', [
  study,
  v.object({ name: v.picklist(['setup', 'match']), draft }),
]);

export const savedSitting = v.object({
  format: v.literal(PAGE_FORMAT),
  ...choice.entries,
  /** The person's own rule `finish`, where the series has needed another. */
  ownFinish: v.optional(v.picklist(['first', 'places'])),
  first: v.optional(v.object({ game: whole, handSizes: v.optional(counts) })),
  /** A recorded game that is played on: the person's seat, and the cards as they left the talon. */
  opening: v.optional(v.object({ seat: whole, handSizes: counts, cards: counts })),
  /** Where that was taken from. */
  origin: v.optional(study),
  /** The moves of each game, in notation, with spaces between. The last game may be unfinished. */
  games: v.pipe(v.array(v.string()), v.minLength(1)),
});
export type SavedSitting = v.InferOutput<typeof savedSitting>;

/** Those that have made room for another, the latest first. */
export const keptSittings = v.object({ format: v.literal(PAGE_FORMAT), sittings: v.array(savedSitting) });
