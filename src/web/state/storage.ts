import { useEffect, useState } from 'preact/hooks';
import type * as v from 'valibot';
import { checked, checkFormat, parseJson } from '../../formats/check.js';
import { PAGE_FORMAT } from '../../formats/constants.js';
import { keptSittings, preferences, savedSitting } from '../../formats/page.js';
import { checkSaved, type Saved } from './sitting.js';
import type { Complain } from './trouble.js';

export interface Store<T> {
  key: string;
  read(text: string): T;
  write?(value: T): object;
  /** Where an earlier format had it. */
  formerKey?: string;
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
export const KEPT: Store<Saved[]> = {
  key: 'prsi-sim.kept',
  // Version 1 kept one sitting, by itself.
  formerKey: 'prsi-sim.earlier',
  read: (text) =>
    text.includes('"sittings":') ? parsed(keptSittings, text).sittings.map(checkSaved) : [SITTING.read(text)],
  write: (sittings) => ({ format: PAGE_FORMAT, sittings }),
};

function load<T>({ key, formerKey = key, read }: Store<T>, complain: Complain): T | undefined {
  let text: string | null = null;
  try {
    text = localStorage.getItem(key) ?? localStorage.getItem(formerKey);
    return text === null ? undefined : read(text);
  } catch (error) {
    complain(text === null ? 'noStorage' : 'stored', error);
    return undefined;
  }
}

/** What cannot be read is set aside, not lost: a newer version may have written it. */
function save<T>({ key, read, write }: Store<T>, value: T, isFirst: boolean): void {
  const earlier = isFirst ? localStorage.getItem(key) : null;
  try {
    if (earlier !== null) read(earlier);
  } catch {
    localStorage.setItem(`${key}.unread`, earlier as string);
  }
  localStorage.setItem(key, JSON.stringify(write?.(value) ?? value));
}

/** A value that survives a reload, and follows the page's other tabs. Changing it says whether it was stored. */
export function useStored<T>(
  store: Store<T>,
  complain: Complain,
): [T | undefined, (value: T, isStored?: boolean) => boolean] {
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
  const change = (next: T, isStored = true): boolean => {
    setValue(next);
    try {
      if (isStored) save(store, next, value === undefined);
      return isStored;
    } catch (error) {
      if (!isFailing) complain('noStorage', error);
      setFailing(true);
      return false;
    }
  };
  return [value, change];
}
