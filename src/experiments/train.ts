import type { RunOptions } from '../run/run-options.js';
import type { Envelope } from '../run/session.js';
import type { Entrant } from '../sim/batch.js';
import type { Mix, Recipe } from '../sim/recipe.js';
import type { Interval } from '../stats/intervals.js';
import type { RuleOptions } from './setup.js';

/** The learner's results against each yardstick, after `games` of training. */
export interface CurvePoint {
  games: number;
  against: { label: string; wins: number; winRate: number; interval: Interval }[];
}

export interface TrainingOptions extends Omit<RunOptions, 'inProcess' | 'onFault'>, RuleOptions {
  /** The file to write, for `champion:weights=FILE`. */
  weights: string;
  /** Rounded up to whole steps of 128. Default 500,000. */
  games?: number;
  /** `self`, `past`, or text as for `--a`. Each entry gets an equal share of the games. */
  against?: readonly string[];
  /** The fixed opponents of the learning curve. Default: `greedy` and `random`. */
  measure?: readonly string[];
  /** In place of one rule set: the four presets with two players, or random rule sets and tables. */
  mix?: Mix;
  /** A weights file to start from, or `champion` for the shipped weights. Default: from nothing. */
  from?: string;
  /** The learning rate at the start. It falls evenly to zero. Default 0.002. */
  rate?: number;
  onCurve?: (point: CurvePoint) => void;
}

export interface TrainingResult extends Envelope, Recipe {
  kind: 'training';
  /** Fewer than `games` only in a partial result. */
  played: number;
  /** `spec` is what to pass to `--a`. */
  weights: { file: string; spec: string; hash: string };
  yardsticks: Entrant[];
  /** The games behind each figure of the curve. */
  testGames: number;
  curve: CurvePoint[];
}

/** Learns weights for `champion`, and writes them to a file: also those so far, if it is cut short. */
export async function runTraining(options: TrainingOptions): Promise<TrainingResult> {
  // Every thread of every match imports the public API, and should not pay for the trainer.
  return (await import('./training-run.js')).train(options);
}
