import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { nearestPreset } from '../../engine/nearest-preset.js';
import type { Preset, Rules } from '../../engine/rules.js';
import type { Preferences, Studied } from '../../formats/page.js';
import { czech } from '../../play/czech.js';
import { english, type Language } from '../../play/english.js';
import type { Paint } from '../../play/language.js';
import { playerNames } from '../../play/narration.js';
import type { Persona } from '../board/scene.js';
import { isOpponent, OPPONENT_NAMES, type Opponent } from '../state/opponents.js';
import { czechWords } from './czech.js';
import { englishWords, type Words } from './english.js';

export interface Wording {
  code: Preferences['language'];
  /** The game's sentences, and the page's. */
  say: Language;
  words: Words;
}

const PORTRAITS = englishWords.animals.length;

const unpainted: Paint = (_suit, text) => text;

export const WORDINGS: Record<Wording['code'], Wording> = {
  en: { code: 'en', say: english(unpainted), words: englishWords },
  cs: { code: 'cs', say: czech(unpainted), words: czechWords },
};

export const WordingContext = createContext(WORDINGS.en);

export const useWording = (): Wording => useContext(WordingContext);

/** A log may name players whom the page does not have. */
export const playerName = (words: Words, spec: string, label = spec): string =>
  isOpponent(spec) ? words.opponents[spec][0] : label;

export function rulesName(
  words: Words,
  { rules, preset: chosen }: { rules: Rules; preset?: Preset },
): string {
  const { preset, changes } = nearestPreset({ ...rules, players: 2 }, chosen);
  return changes.length > 0 ? `${words.presets[preset]} ${words.ownRules}` : words.presets[preset];
}

/** Each level has its own animal, and the other bots take theirs by their place in the list. */
function portraitsOf(specs: string[]): number[] {
  const taken: number[] = [];
  for (const spec of specs) {
    let portrait = Math.max(0, OPPONENT_NAMES.indexOf(spec as Opponent)) % PORTRAITS;
    while (taken.includes(portrait) && taken.length < PORTRAITS) portrait = (portrait + 1) % PORTRAITS;
    taken.push(portrait);
  }
  return taken;
}

/** By player, the person first. */
export function personasOf({ say, words }: Wording, opponents: string[]): Persona[] {
  const bots = portraitsOf(opponents).map((portrait, at) => ({
    name: words.animals[portrait],
    title: playerName(words, opponents[at]),
    portrait,
  }));
  return [{ name: say.you }, ...bots];
}

/** A log's bots keep their names. */
export function labelledPersonas({ say, words }: Wording, players: Studied['players']): Persona[] {
  const labels = players.map(({ spec, label }) => playerName(words, spec, label) || '?');
  const portraits = portraitsOf(players.map(({ spec }) => spec));
  return playerNames(labels, say).map((name, at) => ({ name, portrait: portraits[at - 1] }));
}
