import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import { count, duration, plural, signed } from '../report/figures.js';
import { printable } from '../report/printable.js';
import type { QueueStatus } from '../run/executor.js';
import type { Progress } from '../run/plan.js';
import { isTerminal, warn } from './terminal.js';

/** A run that is over sooner never shows a bar. */
const QUIET_MILLISECONDS = 250;
/** Without a terminal, the wait for the next plain line doubles from the first of these to the second. */
const LINE_MILLISECONDS = [10_000, 120_000];

const STEPS = 1000;

/** How far the bar is filled: by the games, or by where a test's evidence lies between its limits. */
function shareOf({ games, total, test }: Progress): number | undefined {
  if (!test) return total ? games / total : undefined;
  const [lower, upper] = test.thresholds;
  return Math.min(1, Math.max(0, (test.llr - lower) / (upper - lower)));
}

function timeLeft(
  { games, total = Infinity, test, endsAt = Infinity }: Progress,
  perSecond: number,
): string[] {
  const seconds = Math.min((test?.gamesLeft ?? total - games) / perSecond, (endsAt - Date.now()) / 1000);
  return Number.isFinite(seconds) ? [`${test ? 'about ' : ''}${duration(Math.max(0, seconds))} left`] : [];
}

/** A progress bar with the time left, or without a terminal a plain line now and then. */
export class ProgressDisplay {
  private bar: SingleBar | undefined;
  private started: number | undefined;
  private queueNews = '';
  private lineDue = LINE_MILLISECONDS[0];
  private queueWarnings = 0;
  private notesTold = 0;

  readonly update = (progress: Progress): void => {
    const { games, total, resumed, queue, test, notes = [] } = progress;
    if (this.started === undefined && resumed > 0)
      warn(`Going on from the checkpoint, which has ${plural(resumed, 'game')}.`);
    for (; this.notesTold < notes.length; this.notesTold++) warn(printable(notes[this.notesTold]));
    this.started ??= performance.now();
    if (queue) this.tellOfQueue(queue);
    const milliseconds = performance.now() - this.started;
    const hasBar = isTerminal(process.stderr);
    if (milliseconds < (hasBar ? QUIET_MILLISECONDS : this.lineDue)) return;
    const perSecond = ((games - resumed) * 1000) / milliseconds;
    const status = [
      total === undefined
        ? plural(games, 'game')
        : `${Math.floor((100 * games) / total)}% of ${plural(total, 'game')}`,
      ...(test
        ? [
            `evidence ${signed(test.llr, 2)} between ${test.thresholds.map((end) => signed(end, 2)).join(' and ')}`,
          ]
        : []),
      ...timeLeft(progress, perSecond),
      `${count(perSecond)}/s`,
      ...(queue ? [plural(queue.workers, 'worker')] : []),
    ].join(', ');
    if (hasBar) {
      const share = shareOf(progress);
      this.bar ??= this.open(share !== undefined);
      this.bar.update(Math.round(STEPS * (share ?? 0)), { status });
    } else {
      this.lineDue = milliseconds + Math.min(this.lineDue, LINE_MILLISECONDS[1]);
      warn(`Progress: ${status}`);
    }
  };

  close(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  /** Each change once, in a pipe too. */
  private tellOfQueue({ workers, trouble, warnings = [] }: QueueStatus): void {
    const workforce =
      workers === 0
        ? 'No workers are serving the queue. Waiting for one: prsi-sim worker --queue URL'
        : `${plural(workers, 'worker')} on the queue.`;
    const news = trouble ? `${trouble}. Waiting for it.` : workforce;
    const lines = [...(news === this.queueNews ? [] : [news]), ...warnings.slice(this.queueWarnings)];
    this.queueNews = news;
    this.queueWarnings = warnings.length;
    if (lines.length > 0) this.close();
    for (const line of lines) warn(printable(line));
  }

  private open(hasShare: boolean): SingleBar {
    const library: typeof import('cli-progress') = createRequire(import.meta.url)('cli-progress');
    const format = hasShare ? '{bar} {status}' : '{status}';
    // With `linewrap` it cuts long lines itself, and leaves the terminal's modes alone.
    const options = { format, barsize: 20, clearOnComplete: true, linewrap: true };
    const bar = new library.SingleBar(options, library.Presets.shades_classic);
    bar.start(STEPS, 0, { status: '' });
    return bar;
  }
}
