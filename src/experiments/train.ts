import { join } from 'shlex';
import { saveFile } from '../files/write.js';
import type { TrainingState } from '../formats/checkpoint.js';
import type { CurvePoint, Recipe, TrainingResult } from '../formats/results.js';
import { digestIn, encodeWeights } from '../formats/weights.js';
import { canonicalPath } from '../plugins/entrants.js';
import { specText } from '../plugins/spec.js';
import { runExperiment } from '../run/experiment.js';
import { perform } from '../run/local.js';
import { storedEntrant } from '../sim/batch.js';
import { recipeFlags } from '../sim/flags.js';
import { shareInterval } from '../stats/intervals.js';
import { ruleSetsOf } from '../train/mixes.js';
import { STEP_GAMES, Trainer, type TrainingPlan } from '../train/trainer.js';
import { setUpTraining, type TrainingOptions } from './training-setup.js';

function pointOf(
  { steps, wins }: Trainer['tests'][number],
  { lineup, yardsticks, testGames }: TrainingPlan,
): CurvePoint {
  const against = wins.map((won, at) => ({
    label: lineup[yardsticks[at]].label,
    wins: won,
    winRate: won / testGames,
    interval: shareInterval({ deals: testGames, sum: won, squares: won, max: 1 }),
  }));
  return { games: steps * STEP_GAMES, against };
}

async function saveWeights(
  path: string,
  trainer: Trainer,
  recipe: Recipe,
  seed: string,
): Promise<TrainingResult['weights']> {
  const whole = join(['prsi-sim', ...recipeFlags(recipe), '--seed', seed]);
  const bytes = encodeWeights({
    values: trainer.weights,
    command: trainer.played < recipe.games ? `${whole} # stopped after ${trainer.played} games` : whole,
    rules: recipe.rules === 'random' ? 'any' : ruleSetsOf(recipe.rules, seed),
  });
  await saveFile('the weights to', path, bytes);
  const file = canonicalPath(path);
  return { file, spec: specText('champion', { weights: file }), hash: digestIn(bytes) };
}

/** Learns weights for `champion`, and writes them to a file: also those so far, if it is cut short. */
export async function runTraining(options: TrainingOptions): Promise<TrainingResult> {
  const { inputs, planFor } = setUpTraining(options);
  return runExperiment(options, inputs, async (run, lineup) => {
    const { seed } = run.plan;
    const { plan, recipe } = planFor(lineup, seed);
    const yardsticks = plan.yardsticks.map((at) => storedEntrant(lineup[at]));
    const trainer = new Trainer(plan, run.local.threads, (batch) =>
      perform(run.plan, run.local, 'train', batch),
    );
    const saved = run.resume<TrainingState>({ kind: 'training', ...recipe, yardsticks });
    if (saved) trainer.restore(saved);
    const resumed = trainer.played;
    const curve: CurvePoint[] = [];
    const report = (): void => {
      options.onProgress?.({ games: trainer.played, total: recipe.games, resumed });
      for (const test of trainer.tests.slice(curve.length)) {
        const point = pointOf(test, plan);
        curve.push(point);
        options.onCurve?.(point);
      }
    };
    try {
      for (report(); !trainer.isDone && !run.signal.aborted; report()) {
        await trainer.advance();
        run.keep(() => trainer.save());
        await run.saveIfDue();
      }
    } catch (error) {
      run.stop(error);
    }
    if (trainer.played === 0) run.signal.throwIfAborted();
    const weights = await saveWeights(options.weights, trainer, recipe, seed);
    return {
      kind: 'training' as const,
      ...recipe,
      played: trainer.played,
      weights,
      yardsticks,
      testGames: plan.testGames,
      curve,
    };
  });
}
