const MAX_REPLY_BYTES = 64 * 1024;

/** What a bot has done. Any but a line is the end of it. */
export type BotEvent = { type: 'line' | 'exit' | 'protocol'; text: string };

export const unasked = (text: string): string =>
  `printed a line that nothing had asked for: ${text.slice(0, 80)}`;

/** Cuts a bot's output into replies, one for each question. */
export class Replies {
  /** Those that have not been dealt with, oldest first. */
  readonly events: BotEvent[] = [];
  private unfinishedLine = '';
  private due = 0;
  private hasFailed = false;

  expectOne(): void {
    this.due++;
  }

  take(output: string): void {
    if (this.hasFailed || output === '') return;
    const lines = (this.unfinishedLine + output).split('\n');
    if (lines.some((line) => Buffer.byteLength(line) > MAX_REPLY_BYTES))
      this.fail(`sent a reply of more than ${MAX_REPLY_BYTES / 1024} KB`);
    this.unfinishedLine = lines.pop() ?? '';
    for (const line of lines) {
      const text = line.trim();
      if (text === '' || this.hasFailed) continue;
      if (this.due-- > 0) this.events.push({ type: 'line', text });
      else this.fail(unasked(text));
    }
  }

  private fail(text: string): void {
    this.hasFailed = true;
    this.events.push({ type: 'protocol', text });
  }
}
