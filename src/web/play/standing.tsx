import type { JSX } from 'preact';
import { cardsOf } from '../../engine/cards.js';
import { PERSON } from '../../play/events.js';
import { valuesByCard } from '../../sim/series.js';
import { Button } from '../parts/button.js';
import { isTrial, type Restored, type Saved } from '../state/sitting.js';
import { useWording } from '../words/wording.js';

interface Props {
  saved: Saved;
  restored: Restored;
  /** By player. */
  names: string[];
  onLeaveTrial(): void;
}

/** A line over the table, for a game that is a trial or part of a series. */
export function Standing({
  saved,
  restored: { sitting, rows },
  names,
  onLeaveTrial,
}: Props): JSX.Element | null {
  const { words } = useWording();
  const { series, origin } = saved;
  if (isTrial(saved))
    return (
      <p class="standing trial">
        {origin ? words.trialFrom(origin.turn + 1) : words.trial}
        {!sitting.isGameOver && <Button onClick={onLeaveTrial}>{words.backToOrigin}</Button>}
      </p>
    );
  if (!series || sitting.isGameOver) return null;
  const values = valuesByCard(series);
  const hand = cardsOf(sitting.game.handOf(sitting.lineup.indexOf(PERSON)));
  const facts = [
    words.gameNumber(rows.length + 1),
    rows
      .at(-1)
      ?.scores?.map((score, player) => `${names[player]} ${score}`)
      .join(', '),
    series.values && words.handWorth(hand.reduce((sum, card) => sum + values[card], 0)),
  ];
  return <p class="standing">{facts.filter(Boolean).join(' · ')}</p>;
}
