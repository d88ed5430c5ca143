import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { nearestPreset } from '../../engine/nearest-preset.js';
import type { Preset, Rules } from '../../engine/rules.js';
import type { Preferences } from '../../formats/page.js';
import { czech } from '../../play/czech.js';
import { english, type Language } from '../../play/english.js';
import type { Paint } from '../../play/language.js';
import { playerNames } from '../../play/narration.js';
import { isOpponent } from '../state/opponents.js';
import { czechWords } from './czech.js';
import { englishWords, type Words } from './english.js';

export interface Wording {
  code: Preferences['language'];
  /** The game's sentences, and the page's. */
  say: Language;
  words: Words;
}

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

/** By player, the person first. */
export const namesIn = ({ say, words }: Wording, opponents: string[]): string[] =>
  playerNames(
    opponents.map((spec) => playerName(words, spec)),
    say,
  );
