import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { estimatesIn } from '../../play/review.js';
import { Board } from '../board/board.js';
import { Button } from '../parts/button.js';
import { Select, Switch } from '../parts/fields.js';
import { useOutcome, useStateFor } from '../parts/hooks.js';
import { Notice } from '../parts/notice.js';
import { RulesInWords } from '../parts/rules.js';
import { cardNote, ratedText } from '../play/prompts.js';
import { sceneOf } from '../state/scene.js';
import type { Saved } from '../state/sitting.js';
import { canPlayOn, gameAt, playingOn, type Studied } from '../state/studied.js';
import { inWorker } from '../state/worker.js';
import { rulesName, useWording } from '../words/wording.js';
import { Findings } from './findings.js';
import { Stepper } from './stepper.js';
import { tell } from './telling.js';

interface Props {
  studied: Studied;
  onPlayOn(saved: Saved): void;
  /** More controls, for the player from whose side the game is seen. */
  more?(player: number): ComponentChildren;
}

export function Study({ studied, onPlayOn, more }: Props): JSX.Element {
  const wording = useWording();
  const { words } = wording;
  const { lineup, moves } = studied.record;
  const [player, setPlayer] = useState(0);
  const [isOpen, setOpen] = useState(true);
  const [turn = 0, setTurn] = useStateFor<number>(studied);
  const onTurn = (next: number): void => setTurn(Math.max(0, Math.min(moves.length, next)));
  const seat = Math.max(0, lineup.indexOf(player));
  const { names, sentences } = useMemo(() => tell(studied, wording), [studied, wording]);
  const game = useMemo(() => gameAt(studied, turn), [studied, turn]);
  const scene = useMemo(() => sceneOf(game, { seat, names, isOpen }), [game, seat, names, isOpen]);
  const { value: rated, error, retry } = useOutcome(studied, () => inWorker((work) => work.rate(studied)));
  const coming = rated?.[turn]?.seat === seat && rated[turn].chance !== undefined ? rated[turn] : undefined;
  const estimates = coming ? estimatesIn(coming) : [];
  const [better, made] = estimates.map((estimate) => ratedText(estimate, wording));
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
              {made && words.coming(made)} {coming?.best && better && words.better(better)}
            </p>
          </div>
        </Board>
        <Stepper value={turn} turns={moves.length} onChange={onTurn} />
      </div>
      <div class="panel">
        <h2 class="unseen">{words.study}</h2>
        {more?.(lineup[seat])}
        {rated && <Findings {...{ studied, rated, seat, turn, onTurn }} name={names[seat]} />}
        {!rated && error === undefined && <p class="aside">{words.judging}</p>}
        <Notice trouble="thinking" error={error} action={[words.tryAgain, retry]} />
        <Select<number>
          label={words.viewpoint}
          value={lineup[seat]}
          options={lineup.map((_, one) => [one, names[lineup.indexOf(one)]])}
          onChange={setPlayer}
        />
        <Switch label={words.openHands} value={isOpen} onChange={setOpen} />
        <Button
          class="primary"
          disabled={!canPlayOn(studied, game)}
          onClick={() => onPlayOn(playingOn(studied, turn, seat))}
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
