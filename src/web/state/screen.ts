import { useEffect, useState } from 'preact/hooks';
import * as v from 'valibot';
import { type StudyScreen, storedScreen } from '../../formats/page.js';
import type { Choice, Draft } from './choice.js';
import { CutLink, readLink } from './link.js';
import { isOpponent } from './opponents.js';
import type { Complain } from './trouble.js';

export type Screen =
  | { name: 'table' }
  | { name: 'invitation'; choice: Choice }
  | { name: 'setup' | 'match'; draft: Draft }
  | StudyScreen;

export const TABLE: Screen = { name: 'table' };

/** The state of a history entry that is not the table. Its screen is in this tab's store, which may be written more often. */
const AWAY = 'away';
const KEY = 'prsi-sim.screen';

const withoutLink = (): string => location.pathname + location.search;

/** No game is kept here, so what cannot be read or written is only a way back to the table. */
function recalled(): Screen {
  try {
    const screen = v.parse(storedScreen, JSON.parse(sessionStorage.getItem(KEY) ?? ''));
    return screen.name === 'study' || screen.draft.opponents.every(isOpponent) ? (screen as Screen) : TABLE;
  } catch {
    return TABLE;
  }
}

function remember(screen: Screen): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(screen));
  } catch {}
}

function addressedScreen(complain: Complain): Screen {
  if (location.hash === '') return history.state === AWAY ? recalled() : TABLE;
  try {
    const link = readLink(location.hash);
    if ('choice' in link) return { name: 'invitation', choice: link.choice };
    return { name: 'study', turn: 0, player: 0, log: { name: link.log, isServed: true, place: link.place } };
  } catch (error) {
    complain(error instanceof CutLink ? 'cutLink' : 'link', error);
    history.replaceState(null, '', withoutLink());
    return TABLE;
  }
}

export interface Navigation {
  screen: Screen;
  /** Counts the screens that have been gone to. */
  visit: number;
  /** After a detour, the back button leads to the screen that was left. */
  show(screen: Screen, isDetour?: boolean): void;
  /** The same screen, with other values. */
  update(screen: Screen): void;
}

/** Follows the address. The browser's back button leads from any screen to the table, and a reload stays. */
export function useScreen(complain: Complain): Navigation {
  const [{ screen, visit }, setState] = useState(() => ({ screen: addressedScreen(complain), visit: 0 }));
  const goTo = (next: Screen): void => setState((earlier) => ({ screen: next, visit: earlier.visit + 1 }));
  useEffect(() => {
    const follow = (): void => goTo(addressedScreen(complain));
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, [complain]);
  useEffect(() => {
    // A screen reader then starts at the new screen. The table puts the focus on a card.
    const main = document.querySelector<HTMLElement>('main:not(.play)');
    main?.setAttribute('tabindex', '-1');
    if (visit > 0 || screen !== TABLE) main?.focus({ preventScroll: true });
  }, [visit]);
  function show(next: Screen, isDetour = false): void {
    if (isDetour) history.pushState(null, '', withoutLink());
    else if (next === TABLE) history.replaceState(null, '', withoutLink());
    else if (history.state !== AWAY) history.pushState(AWAY, '', withoutLink());
    if (!isDetour) remember(next);
    goTo(next);
    scrollTo(0, 0);
  }
  function update(next: Screen): void {
    if (history.state !== AWAY) history.replaceState(AWAY, '', withoutLink());
    remember(next);
    setState({ screen: next, visit });
  }
  return { screen, visit, show, update };
}
