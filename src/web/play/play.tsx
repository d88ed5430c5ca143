import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Card, hasCard, OVERS, Suit } from '../../engine/cards.js';
import { type Move, moveIn, play } from '../../engine/moves.js';
import type { Preferences } from '../../formats/page.js';
import { PERSON, returnersOf } from '../../play/events.js';
import { moveName, narrate } from '../../play/narration.js';
import { type Refusal, refusalOf } from '../../play/refusal.js';
import { Board } from '../board/board.js';
import { Remark } from '../board/hand.js';
import { SuitIcon } from '../cards/suits.js';
import { Button } from '../parts/button.js';
import { useOutcome, useStateFor } from '../parts/hooks.js';
import { Notice } from '../parts/notice.js';
import { sceneOf } from '../state/scene.js';
import { backTo, isTrial, type Restored, type Saved, withMove, withNextGame } from '../state/sitting.js';
import { inWorker } from '../state/worker.js';
import { personasOf, useWording } from '../words/wording.js';
import { Advice } from './advice.js';
import { useDoubleTapGuard } from './double-taps.js';
import { flashesIn } from './flashes.js';
import { History } from './history.js';
import { cardNote, noteOn, passText, turnText } from './prompts.js';
import { Result } from './result.js';
import { useSounds } from './sounds.js';
import { Standing } from './standing.js';
import { useUnaskedMoves } from './unasked-moves.js';

interface Props {
  saved: Saved;
  restored: Restored;
  preferences: Preferences;
  onChange(saved: Saved): void;
  onStudy(turn?: number): void;
  onScores(): void;
  onLeaveTrial(): void;
}

/** Puts the focus on a move, unless the person has it somewhere else on purpose. */
function offerFocus(): void {
  if (!document.activeElement?.matches('body, .hand *, .history, .actions [aria-disabled=true]')) return;
  const targets = ['.hand [aria-disabled=false]', '.actions .pass'];
  const target = targets.map((selector) => document.querySelector<HTMLElement>(selector)).find(Boolean);
  target?.focus({ preventScroll: true });
}

export function Play({
  saved,
  restored,
  preferences,
  onChange,
  onStudy,
  onScores,
  onLeaveTrial,
}: Props): JSX.Element {
  const wording = useWording();
  const { say, words } = wording;
  const { sitting, events, lastChoice } = restored;
  const { view, game, lineup, isGameOver } = sitting;
  const personas = personasOf(wording, saved.opponents);
  const names = personas.map(({ name }) => name);
  const scene = useMemo(() => {
    const seated = lineup.map((player) => personas[player]);
    const flashes = flashesIn(restored, words);
    return sceneOf(game, { seat: lineup.indexOf(PERSON), personas: seated, flashes, isOpen: isGameOver });
  }, [restored, wording]);
  const [asked, setAsked] = useStateFor<{ refusal?: Refusal; over?: Card; isAdvised?: boolean }>(restored);
  const [hinted, setHinted] = useStateFor<object>(restored);
  const [undone, setUndone] = useState<{ to: Saved; move: Move }>();
  const { refusal, over, isAdvised } = asked ?? {};
  const hint = useOutcome(
    hinted,
    async () =>
      hinted && inWorker((work) => work.ask('grandmaster', saved.rules, saved.seed, sitting.moment)),
  );
  const estimates = hint.value?.estimates ?? [];

  const onMove = (move: Move): void => onChange(withMove(saved, move));
  const unasked = useUnaskedMoves(saved, sitting, preferences, onMove);
  const failed = unasked.error === undefined ? hint : unasked;
  useSounds(restored, preferences.sound);
  useEffect(() => {
    if (over !== undefined) document.querySelector<HTMLElement>('.suits button')?.focus();
    else if (view) offerFocus();
  }, [restored, over]);

  function attempt(move: Move, isOver = false): void {
    if (!view) return;
    const refusal = refusalOf(view, move);
    if (refusal) setAsked({ refusal });
    // The first over of a run has named the suit for them all.
    else if (isOver && view.run > 0) onMove(play(move, view.suit));
    else if (isOver) setAsked(move === over ? {} : { over: move });
    else onMove(move);
  }
  const onPass = (): void => attempt(game.pass);
  function onHint(): void {
    setHinted(hinted ?? {});
    setAsked({ isAdvised: true });
  }
  function takeBack(turn: number): void {
    const to = backTo(saved, turn);
    setUndone({ to, move: moveIn(game.history[turn]) });
    onChange(to);
  }

  function prompt(): string {
    if (refusal) return refusal(say.refusals);
    if (over !== undefined) return words.nameSuit;
    const leaving = lineup.flatMap((player, seat) => {
      const returners = returnersOf(game, seat);
      return returners === 0 ? [] : narrate({ type: 'went-out', player, returners }, names, say);
    });
    const back = undone?.to === saved ? [words.takenBack(moveName(undone.move, say))] : [];
    return [...back, ...leaving, view ? turnText(view, wording) : words.turnOf(names[sitting.mover])].join(
      ' ',
    );
  }

  function waysOn(): [string, () => void][] {
    const study: [string, () => void] = [words.study, () => onStudy()];
    const { origin } = saved;
    if (isTrial(saved))
      return [
        [words.backToOrigin, onLeaveTrial],
        [words.tryAgain, () => onChange(backTo(saved, origin?.turn ?? 0))],
        study,
      ];
    const next = saved.series && !sitting.isInSeries ? words.newSeries : words.nextGame;
    return [[next, () => onChange(withNextGame(saved))], study, [words.scoreSheet, onScores]];
  }

  const remarkOn = (meant: Move): JSX.Element => (
    <Remark note={noteOn(estimates, (move) => move === meant)} />
  );

  /** The keys keep the focus from staying on a button that has taken on another meaning. */
  function actions(): JSX.Element {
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
    const onTakeBack = lastChoice === undefined ? undefined : () => takeBack(lastChoice);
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
      <Notice trouble="thinking" error={failed.error} action={[words.tryAgain, failed.retry]} />
      <Standing {...{ saved, restored, names, onLeaveTrial }} />
      <Board
        key={saved.games.length}
        scene={scene}
        handLabel={words.hand}
        noteOn={(card) => cardNote(estimates, card)}
        chosen={over}
        onCard={isGameOver ? undefined : (card) => attempt(card, hasCard(OVERS, card))}
        onTalon={isGameOver ? undefined : onPass}
      >
        <History key={wording.code} lines={events.flatMap((event) => narrate(event, names, say))} />
        {isGameOver ? (
          <Result {...{ saved, restored, personas, onStudy }} ways={waysOn()} />
        ) : (
          <p class={refusal ? 'prompt refused' : 'prompt'} role="status">
            {prompt()}
          </p>
        )}
        {view && isAdvised && estimates.length > 0 && (
          <Advice {...{ view, estimates }} onClose={() => setAsked({})} />
        )}
      </Board>
      {!isGameOver && actions()}
    </main>
  );
}
