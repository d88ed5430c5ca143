import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Preferences } from '../formats/page.js';
import { KeptList } from './kept-list.js';
import { MatchOfBots } from './match/match.js';
import { Menu, type MenuItem } from './menu.js';
import { Button } from './parts/button.js';
import { Dialog } from './parts/dialog.js';
import { download } from './parts/files.js';
import { RulesInWords, SeriesRules, SpecialCards } from './parts/rules.js';
import { Share } from './parts/share.js';
import { Play } from './play/play.js';
import { ScoreSheet } from './play/score-sheet.js';
import { Welcome } from './play/welcome.js';
import { Setup } from './setup/setup.js';
import { draftOf, usualChoice } from './state/choice.js';
import { keptFor } from './state/kept.js';
import { type Screen, TABLE, useScreen } from './state/screen.js';
import { isTrial, recordsOf, restore, type Saved, sharedOf, startWith } from './state/sitting.js';
import { KEPT, SITTING, useStored } from './state/storage.js';
import { studiedOf } from './state/studied.js';
import type { Complain } from './state/trouble.js';
import { inWorker } from './state/worker.js';
import { LogStudy, picked } from './study/log-study.js';
import { Study } from './study/study.js';
import { personasOf, rulesName, useWording } from './words/wording.js';

interface Props {
  preferences: Preferences;
  onPreferences(preferences: Preferences): void;
  complain: Complain;
}

/** Holds the sittings, and leads from screen to screen. */
export function Screens({ preferences, onPreferences, complain }: Props): JSX.Element {
  const wording = useWording();
  const { words } = wording;
  const [saved, setSaved] = useStored(SITTING, complain);
  const [kept = [], setKept] = useStored(KEPT, complain);
  const { screen, visit, show: goTo, update } = useScreen(complain);
  const [opened, open] = useState<'menu' | 'rules' | 'scores'>();
  const [usual] = useState(usualChoice);
  const [isStored, setStored] = useState(true);
  const restored = useMemo(() => saved && restore(saved), [saved]);
  const current = screen.name === 'invitation' ? screen.choice : (saved ?? usual);

  const close = (): void => open(undefined);
  function show(next: Screen, isDetour?: boolean): void {
    close();
    goTo(next, isDetour);
  }
  /** If there is no room to store the one that goes, it stays the stored one. */
  function start(next: Saved, then = TABLE): void {
    const isKept = setKept(keptFor(next, saved, kept));
    setStored(isKept);
    setSaved(next, isKept);
    show(then, screen.name === 'study' && isTrial(next));
  }
  function leaveTrial(): void {
    const real = kept.find((one) => !isTrial(one));
    if (real) start(real, saved?.origin);
    else show(saved?.origin ?? { name: 'setup', draft: draftOf(current) });
  }
  const choose = (seed?: string): void => show({ name: 'setup', draft: draftOf(current, seed) });
  const ended = saved && restored && saved.games.length - (restored.sitting.isGameOver ? 1 : 2);
  const study = (turn = 0): void =>
    saved &&
    show({ name: 'study', studied: studiedOf(saved, recordsOf(saved)[ended as number]), turn, player: 0 });
  function openLog(file: File): void {
    picked.file = file;
    show({ name: 'study', turn: 0, player: 0, log: { name: file.name, isServed: false, place: {} } });
  }
  const saveLog = (of: Saved): Promise<void> =>
    inWorker((work) => work.logText(of))
      .then((text) => download('games.jsonl', text))
      .catch((error) => complain('thinking', error))
      .finally(close);

  function content(): JSX.Element | undefined {
    if (screen.name === 'setup' || screen.name === 'match') {
      const form = {
        value: screen.draft,
        onChange: (draft: typeof screen.draft) => update({ ...screen, draft }),
      };
      if (screen.name === 'match') return <MatchOfBots key={visit} {...form} />;
      return <Setup key={visit} {...form} onStart={(choice) => start(startWith(choice))} />;
    }
    if (screen.name === 'study') {
      const shown = { value: screen, onChange: update, onPlayOn: start };
      if (screen.log) return <LogStudy key={visit} log={screen.log} {...shown} />;
      return screen.studied && <Study key={visit} studied={screen.studied} {...shown} />;
    }
    if (screen === TABLE && saved && restored)
      return (
        <Play
          key={visit}
          {...{ saved, restored, preferences }}
          onChange={(next) => setSaved(next, isStored)}
          onStudy={study}
          onScores={() => open('scores')}
          onLeaveTrial={leaveTrial}
        />
      );
    return (
      <Welcome
        choice={current}
        isFromLink={screen !== TABLE}
        onStart={() => start(startWith(current))}
        onChoose={() => choose(screen === TABLE ? '' : current.seed)}
      />
    );
  }

  const menuItems: MenuItem[] = [
    [words.newGame, () => choose()],
    [words.scoreSheet, saved && (() => open('scores'))],
    [words.studyLast, ended !== undefined && ended >= 0 ? () => study() : undefined],
    [
      words.match,
      () => show({ name: 'match', draft: { ...draftOf(current), opponents: ['greedy', 'random'] } }),
    ],
    [words.saveLog, saved && (() => saveLog(saved))],
  ];
  const shared = saved && restored && sharedOf(saved, restored);
  const titles = { menu: words.menu, rules: rulesName(words, current), scores: words.scoreSheet };
  const seriesRules = current.series && <SeriesRules series={current.series} />;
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
            <Menu items={menuItems} preferences={preferences} onLog={openLog} onChange={onPreferences}>
              {shared && <Share choice={shared} />}
              {shared?.first && (
                <p class="aside">{words.linkLater(shared.first.game + 1, shared.series !== saved?.series)}</p>
              )}
              <KeptList
                kept={kept}
                onResume={start}
                onEnd={(one) => setKept(kept.filter((other) => other !== one))}
              />
            </Menu>
          )}
          {opened === 'rules' && (
            <>
              <SpecialCards rules={current.rules} />
              {seriesRules}
              <h3>{words.inWords}</h3>
              <RulesInWords rules={current.rules} />
            </>
          )}
          {opened === 'scores' && saved && restored && (
            <>
              <ScoreSheet
                rows={restored.rows}
                names={personasOf(wording, saved.opponents).map(({ name }) => name)}
                series={saved.series}
              />
              {seriesRules}
            </>
          )}
        </Dialog>
      )}
    </>
  );
}
