import { useEffect, useState } from 'preact/hooks';
import type * as v from 'valibot';
import { checked, checkFormat, parseJson } from '../../formats/check.js';
import { PAGE_FORMAT } from '../../formats/constants.js';
import { preferences, savedSitting } from '../../formats/page.js';
import { checkSaved, type Saved } from './sitting.js';
import type { Complain } from './trouble.js';

export interface Store<T> {
  key: string;
  read(text: string): T;
}

function parsed<Schema extends v.GenericSchema>(schema: Schema, text: string): v.InferOutput<Schema> {
  const value = parseJson('it', text);
  if (typeof Object(value).format === 'number') checkFormat('it', value, PAGE_FORMAT);
  return checked('it', schema, value);
}

export const PREFERENCES = { key: 'prsi-sim.preferences', read: (text: string) => parsed(preferences, text) };
export const SITTING: Store<Saved> = {
  key: 'prsi-sim.sitting',
  read: (text) => checkSaved(parsed(savedSitting, text)),
};
/** The sitting that the latest one took the place of. */
export const EARLIER: Store<Saved> = { ...SITTING, key: 'prsi-sim.earlier' };

function load<T>({ key, read }: Store<T>, complain: Complain): T | undefined {
  let text: string | null = null;
  try {
    text = localStorage.getItem(key);
    return text === null ? undefined : read(text);
  } catch (error) {
    complain(text === null ? 'noStorage' : 'stored', error);
    return undefined;
  }
}

/** What cannot be read is set aside, not lost: a newer version may have written it. */
function save<T>({ key, read }: Store<T>, value: T, isFirst: boolean): void {
  const earlier = isFirst ? localStorage.getItem(key) : null;
  try {
    if (earlier !== null) read(earlier);
  } catch {
    localStorage.setItem(`${key}.unread`, earlier as string);
  }
  localStorage.setItem(key, JSON.stringify(value));
}

/** A value that survives a reload, and follows the page's other tabs. */
export function useStored<T>(store: Store<T>, complain: Complain): [T | undefined, (value: T) => void] {
  const [value, setValue] = useState(() => load(store, complain));
  const [isFailing, setFailing] = useState(false);
  useEffect(() => {
    const reload = (): void => setValue((own) => load(store, complain) ?? own);
    const listening = new AbortController();
    addEventListener('storage', ({ key }) => key === store.key && reload(), listening);
    // A page that the browser has kept asleep has heard of no change.
    addEventListener('pageshow', ({ persisted }) => persisted && reload(), listening);
    return () => listening.abort();
  }, [store, complain]);
  const change = (next: T): void => {
    setValue(next);
    try {
      save(store, next, value === undefined);
    } catch (error) {
      if (!isFailing) complain('noStorage', error);
      setFailing(true);
    }
  };
  return [value, change];
}
