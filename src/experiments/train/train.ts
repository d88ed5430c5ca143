import { join } from 'shlex';
import type { TrainingState } from '../../formats/checkpoint.js';
import type { CurvePoint, Recipe, TrainingResult } from '../../formats/results.js';
import { digestIn, encodeWeights, stoppedAfter } from '../../formats/weights.js';
import { saveOutput } from '../../host/files/outputs.js';
import { canonicalPath } from '../../host/plugins/entrants.js';
import { specText } from '../../host/plugins/spec.js';
import { ruleSetsOf } from '../../learn/train/mixes.js';
import { STUDENTS } from '../../learn/train/students.js';
import { Trainer, type TrainingPlan } from '../../learn/train/trainer.js';
import { runExperiment } from '../../run/experiment.js';
import { alsoUsing, type RunPlan } from '../../run/plan.js';
import { isBuiltIn, storedEntrant } from '../../sim/batch.js';
import { faultError } from '../../sim/fault-message.js';
import { recipeFlags } from '../../sim/flags.js';
import { shareInterval } from '../../stats/intervals.js';
import { forfeitsOf } from '../other-games.js';
import { setUpTraining, type TrainingOptions } from './setup.js';

/** What a weights file says of a mix of random rule sets. */
const COVERED = { presets: undefined, random: 'any', family: 'any', further: 'further' } as const;

const SAMPLE_MILLISECONDS = 200;

function pointOf(
  { steps, wins }: Trainer['tests'][number],
  { trainee, lineup, yardsticks }: TrainingPlan,
  testGames: number,
): CurvePoint {
  const against = wins.map((won, at) => ({
    label: lineup[yardsticks[at]].label,
    wins: won,
    winRate: won / testGames,
    interval: shareInterval({ deals: testGames, sum: won, squares: won, max: 1 }),
  }));
  return { games: steps * STUDENTS[trainee].stepGames, against };
}

async function saveWeights(
  path: string,
  trainer: Trainer,
  recipe: Recipe,
  { seed, policy }: RunPlan,
): Promise<Pick<TrainingResult, 'weights' | 'warnings'>> {
  const isWhole = trainer.played >= recipe.games;
  const onFault = policy.onFault === 'stop' ? [] : ['--on-fault', policy.onFault];
  const whole = join(['prsi-sim', ...recipeFlags(recipe), '--seed', seed, ...onFault]);
  const command = isWhole ? whole : stoppedAfter(whole, trainer.played);
  const rules = (typeof recipe.rules === 'string' && COVERED[recipe.rules]) || ruleSetsOf(recipe.rules, seed);
  const bytes = encodeWeights({ values: trainer.weights, command, rules }, recipe.for);
  const kept = await saveOutput('the weights to', path, bytes);
  const file = canonicalPath(path);
  const weights = { file, spec: specText(recipe.for, { weights: file }), hash: digestIn(bytes) };
  return { weights, ...(kept && { warnings: [kept] }) };
}

/** Learns weights for a trained player, and writes them to a file: also those so far, if it is cut short. */
export async function runTraining(options: TrainingOptions): Promise<TrainingResult> {
  const { inputs, files, planFor } = setUpTraining(options);
  return runExperiment(alsoUsing(options, files), inputs, async (run, lineup) => {
    const { seed, policy } = run.plan;
    const { plan, recipe } = planFor(lineup, run.plan);
    const yardsticks = plan.yardsticks.map((at) => storedEntrant(lineup[at]));
    const trainer = new Trainer(plan, run.local.threads, async (batch) => {
      const reply = await run.perform('train', batch);
      if (!('fault' in reply)) return reply;
      const { player, kind, trainingGame } = reply.fault;
      if (plan.isForfeiting && trainingGame !== undefined)
        return { lost: { game: trainingGame, player, kind } };
      throw faultError(lineup[player].label, reply.fault);
    });
    const saved = await run.resume({
      kind: 'training',
      ...recipe,
      yardsticks,
      ...(plan.isForfeiting && { onFault: policy.onFault }),
    });
    if (saved) trainer.restore(saved.state as TrainingState);
    else if (run.plan.checkpoint) {
      // Training games cannot be played again, so a checkpoint gets some of each user's strategy against itself.
      const users = lineup.filter((one) => !isBuiltIn(one));
      const [rules] = ruleSetsOf(recipe.rules, seed);
      await run.repeats.sample(run.samples, users, { rules, seed }, SAMPLE_MILLISECONDS);
    }
    const resumed = trainer.played;
    const curve: CurvePoint[] = [];
    const report = (): void => {
      options.onProgress?.({
        games: trainer.played,
        total: recipe.games,
        resumed,
        ...(run.notes.length > 0 && { notes: run.notes }),
      });
      for (const test of trainer.tests.slice(curve.length)) {
        const point = pointOf(test, plan, trainer.testGames);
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
    const written = await saveWeights(options.weights, trainer, recipe, run.plan);
    const forfeits = forfeitsOf([{ lineup, faults: trainer.faults.flat() }]);
    return {
      kind: 'training' as const,
      ...recipe,
      played: trainer.played,
      ...written,
      yardsticks,
      testGames: trainer.testGames,
      curve,
      ...(forfeits.length > 0 && { forfeits }),
    };
  });
}
