import type { JSX } from 'preact';
import { useCallback, useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { PAGE_FORMAT } from '../formats/constants.js';
import type { Preferences } from '../formats/page.js';
import { SuitSigns } from './cards/suits.js';
import { Notice } from './parts/notice.js';
import { Screens } from './screens.js';
import { PREFERENCES, useStored } from './state/storage.js';
import type { Complain, Trouble } from './state/trouble.js';
import { WORDINGS, WordingContext } from './words/wording.js';

const USUAL_PREFERENCES: Preferences = {
  format: PAGE_FORMAT,
  language: /^(cs|sk)\b/.test(navigator.language) ? 'cs' : 'en',
  theme: 'system',
  pace: 'normal',
  auto: false,
};

export function App(): JSX.Element {
  const [troubles, setTroubles] = useState<Partial<Record<Trouble, unknown>>>({});
  const complain: Complain = useCallback(
    (trouble, error) => setTroubles((earlier) => ({ ...earlier, [trouble]: error })),
    [],
  );
  const [preferences = USUAL_PREFERENCES, setPreferences] = useStored(PREFERENCES, complain);
  const [crash, recover] = useErrorBoundary();
  const { language, theme } = preferences;
  const { words } = WORDINGS[language];
  const close = (trouble: Trouble): void => setTroubles(({ [trouble]: _closed, ...rest }) => rest);
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.documentElement.dataset.theme = theme;
  }, [language, theme]);
  return (
    <WordingContext.Provider value={WORDINGS[language]}>
      <SuitSigns />
      {(Object.entries(troubles) as [Trouble, unknown][]).map(([trouble, error]) => (
        <Notice key={trouble} trouble={trouble} error={error} action={[words.close, () => close(trouble)]} />
      ))}
      {crash ? (
        <Notice trouble="page" error={crash} action={[words.back, recover]} />
      ) : (
        <Screens preferences={preferences} onPreferences={setPreferences} complain={complain} />
      )}
    </WordingContext.Provider>
  );
}
