/** A figure, and the baseline that was measured beside it. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  baseline: { name: string; value: number };
  /** The same figure under `--no-kernel`. */
  withoutKernel?: number;
  /** What value ÷ baseline should be. */
  target?: string;
}

/** The default export of each file in `sections/`. The file's name is the section's. */
export interface Section {
  title: string;
  /** Runs only when it is named. */
  isOptIn?: boolean;
  measure(): Iterable<Figure> | AsyncIterable<Figure>;
}

/** Runs the trials in turn, and gives each one's highest value: other work on the machine only slows a run. */
export function bestOf(rounds: number, trials: (() => number)[]): number[] {
  const results = Array.from({ length: rounds }, () => trials.map((trial) => trial()));
  return trials.map((_, at) => Math.max(...results.map((round) => round[at])));
}
