import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { type Card, hasCard, OVERS, Suit } from '../../engine/cards.js';
import { type Move, play } from '../../engine/moves.js';
import type { Preferences } from '../../formats/page.js';
import { PERSON } from '../../play/events.js';
import { narrate } from '../../play/narration.js';
import { type Refusal, refusalOf } from '../../play/refusal.js';
import type { Estimate } from '../../strategy/contract.js';
import { Board } from '../board/board.js';
import { Remark } from '../board/hand.js';
import { SuitIcon } from '../cards/suits.js';
import { Button } from '../parts/button.js';
import { useStateFor } from '../parts/hooks.js';
import { Notice } from '../parts/notice.js';
import { sceneOf } from '../state/scene.js';
import { backTo, type Restored, type Saved, withMove, withNextGame } from '../state/sitting.js';
import type { Complain } from '../state/trouble.js';
import { inWorker } from '../state/worker.js';
import { namesIn, useWording } from '../words/wording.js';
import { useDoubleTapGuard } from './double-taps.js';
import { History } from './history.js';
import { cardNote, noteOn, passText, ratedText, turnText } from './prompts.js';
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
  const seated = lineup.map((player) => names[player]);
  const viewpoint = { seat: lineup.indexOf(PERSON), names: seated, isOpen: isGameOver };
  const scene = useMemo(() => sceneOf(game, viewpoint), [restored, wording]);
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

  const remarkOn = (meant: Move): JSX.Element => (
    <Remark note={noteOn(estimates, (move) => move === meant)} />
  );

  /** The keys keep the focus from staying on a button that has taken on another meaning. */
  function actions(): JSX.Element {
    if (isGameOver)
      return (
        <div key="end" class="actions">
          <Button onClick={onStudy}>{words.study}</Button>
          <Button class="primary" onClick={() => onChange(withNextGame(saved))}>
            {saved.series && !sitting.isInSeries ? words.newSeries : words.nextGame}
          </Button>
          <Button onClick={onScores}>{words.scoreSheet}</Button>
        </div>
      );
    if (over !== undefined)
      return (
        <fieldset class="actions suits" aria-label={words.nameSuit}>
          {Object.values(Suit).map((suit) => (
            <Button key={suit} onClick={() => onMove(play(over, suit))}>
              <SuitIcon suit={suit} />
              {say.suit(suit)} {remarkOn(play(over, suit))}
            </Button>
          ))}
          <Button aria-label={words.cancel} onClick={() => setAsked({})}>
            ✕
          </Button>
        </fieldset>
      );
    const onTakeBack = lastChoice === undefined ? undefined : () => onChange(backTo(saved, lastChoice));
    const passClass = view?.playable === 0 ? 'pass primary' : 'pass';
    // These stay in place, and in focus, while they do not apply.
    return (
      <div key="turn" class="actions">
        <Button aria-disabled={!onTakeBack} onClick={onTakeBack}>
          {words.takeBack}
        </Button>
        <Button class={passClass} aria-disabled={!view?.canPass} onClick={onPass}>
          {passText(view, wording)} {remarkOn(game.pass)}
        </Button>
        <Button aria-disabled={!view} onClick={view && onHint}>
          {words.hint}
        </Button>
      </div>
    );
  }

  return (
    <main
      class="play"
      onClickCapture={useDoubleTapGuard()}
      onKeyDown={({ key }) => key === 'Escape' && setAsked({})}
    >
      <Notice trouble="thinking" error={unasked.error} action={[words.tryAgain, unasked.retry]} />
      <Board
        key={saved.games.length}
        scene={scene}
        handLabel={words.hand}
        noteOn={(card) => cardNote(estimates, card)}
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
