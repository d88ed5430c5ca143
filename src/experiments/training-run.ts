import { join } from 'shlex';
import { Checkpoint } from '../files/checkpoint.js';
import { RunError, reasonOf } from '../files/errors.js';
import { saveFile } from '../files/files.js';
import { encodeWeights } from '../network/weights.js';
import { canonicalPath } from '../plugins/entrants.js';
import { specText } from '../plugins/spec.js';
import { Session } from '../run/session.js';
import { type Recipe, recipeFlags } from '../sim/recipe.js';
import { shareInterval } from '../stats/intervals.js';
import { Crew } from '../train/crew.js';
import { type Plan, ruleSetsOf, STEP_GAMES } from '../train/plan.js';
import { type Test, Trainer, type TrainerState } from '../train/trainer.js';
import type { CurvePoint, TrainingOptions, TrainingResult } from './train.js';
import { checkTrainingOptions, setUpTraining } from './training-setup.js';

type Saved = TrainerState & { seconds: number };

/** Keeps the curve to a small share of a run. */
const testGamesFor = (games: number): number => Math.min(2000, Math.max(50, Math.round(games / 1000)));

function pointOf({ steps, wins }: Test, { yardsticks }: Plan, games: number): CurvePoint {
  const against = wins.map((won, at) => ({
    label: yardsticks[at].label,
    wins: won,
    winRate: won / games,
    interval: shareInterval({ deals: games, sum: won, squares: won, max: 1 }),
  }));
  return { games: steps * STEP_GAMES, against };
}

async function saveWeights(
  path: string,
  trainer: Trainer,
  plan: Plan,
  recipe: Recipe,
): Promise<TrainingResult['weights']> {
  const played = trainer.steps * STEP_GAMES;
  const whole = join(['prsi-sim', ...recipeFlags(recipe), '--seed', plan.seed]);
  const bytes = encodeWeights(trainer.weights, {
    command: played < recipe.games ? `${whole} # stopped after ${played} games` : whole,
    rules: plan.rules === 'random' ? 'any' : ruleSetsOf(plan),
  });
  try {
    await saveFile(path, bytes);
  } catch (error) {
    throw new RunError(`cannot save the weights to ${path}: ${reasonOf(error)}.`);
  }
  const file = canonicalPath(path);
  return { file, spec: specText('champion', { weights: file }), hash: bytes.subarray(-32).toString('hex') };
}

export async function train(options: TrainingOptions): Promise<TrainingResult> {
  checkTrainingOptions(options);
  const checkpoint = options.checkpoint === undefined ? undefined : new Checkpoint<Saved>(options.checkpoint);
  const { threads, moveTimeout, signal, seed = checkpoint?.seed } = options;
  const session = await Session.open({ threads, moveTimeout, signal, seed }, []);
  try {
    return await runCourse(options, session, checkpoint);
  } finally {
    await session.close();
  }
}

async function runCourse(
  options: TrainingOptions,
  session: Session,
  checkpoint?: Checkpoint<Saved>,
): Promise<TrainingResult> {
  const { plan, recipe, start } = await setUpTraining(options, session);
  const { yardsticks, seed } = plan;
  const testGames = testGamesFor(recipe.games);
  const trainer = new Trainer(
    plan,
    { steps: recipe.games / STEP_GAMES, rate: recipe.rate, testGames },
    start,
  );
  const identity = { kind: 'training', ...recipe, yardsticks, seed };
  const saved = checkpoint?.resume(identity);
  if (saved) trainer.restore(saved);
  const resumed = trainer.steps * STEP_GAMES;
  const started = performance.now();
  const seconds = (): number => (saved?.seconds ?? 0) + Math.round(performance.now() - started) / 1000;
  const save = async (): Promise<void> => checkpoint?.save({ ...trainer.save(), seconds: seconds() });
  const curve: CurvePoint[] = [];
  const report = (): void => {
    options.onProgress?.({ games: trainer.steps * STEP_GAMES, total: recipe.games, resumed });
    for (const test of trainer.tests.slice(curve.length)) {
      const point = pointOf(test, plan, testGames);
      curve.push(point);
      options.onCurve?.(point);
    }
  };

  let failure: unknown;
  const crew = new Crew(plan, session.local.threads);
  const stoppable: Pick<Crew, 'learn' | 'test'> = {
    learn: (...round) => session.unlessStopped(crew.learn(...round)),
    test: (...round) => session.unlessStopped(crew.test(...round)),
  };
  try {
    for (report(); !trainer.isDone; report()) {
      await trainer.advance(stoppable);
      if (checkpoint?.isDue) await save();
    }
  } catch (error) {
    failure = error;
  } finally {
    await crew.close();
  }
  if (failure && trainer.steps === 0) throw failure;

  // Each is tried whatever becomes of the other, so that no training is lost.
  await save().catch((error) => {
    failure ??= error;
  });
  const weights = await saveWeights(options.weights, trainer, plan, recipe);
  const body = {
    kind: 'training' as const,
    ...recipe,
    played: trainer.steps * STEP_GAMES,
    weights,
    yardsticks,
    testGames,
    curve,
  };
  const result = {
    ...session.wrap(body, !trainer.isDone),
    timing: { seconds: Number(seconds().toFixed(3)), threads: session.local.threads },
  };
  if (failure instanceof RunError) failure.partial = result;
  if (failure) throw failure;
  return result;
}
