// Waking an idle core can take longer than a quick bot's whole move, so it may pay to poll for the reply and not to
// sleep. If the bot needs that very core, polling only holds it up. So both ways are timed, now and then.
// On one thread, with a core to spare, it makes a match of examples/bot.py 1.4 to 2 times as fast.

const POLL_SECONDS = 0.00015;
/** The questions that are timed in each way, and those after which that is done again. */
const TRIED = 15;
const PERIOD = 2048;
/** Polling keeps a core busy, so it must be clearly faster. */
const MARGIN = 0.85;

const median = (times: Float64Array): number => times.sort()[times.length >> 1];

export class Polling {
  private readonly times = new Float64Array(2 * TRIED);
  private question = 0;
  private asked = 0;
  private pays = false;

  /** Whether to poll for the reply, at this moment. */
  get isDue(): boolean {
    const isWanted = this.question < 2 * TRIED ? this.question >= TRIED : this.pays;
    return isWanted && process.uptime() < this.asked + POLL_SECONDS;
  }

  noteQuestion(): void {
    this.asked = process.uptime();
  }

  noteReply(): void {
    const { times } = this;
    if (this.question < times.length) times[this.question] = process.uptime() - this.asked;
    this.question = (this.question + 1) % PERIOD;
    if (this.question === times.length)
      this.pays = median(times.subarray(TRIED)) < MARGIN * median(times.subarray(0, TRIED));
  }
}
