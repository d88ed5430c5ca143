import type { JSX } from 'preact';
import { Suit } from '../../engine/cards.js';
import type { Note } from '../board/scene.js';
import { SuitIcon } from '../cards/suits.js';
import { useWording } from '../words/wording.js';

const Remark = ({ note }: { note: Note | undefined }): JSX.Element | null =>
  note ? <span class={note.isBest ? 'note best' : 'note'}>{note.text}</span> : null;

interface TurnProps {
  pass: string;
  passNote: Note | undefined;
  canPass: boolean;
  /** Whether no card goes. */
  mustPass: boolean;
  onPass(): void;
  /** Left out when they do not apply. */
  onHint?(): void;
  onTakeBack?(): void;
}

/** They stay in place, and in focus, while they do not apply. */
export function TurnActions({
  pass,
  passNote,
  canPass,
  mustPass,
  onPass,
  onHint,
  onTakeBack,
}: TurnProps): JSX.Element {
  const { words } = useWording();
  return (
    <div class="actions">
      <button type="button" aria-disabled={!onTakeBack} onClick={onTakeBack}>
        {words.takeBack}
      </button>
      <button
        type="button"
        class={mustPass ? 'pass primary' : 'pass'}
        aria-disabled={!canPass}
        onClick={onPass}
      >
        {pass} <Remark note={passNote} />
      </button>
      <button type="button" aria-disabled={!onHint} onClick={onHint}>
        {words.hint}
      </button>
    </div>
  );
}

interface SuitProps {
  noteOn(suit: Suit): Note | undefined;
  onSuit(suit: Suit): void;
  onCancel(): void;
}

export function SuitActions({ noteOn, onSuit, onCancel }: SuitProps): JSX.Element {
  const { say, words } = useWording();
  return (
    <fieldset class="actions suits" aria-label={words.nameSuit}>
      {Object.values(Suit).map((suit) => (
        <button type="button" key={suit} onClick={() => onSuit(suit)}>
          <SuitIcon suit={suit} />
          {say.suit(suit)} <Remark note={noteOn(suit)} />
        </button>
      ))}
      <button type="button" aria-label={words.cancel} onClick={onCancel}>
        ✕
      </button>
    </fieldset>
  );
}

interface EndProps {
  next: string;
  onNext(): void;
  onStudy(): void;
  onScores(): void;
}

export function EndActions({ next, onNext, onStudy, onScores }: EndProps): JSX.Element {
  const { words } = useWording();
  return (
    <div class="actions">
      <button type="button" onClick={onStudy}>
        {words.study}
      </button>
      <button type="button" class="primary" onClick={onNext}>
        {next}
      </button>
      <button type="button" onClick={onScores}>
        {words.scoreSheet}
      </button>
    </div>
  );
}
