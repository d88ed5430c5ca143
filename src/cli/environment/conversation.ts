// The engine's side of python/prsi_sim/slots.py. Each request starts with a letter.
import * as v from 'valibot';
import { readSeed } from '../../engine/input/seed.js';
import type { OpenEnvironment } from '../../experiments/train/environment.js';
import { parseJson } from '../../formats/check.js';
import { KEEP } from '../../kernel/slot-layout.js';
import { type Start, startGame } from '../../learn/environment/start.js';
import { Table } from '../../sim/table.js';
import { warnOf } from '../terminal.js';
import { episodeText } from './episode-text.js';
import { foreignMessage, sendBytes, sendJson } from './frames.js';
import { layoutOf } from './python.js';

const PARTS = 4;
const MIN_PART_SLOTS = 256;

/** A seed, and a position with the number of the game that it replaces. */
const givenStarts = v.array(v.nullable(v.tuple([v.string(), v.nullable(v.string()), v.number()])));

/** A learner takes the seat that is to move, in another rotation of that deal. */
function startAt(table: Table, hasLearner: boolean, seed: string, text: string, number: number): Start {
  const { seat, turns, rules } = startGame(table, { seed, position: { text, number, turns: 0 } }, number);
  const rotation = hasLearner ? (rules.players - seat) % rules.players : 0;
  return { seed, position: { text, number: number - (number % rules.players) + rotation, turns } };
}

function startsIn(text: string, table: Table, { slots, hasLearner }: OpenEnvironment): (Start | null)[] {
  const given = parseJson('the message', text);
  if (!v.is(givenStarts, given) || given.length !== slots) throw foreignMessage();
  return given.map((one) => {
    if (!one) return null;
    const [seed, position, number] = [readSeed(one[0]), one[1], one[2]];
    return position === null ? { seed } : startAt(table, hasLearner, seed, position, number);
  });
}

export async function converse(environment: OpenEnvironment, frames: AsyncIterable<Buffer>): Promise<void> {
  const { rules, slots, ask } = environment;
  const table = new Table(rules);
  const numbers = new Float64Array(slots);
  const orders = new Uint8Array(slots);
  // Python unpacks one part of a step while the next is played.
  const partSize = Math.max(MIN_PART_SLOTS, Math.ceil(slots / PARTS));
  let warned = 0;
  const warnOfNews = (): void => {
    const warnings = environment.warnings();
    warnOf({ warnings: warnings.slice(warned) });
    warned = warnings.length;
  };
  warnOfNews();
  await sendJson(layoutOf(rules));
  for await (const frame of frames) {
    const letter = frame.toString('latin1', 0, 1);
    const body = frame.subarray(1);
    if ((letter === 'o' || letter === 'O') && body.length === slots + numbers.byteLength) {
      body.copy(new Uint8Array(numbers.buffer), 0, slots);
      for (let from = 0; from < slots; from += partSize) {
        orders.fill(KEEP).set(body.subarray(from, Math.min(from + partSize, slots)), from);
        const { reports } = await ask({ step: { orders, numbers, dealsAgain: letter === 'O' } });
        warnOfNews();
        if (reports?.length) await sendBytes(reports);
      }
    } else if (letter === 's') {
      await ask({ starts: startsIn(body.toString(), table, environment) });
      await sendJson(null);
    } else if (letter === 't' && body.length === slots) {
      const { episodes = [] } = await ask({ shown: slots });
      await sendJson(episodes.map((episode, slot) => episodeText(table, environment, episode, body[slot])));
    } else {
      throw foreignMessage();
    }
  }
}
