import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Preferences } from '../formats/page.js';
import { MatchOfBots } from './match/match.js';
import { Menu, type MenuItem } from './menu.js';
import { Button } from './parts/button.js';
import { Dialog } from './parts/dialog.js';
import { download } from './parts/files.js';
import { RulesInWords, SpecialCards } from './parts/rules.js';
import { Play } from './play/play.js';
import { ScoreSheet } from './play/score-sheet.js';
import { Welcome } from './play/welcome.js';
import { Setup } from './setup/setup.js';
import { type Choice, usualChoice } from './state/choice.js';
import { type Screen, TABLE, useScreen } from './state/screen.js';
import { recordsOf, restore, type Saved, startWith } from './state/sitting.js';
import { EARLIER, SITTING, useStored } from './state/storage.js';
import { studiedOf } from './state/studied.js';
import type { Complain } from './state/trouble.js';
import { inWorker } from './state/worker.js';
import { LogStudy } from './study/log-study.js';
import { Study } from './study/study.js';
import { namesIn, rulesName, useWording } from './words/wording.js';

interface Props {
  preferences: Preferences;
  onPreferences(preferences: Preferences): void;
  complain: Complain;
}

/** Holds the sitting, and leads from screen to screen. */
export function Screens({ preferences, onPreferences, complain }: Props): JSX.Element {
  const wording = useWording();
  const { words } = wording;
  const [saved, setSaved] = useStored(SITTING, complain);
  const [earlier, setEarlier] = useStored(EARLIER, complain);
  const [screen, setScreen] = useScreen(complain);
  const [opened, open] = useState<'menu' | 'rules' | 'scores'>();
  const [usual] = useState(usualChoice);
  const restored = useMemo(() => saved && restore(saved), [saved]);
  const current = screen.name === 'invitation' ? screen.choice : (saved ?? usual);

  const close = (): void => open(undefined);
  function show(next: Screen): void {
    close();
    setScreen(next);
  }
  /** The games that make room are kept, unless they are only a trial line and others are kept already. */
  function start(next: Saved): void {
    const isTrial = saved?.opening !== undefined && saved.games.length === 1 && earlier !== undefined;
    if (saved && saved.games.join('') !== '' && (next === earlier || !isTrial)) setEarlier(saved);
    setSaved(next);
    show(TABLE);
  }
  const choose = (choice: Choice): void => show({ name: 'setup', choice });
  const ended = saved && restored && saved.games.length - (restored.sitting.isGameOver ? 1 : 2);
  const study = (): void =>
    saved && show({ name: 'study', studied: studiedOf(saved, recordsOf(saved)[ended as number]) });
  const saveLog = (of: Saved): Promise<void> =>
    inWorker((work) => work.logText(of))
      .then((text) => download('games.jsonl', text))
      .catch((error) => complain('thinking', error))
      .finally(close);

  function content(): JSX.Element {
    if (screen.name === 'setup')
      return <Setup from={screen.choice} onStart={(choice) => start(startWith(choice))} />;
    if (screen.name === 'match') return <MatchOfBots from={current} />;
    if (screen.name === 'study') return <Study studied={screen.studied} onPlayOn={start} />;
    if (screen.name === 'log')
      return <LogStudy key={screen} log={screen.log} place={screen.place} onPlayOn={start} />;
    if (screen === TABLE && saved && restored)
      return (
        <Play
          {...{ saved, restored, preferences, complain }}
          onChange={setSaved}
          onStudy={study}
          onScores={() => open('scores')}
        />
      );
    return (
      <Welcome
        choice={current}
        isFromLink={screen !== TABLE}
        onStart={() => start(startWith(current))}
        onChoose={() => choose(screen === TABLE ? { ...current, seed: '' } : current)}
      />
    );
  }

  const menuItems: MenuItem[] = [
    [words.newGame, () => choose({ ...current, seed: '' })],
    [words.earlier, earlier && earlier !== saved ? () => start(earlier) : undefined],
    [words.scoreSheet, saved && (() => open('scores'))],
    [words.studyLast, ended !== undefined && ended >= 0 ? study : undefined],
    [words.match, () => show({ name: 'match' })],
    [words.saveLog, saved && (() => saveLog(saved))],
  ];
  const titles = { menu: words.menu, rules: rulesName(words, current), scores: words.scoreSheet };
  return (
    <>
      <header class="bar">
        <h1>Prší</h1>
        {screen !== TABLE && <Button onClick={() => show(TABLE)}>{words.back}</Button>}
        {screen === TABLE && <Button onClick={() => open('rules')}>{words.rules}</Button>}
        <Button onClick={() => open('menu')}>{words.menu}</Button>
      </header>
      {content()}
      {opened && (
        <Dialog title={titles[opened]} onClose={close}>
          {opened === 'menu' && (
            <Menu
              items={menuItems}
              shared={saved?.opening ? undefined : saved}
              preferences={preferences}
              onLog={(log) => show({ name: 'log', log, place: {} })}
              onChange={onPreferences}
            />
          )}
          {opened === 'rules' && (
            <>
              <SpecialCards rules={current.rules} />
              <h3>{words.inWords}</h3>
              <RulesInWords rules={current.rules} />
            </>
          )}
          {opened === 'scores' && saved && restored && (
            <ScoreSheet
              rows={restored.rows}
              names={namesIn(wording, saved.opponents)}
              series={saved.series}
            />
          )}
        </Dialog>
      )}
    </>
  );
}
