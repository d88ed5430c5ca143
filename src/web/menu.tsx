import type { ComponentChildren, JSX } from 'preact';
import type { Preferences } from '../formats/page.js';
import { Button } from './parts/button.js';
import { Select, Switch } from './parts/fields.js';
import { FileButton } from './parts/files.js';
import { useWording } from './words/wording.js';

const LANGUAGE_NAMES = { en: 'English', cs: 'Čeština' };

/** One without an action does not apply now. */
export type MenuItem = [label: string, action: (() => void) | undefined];

interface Props {
  items: MenuItem[];
  preferences: Preferences;
  onLog(file: File): void;
  onChange(preferences: Preferences): void;
  /** Shown between the items and the settings. */
  children: ComponentChildren;
}

export function Menu({ items, preferences, onLog, onChange, children }: Props): JSX.Element {
  const { words } = useWording();
  const change = (changes: Partial<Preferences>): void => onChange({ ...preferences, ...changes });
  const select = <Name extends 'language' | 'theme' | 'pace'>(
    name: Name,
    texts: Record<Preferences[Name], string>,
  ) => (
    <Select<string>
      label={words[name]}
      value={preferences[name]}
      options={Object.entries(texts)}
      onChange={(value) => change({ [name]: value })}
    />
  );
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
      {children}
      {select('language', LANGUAGE_NAMES)}
      {select('theme', words.themes)}
      {select('pace', words.paces)}
      <Switch
        label={words.sound}
        value={preferences.sound === true}
        onChange={(sound) => change({ sound })}
      />
      <Switch label={words.auto} value={preferences.auto} onChange={(isOn) => change({ auto: isOn })} />
    </>
  );
}
