// The engine's side of python/prsi_sim/engine.py.
import { Game } from '../../engine/game.js';
import { InputError, Interrupted } from '../../engine/input/errors.js';
import { Observer } from '../../engine/observation.js';
import { BITS_VERSION, changingWords, ruleBits } from '../../engine/observation-bits.js';
import type { Rules } from '../../engine/rules.js';
import { framesIn, sendBytes, sendJson } from './frames.js';

/** Raise it, in both languages, when a message changes. */
const PROTOCOL = 2;

/** What the package needs to read reports. */
export const layoutOf = (rules: Rules): object => ({
  rules,
  changingBytes: 4 * changingWords(rules.players),
  ruleWords: Array.from(ruleBits(new Observer().observe(new Game(rules).deal('0').view))),
});

export class Python {
  readonly frames = framesIn(process.stdin);
  private rules: Rules | undefined;
  private hasEnded = false;
  private answer: Promise<Buffer | undefined> | undefined;

  /** The greeting goes out before anything slow is loaded, so that the package soon knows whom it has started. */
  constructor() {
    if (process.stdin.isTTY)
      throw new InputError('this command talks to the Python package prsi_sim, and not to a terminal.');
    void sendJson({ environment: PROTOCOL, observation: BITS_VERSION });
  }

  /** Sends reports unasked, after a heading that says what they are, and has their layout if that is new. */
  async send(kind: 'question' | 'rows', rules: Rules, reports: Int32Array): Promise<void> {
    if (this.hasEnded) throw new Interrupted();
    void sendJson({ kind, layout: rules === this.rules ? undefined : layoutOf(rules) });
    this.rules = rules;
    if (!(await sendBytes(reports))) throw new Interrupted();
  }

  readonly ask = async (rules: Rules, reports: Int32Array): Promise<Uint8Array> => {
    await this.send('question', rules, reports);
    const answer = await (this.answer ?? this.listen());
    if (!answer) throw new Interrupted();
    void this.listen();
    return answer;
  };

  /** Waits for the next answer, and stops the command if the package is killed meanwhile. */
  listen(): Promise<Buffer | undefined> {
    const stop = (): undefined => void (this.hasEnded || process.emit('SIGTERM', 'SIGTERM'));
    this.answer = this.frames.next().then(({ value }) => value ?? stop(), stop);
    return this.answer;
  }

  /** What is printed after this is plain text. */
  readonly end = (): void => {
    this.hasEnded = true;
    void sendJson(null);
    process.stdin.destroy();
  };
}
