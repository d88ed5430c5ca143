// Tells what a file holds, by reading it as each format that prsi-sim writes.
import { readFileSync, statSync } from 'node:fs';
import { HUMAN } from '../../formats/constants.js';
import { logLines } from '../../formats/log-lines.js';
import { checkResult } from '../../formats/results.js';
import { isWholeTraining, readHeading } from '../../formats/weights.js';
import { linesOf, readText } from './read.js';
import { type Held, stampIn } from './stamp.js';
import { logAt, MAX_RESULT_BYTES, readResult } from './stored.js';

export const PERSONS_LOG = "person's log";

const MAX_HEADER_BYTES = 2 ** 20;
/** Any result's table may or may not have these. */
const OPTIONAL_COLUMNS = ['partial', 'caveats'];

/** A log does not say whether its run ended, so it is taken for whole. */
export async function asLog(path: string): Promise<Held | undefined> {
  let last: object | undefined;
  for await (const { heading } of logLines(logAt(path))) {
    if (heading !== last && heading.players.some(({ spec }) => spec === HUMAN.spec))
      return { kind: PERSONS_LOG, isWhole: true };
    last = heading;
  }
  return last && { kind: 'log', isWhole: true };
}

function asResult(path: string): Held {
  const { kind, partial } = checkResult(path, readResult(path));
  return { kind: `${kind}.json`, isWhole: !partial };
}

function asWeights(path: string): Held | undefined {
  if (statSync(path).size > MAX_RESULT_BYTES) return undefined;
  const { trainee, command } = readHeading(readFileSync(path), path);
  return { kind: `weights for ${trainee}`, isWhole: isWholeTraining(command) };
}

const asReport = (path: string): Held | undefined => stampIn(readText('the report', path, MAX_RESULT_BYTES));

/** Tables are of one kind if they have the same columns. */
async function asTable(path: string): Promise<Held | undefined> {
  for await (const [, header] of linesOf(path, MAX_HEADER_BYTES)) {
    const columns = header.split(',');
    const kind = `table of ${columns.filter((name) => !OPTIONAL_COLUMNS.includes(name))}`;
    return columns.includes('seed') ? { kind, isWhole: !columns.includes('partial') } : undefined;
  }
  return undefined;
}

const READERS = [asLog, asResult, asWeights, asReport, asTable];

/** Nothing for what a person wrote or edited, and for what is damaged. */
export async function heldIn(path: string, readers = READERS): Promise<Held | undefined> {
  for (const read of readers) {
    try {
      const held = await read(path);
      if (held) return held;
    } catch {
      // It is not in that format.
    }
  }
  return undefined;
}
