import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { View } from '../../engine/view.js';
import { bestText, planLines, reasonLines } from '../../play/narration.js';
import { explain } from '../../play/reasons.js';
import type { Estimate } from '../../strategy/contract.js';
import { Button } from '../parts/button.js';
import { useWording } from '../words/wording.js';

export function Advice({
  view,
  estimates,
  onClose,
}: {
  view: View;
  estimates: Estimate[];
  onClose(): void;
}): JSX.Element {
  const { say, words } = useWording();
  const why = useMemo(() => explain(view, estimates), [estimates]);
  return (
    <div class="over-hand">
      <div class="advice" role="status">
        <Button aria-label={words.gotIt} onClick={onClose}>
          ✕
        </Button>
        <p>
          <b>{bestText(why, say)}</b> {reasonLines(why, say).join(' ')}
        </p>
        {why.bestCard && <p>{planLines(why, say).join(' ')}</p>}
        <small>{say.chanceNote}</small>
      </div>
    </div>
  );
}
