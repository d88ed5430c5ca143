import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Card } from '../../engine/cards.js';
import { CardFace } from '../cards/card.js';
import { useWording } from '../words/wording.js';
import { useDrag } from './drag.js';
import type { Face, Note } from './scene.js';

/** On a narrow phone, more in a row would be too close for a thumb. */
const NARROW_ROW = 8;
const WIDE_ROW = 15;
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
  const now = buttons.indexOf(event.target as HTMLButtonElement);
  const next = { Home: 0, End: -1 }[event.key] ?? now + STEPS[event.key];
  if (Number.isNaN(next)) return;
  event.preventDefault();
  buttons.at(next % buttons.length)?.focus();
}

export function Hand({
  faces,
  handLabel,
  noteOn,
  chosen,
  onCard,
}: HandProps & { faces: Face[] }): JSX.Element {
  const { say } = useWording();
  const [focused, setFocused] = useState<Card>();
  const drag = useDrag();
  // The hand's one Tab stop.
  const stop =
    faces.find(({ card }) => card === focused) ?? faces.find(({ isPlayable }) => isPlayable) ?? faces[0];
  const style = {
    '--count': faces.length,
    '--narrow': columnsFor(faces.length, NARROW_ROW),
    '--wide': columnsFor(faces.length, WIDE_ROW),
  };
  return (
    <ul class="hand" aria-label={handLabel} style={style} onKeyDown={onCard && moveFocus}>
      {faces.map((face, at) => {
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
            style={{ '--at': at - (faces.length - 1) / 2 }}
            data-playable={isPlayable?.toString()}
            class={card === chosen ? 'chosen' : undefined}
          >
            {onCard ? (
              <button
                type="button"
                tabIndex={face === stop ? 0 : -1}
                data-home={face === stop || undefined}
                aria-disabled={!isPlayable}
                onFocus={() => setFocused(card)}
                {...drag(() => onCard(card))}
              >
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
