import { useEffect, useState } from 'preact/hooks';
import type { Log } from '../worker/logs.js';
import type { Choice } from './choice.js';
import { type Place, readLink } from './link.js';
import type { Studied } from './studied.js';
import type { Complain } from './trouble.js';

export type Screen =
  | { name: 'table' | 'match' }
  | { name: 'invitation' | 'setup'; choice: Choice }
  | { name: 'study'; studied: Studied }
  | { name: 'log'; log: Log; place: Place };

export const TABLE: Screen = { name: 'table' };

const dropLink = (): void => history.replaceState(null, '', location.pathname + location.search);

function linkedScreen(complain: Complain): Screen {
  if (location.hash === '') return TABLE;
  try {
    const link = readLink(location.hash);
    if ('choice' in link) return { name: 'invitation', choice: link.choice };
    return {
      name: 'log',
      log: { name: link.log, url: new URL('log', location.href).href },
      place: link.place,
    };
  } catch (error) {
    complain('link', error);
    dropLink();
    return TABLE;
  }
}

/** Follows the address. The browser's back button leads from any screen to the table. */
export function useScreen(complain: Complain): [Screen, (screen: Screen) => void] {
  const [screen, setScreen] = useState(() => linkedScreen(complain));
  useEffect(() => {
    const follow = (): void => setScreen(linkedScreen(complain));
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, [complain]);
  useEffect(() => {
    // A screen reader then starts at the new screen. The table puts the focus on a card.
    const main = screen === TABLE ? null : document.querySelector('main');
    main?.setAttribute('tabindex', '-1');
    main?.focus({ preventScroll: true });
  }, [screen]);
  const show = (next: Screen): void => {
    const isAway = history.state !== null;
    if (next !== TABLE && !isAway) history.pushState('away', '', location.pathname + location.search);
    if (next === TABLE) dropLink();
    setScreen(next);
    scrollTo(0, 0);
  };
  return [screen, show];
}
