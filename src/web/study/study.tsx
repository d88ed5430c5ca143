import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { moveText } from '../../engine/notation.js';
import type { Studied, StudyScreen } from '../../formats/page.js';
import { ratedText, reasonLines } from '../../play/narration.js';
import { LEAST_LOSS } from '../../play/review.js';
import { Board } from '../board/board.js';
import { Button } from '../parts/button.js';
import { type Control, Select, Switch } from '../parts/fields.js';
import { useOutcome } from '../parts/hooks.js';
import { Notice } from '../parts/notice.js';
import { RulesInWords } from '../parts/rules.js';
import { cardNote } from '../play/prompts.js';
import { sceneOf } from '../state/scene.js';
import type { Saved } from '../state/sitting.js';
import { canPlayOn, explanationAt, gameAt, trialFrom } from '../state/studied.js';
import { inWorker } from '../state/worker.js';
import { rulesName, useWording } from '../words/wording.js';
import { Findings } from './findings.js';
import { Stepper } from './stepper.js';
import { tell } from './telling.js';

interface Props extends Control<StudyScreen> {
  studied: Studied;
  onPlayOn(saved: Saved): void;
  /** More controls. */
  children?: ComponentChildren;
}

export function Study({ studied, value: screen, onChange, onPlayOn, children }: Props): JSX.Element {
  const wording = useWording();
  const { say, words } = wording;
  const { lineup, moves } = studied.record;
  const { turn, player } = screen;
  const [isOpen, setOpen] = useState(true);
  const onTurn = (next: number): void =>
    onChange({ ...screen, turn: Math.max(0, Math.min(moves.length, next)) });
  const seat = Math.max(0, lineup.indexOf(player));
  const { personas, sentences } = useMemo(() => tell(studied, wording), [studied, wording]);
  const names = personas.map(({ name }) => name);
  const game = useMemo(() => gameAt(studied, turn), [studied, turn]);
  const scene = useMemo(() => sceneOf(game, { seat, personas, isOpen }), [game, seat, personas, isOpen]);
  const { value: judged, error, retry } = useOutcome(studied, () => inWorker((work) => work.rate(studied)));
  const coming = judged?.moves[turn]?.seat === seat ? judged.moves[turn] : undefined;
  const estimates = (coming && judged?.estimates[turn]) ?? [];
  const made = estimates.find(({ move }) => moveText(move) === coming?.move);
  const why = judged && (coming?.loss ?? 0) >= LEAST_LOSS && explanationAt(studied, judged.estimates, turn);
  return (
    <main class="study">
      <div class="play">
        <Board
          scene={scene}
          handLabel={words.handOf(names[seat])}
          noteOn={(card) => cardNote(estimates, card)}
        >
          <div class="told" role="status">
            <p>{sentences[turn]}</p>
            <p class="prompt">
              {made && words.coming(ratedText(made, say))}{' '}
              {coming?.best && words.better(ratedText(estimates[0], say))}
            </p>
            {why && <p>{reasonLines(why, say).join(' ')}</p>}
          </div>
        </Board>
        <Stepper value={turn} turns={moves.length} onChange={onTurn} />
      </div>
      <div class="panel">
        <h2 class="unseen">{words.study}</h2>
        {children}
        {judged && (
          <Findings
            {...{ studied, seat, turn, onTurn }}
            rated={judged.moves}
            estimates={judged.estimates}
            name={names[seat]}
          />
        )}
        {!judged && error === undefined && <p class="aside">{words.judging}</p>}
        <Notice trouble="thinking" error={error} action={[words.tryAgain, retry]} />
        <Select<number>
          label={words.viewpoint}
          value={lineup[seat]}
          options={lineup.map((_, one) => [one, names[lineup.indexOf(one)]])}
          onChange={(next) => onChange({ ...screen, player: next })}
        />
        <Switch label={words.openHands} value={isOpen} onChange={setOpen} />
        <Button
          class="primary"
          disabled={!canPlayOn(studied, game)}
          onClick={() => onPlayOn(trialFrom({ ...screen, studied }))}
        >
          {words.playOn}
        </Button>
        <details>
          <summary>
            {rulesName(words, studied)}. {words.seed}: {studied.seed}
          </summary>
          <RulesInWords rules={studied.rules} />
        </details>
      </div>
    </main>
  );
}
