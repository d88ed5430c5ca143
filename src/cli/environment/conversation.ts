// The engine's side of python/prsi_sim/engine.py. Each request starts with a letter, and gets one reply.
import { Game } from '../../engine/game.js';
import { InputError } from '../../engine/input/errors.js';
import { MAX_SEED_LENGTH, readSeed } from '../../engine/input/seed.js';
import { Observer } from '../../engine/observation.js';
import { BITS_VERSION, changingWords, ruleBits } from '../../engine/observation-bits.js';
import type { OpenEnvironment } from '../../experiments/train/environment.js';
import { Table } from '../../sim/table.js';
import { warnOf } from '../terminal.js';
import { episodeText } from './episode-text.js';
import { framesIn, sendBytes, sendJson } from './frames.js';

/** Raise it, in both languages, when a message changes. */
const PROTOCOL = 1;

/** It goes out before anything slow is loaded, so that the package soon knows whom it has started. */
export const greet = (): void => sendJson({ environment: PROTOCOL, observation: BITS_VERSION });

/** Whole numbers, with a comma between each two. A slot that keeps its seed has none. */
function seedsIn(text: string, slots: number): (string | null)[] {
  const seeds = text.split(',');
  if (seeds.length !== slots || !/^[\d,]*$/.test(text))
    throw new InputError(`expected ${slots} seeds, which are whole numbers.`);
  return seeds.map((seed) => (seed === '' ? null : readSeed(seed)));
}

export async function converse(environment: OpenEnvironment, input: AsyncIterable<Buffer>): Promise<void> {
  const { rules, opponents, slots, ask } = environment;
  const labels = opponents.map(({ label }) => label);
  const table = new Table(rules);
  let warned = 0;
  const warnOfNews = (): void => {
    const warnings = environment.warnings();
    warnOf({ warnings: warnings.slice(warned) });
    warned = warnings.length;
  };
  warnOfNews();
  sendJson({
    rules,
    opponents: labels,
    changingBytes: 4 * changingWords(rules.players),
    ruleWords: Array.from(ruleBits(new Observer().observe(new Game(rules).deal('0').view))),
  });
  for await (const frame of framesIn(input, 8 + slots * (MAX_SEED_LENGTH + 1))) {
    const letter = frame.toString('latin1', 0, 1);
    const body = frame.subarray(1);
    if (letter === 'a' && body.length === slots) {
      // A copy, since a thread would be sent all the memory that the chunk lies in.
      const { reports } = await ask({ actions: new Uint8Array(body) });
      warnOfNews();
      sendBytes(reports as Int32Array);
    } else if (letter === 's') {
      await ask({ seeds: seedsIn(body.toString(), slots) });
      sendJson(null);
    } else if (letter === 't') {
      const { episodes = [] } = await ask({ isShown: true });
      sendJson(episodes.map((episode) => episodeText(table, labels, episode)));
    } else {
      throw new InputError('this is no message of the Python package prsi_sim.');
    }
  }
}
