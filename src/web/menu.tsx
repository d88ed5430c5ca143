import type { JSX } from 'preact';
import { LANGUAGES, PACES, type Preferences, THEMES } from '../formats/page.js';
import { Button } from './parts/button.js';
import { Select, Switch } from './parts/fields.js';
import { FileButton } from './parts/files.js';
import { Share } from './parts/share.js';
import type { Choice } from './state/choice.js';
import { useWording } from './words/wording.js';

const LANGUAGE_NAMES = { en: 'English', cs: 'Čeština' };

/** One without an action does not apply now. */
export type MenuItem = [label: string, action: (() => void) | undefined];

interface Props {
  items: MenuItem[];
  /** That of the game in progress. */
  shared: Choice | undefined;
  preferences: Preferences;
  onLog(file: File): void;
  onChange(preferences: Preferences): void;
}

export function Menu({ items, shared, preferences, onLog, onChange }: Props): JSX.Element {
  const { words } = useWording();
  const { language, theme, pace, auto } = preferences;
  const change = (changes: Partial<Preferences>): void => onChange({ ...preferences, ...changes });
  return (
    <>
      <div class="menu">
        {items.map(
          ([label, action]) =>
            action && (
              <Button key={label} onClick={action}>
                {label}
              </Button>
            ),
        )}
        <FileButton label={words.openLog} onFile={onLog} />
      </div>
      {shared && <Share choice={shared} />}
      <Select
        label={words.language}
        value={language}
        options={LANGUAGES.map((code) => [code, LANGUAGE_NAMES[code]])}
        onChange={(code) => change({ language: code })}
      />
      <Select
        label={words.theme}
        value={theme}
        options={THEMES.map((name) => [name, words.themes[name]])}
        onChange={(name) => change({ theme: name })}
      />
      <Select
        label={words.pace}
        value={pace}
        options={PACES.map((name) => [name, words.paces[name]])}
        onChange={(name) => change({ pace: name })}
      />
      <Switch label={words.auto} value={auto} onChange={(isOn) => change({ auto: isOn })} />
    </>
  );
}
