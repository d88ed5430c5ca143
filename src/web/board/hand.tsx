import type { JSX } from 'preact';
import type { Card } from '../../engine/cards.js';
import { CardFace } from '../cards/card.js';
import { useWording } from '../words/wording.js';
import type { Face, Note } from './scene.js';

/** On a narrow phone, more in a row would be too close for a thumb. */
const NARROW_ROW = 8;
const WIDE_ROW = 16;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export interface HandProps {
  handLabel: string;
  noteOn(card: Card): Note | undefined;
  chosen?: Card;
  /** Without it, the cards are only shown. */
  onCard?(card: Card): void;
}

export const Remark = ({ note }: { note: Note | undefined }): JSX.Element | undefined =>
  note && <span class={note.isBest ? 'note best' : 'note'}>{note.text}</span>;

/** Rows of equal length. */
const columnsFor = (count: number, most: number): number => Math.ceil(count / Math.ceil(count / most)) || 1;

function moveFocus(event: KeyboardEvent): void {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll('button')];
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus();
}

export function Hand({
  faces,
  handLabel,
  noteOn,
  chosen,
  onCard,
}: HandProps & { faces: Face[] }): JSX.Element {
  const { say } = useWording();
  const style = {
    '--narrow': columnsFor(faces.length, NARROW_ROW),
    '--wide': columnsFor(faces.length, WIDE_ROW),
  };
  return (
    <ul class="hand" aria-label={handLabel} style={style} onKeyDown={onCard && moveFocus}>
      {faces.map((face) => {
        const { card, isPlayable } = face;
        const drawing = (
          <span class="flying" data-key={card} data-from="talon">
            <span class="unseen">{say.card(card)}</span>
            <CardFace face={face} />
            <Remark note={noteOn(card)} />
          </span>
        );
        return (
          <li
            key={card}
            data-playable={isPlayable?.toString()}
            class={card === chosen ? 'chosen' : undefined}
          >
            {onCard ? (
              <button type="button" aria-disabled={!isPlayable} onClick={() => onCard(card)}>
                {drawing}
              </button>
            ) : (
              <span>{drawing}</span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
