import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { type Card, hasCard, OVERS } from '../../engine/cards.js';
import { type Move, play } from '../../engine/moves.js';
import type { Preferences } from '../../formats/page.js';
import { PERSON } from '../../play/events.js';
import { narrate } from '../../play/narration.js';
import { type Refusal, refusalOf } from '../../play/refusal.js';
import type { Estimate } from '../../strategy/contract.js';
import { Board } from '../board/board.js';
import { useStateFor } from '../parts/hooks.js';
import { Notice } from '../parts/notice.js';
import { sceneOf } from '../state/scene.js';
import { backTo, type Restored, type Saved, withMove, withNextGame } from '../state/sitting.js';
import type { Complain } from '../state/trouble.js';
import { inWorker } from '../state/worker.js';
import { namesIn, useWording } from '../words/wording.js';
import { EndActions, SuitActions, TurnActions } from './actions.js';
import { useDoubleTapGuard } from './double-taps.js';
import { History } from './history.js';
import { cardNotes, noteOn, passText, ratedText, turnText } from './prompts.js';
import { useUnaskedMoves } from './unasked-moves.js';

interface Props {
  saved: Saved;
  restored: Restored;
  preferences: Preferences;
  complain: Complain;
  onChange(saved: Saved): void;
  onStudy(): void;
  onScores(): void;
}

/** A played card takes its button along, and the keyboard's focus would go with it. */
function keepFocus(): void {
  if (document.activeElement !== document.body) return;
  const targets = ['.suits button', '.hand [aria-disabled=false]', '.actions .primary'];
  const target = targets.map((selector) => document.querySelector<HTMLElement>(selector)).find(Boolean);
  target?.focus({ preventScroll: true });
}

export function Play({
  saved,
  restored,
  preferences,
  complain,
  onChange,
  onStudy,
  onScores,
}: Props): JSX.Element {
  const wording = useWording();
  const { say, words } = wording;
  const { sitting, events, lastChoice, rows } = restored;
  const { view, game, lineup, isGameOver } = sitting;
  const names = namesIn(wording, saved.opponents);
  const scene = useMemo(
    () =>
      sceneOf(game, {
        seat: lineup.indexOf(PERSON),
        names: lineup.map((one) => names[one]),
        isOpen: isGameOver,
      }),
    [restored, wording],
  );
  const [asked, setAsked] = useStateFor<{ refusal?: Refusal; over?: Card }>(restored);
  const [estimates = [], setEstimates] = useStateFor<Estimate[]>(restored);
  const { refusal, over } = asked ?? {};

  const onMove = (move: Move): void => onChange(withMove(saved, move));
  const unasked = useUnaskedMoves(saved, sitting, preferences, onMove);
  useEffect(() => {
    if (over !== undefined) document.querySelector<HTMLElement>('.suits button')?.focus();
    else if (view || isGameOver) keepFocus();
  }, [restored, over]);

  function attempt(move: Move, isOver = false): void {
    if (!view) return;
    const refusal = refusalOf(view, move);
    if (refusal) setAsked({ refusal });
    else if (isOver) setAsked(move === over ? {} : { over: move });
    else onMove(move);
  }
  const onPass = (): void => attempt(game.pass);
  const onHint = (): Promise<void> =>
    inWorker((work) => work.ask('grandmaster', saved.rules, saved.seed, sitting.moment)).then(
      (answer) => setEstimates(answer.estimates),
      (error) => complain('thinking', error),
    );

  function prompt(): string {
    if (refusal) return refusal(say.refusals);
    if (over !== undefined) return words.nameSuit;
    if (view)
      return estimates.length > 0 ? words.best(ratedText(estimates[0], wording)) : turnText(view, wording);
    if (!isGameOver) return words.turnOf(names[sitting.mover]);
    const { winner, seriesWinners } = rows[rows.length - 1];
    if (seriesWinners) return say.seriesWinner(seriesWinners.map((player) => names[player]));
    return winner === PERSON ? words.youWin : say.winner(winner === undefined ? undefined : names[winner]);
  }

  function actions(): JSX.Element {
    if (isGameOver) {
      const next = saved.series && !sitting.isInSeries ? words.newSeries : words.nextGame;
      return <EndActions {...{ next, onStudy, onScores }} onNext={() => onChange(withNextGame(saved))} />;
    }
    if (over !== undefined)
      return (
        <SuitActions
          noteOn={(suit) => noteOn(estimates, (move) => move === play(over, suit))}
          onSuit={(suit) => onMove(play(over, suit))}
          onCancel={() => setAsked({})}
        />
      );
    return (
      <TurnActions
        pass={passText(view, wording)}
        passNote={noteOn(estimates, (move) => move === game.pass)}
        canPass={view?.canPass === true}
        mustPass={view?.playable === 0}
        onPass={onPass}
        onHint={view && onHint}
        onTakeBack={lastChoice === undefined ? undefined : () => onChange(backTo(saved, lastChoice))}
      />
    );
  }

  return (
    <main
      class="play"
      onClickCapture={useDoubleTapGuard()}
      onKeyDown={({ key }) => key === 'Escape' && setAsked({})}
    >
      {unasked.error !== undefined && (
        <Notice trouble="thinking" error={unasked.error}>
          <button type="button" onClick={unasked.retry}>
            {words.tryAgain}
          </button>
        </Notice>
      )}
      <Board
        key={saved.games.length}
        scene={scene}
        handLabel={words.hand}
        notes={cardNotes(estimates)}
        chosen={over}
        onCard={(card) => attempt(card, hasCard(OVERS, card))}
        onTalon={onPass}
      >
        <History key={wording.code} lines={events.flatMap((event) => narrate(event, names, say))} />
        <p class={refusal ? 'prompt refused' : isGameOver ? 'prompt ended' : 'prompt'} role="status">
          {prompt()}
        </p>
      </Board>
      {actions()}
    </main>
  );
}
