// Holds stored data to its schema, and words what is wrong with it.
import * as v from 'valibot';
import { InputError, messageOf, within } from '../engine/input/errors.js';
import { readJson } from './json.js';

export function parseJson(what: string, text: string): unknown {
  try {
    return readJson(text);
  } catch (error) {
    throw new InputError(`${what} is not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}.`);
  }
}

/** For example `players.0.wins: Invalid type: …`. The message quotes the value, which may be long. */
export const issueText = (issue: v.GenericIssue): string =>
  [v.getDotPath(issue) ?? [], issue.message].flat().join(': ').slice(0, 300);

/** `place` is where the value came from, as the subject of a sentence. */
export function checked<Schema extends v.GenericSchema>(
  place: string,
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> {
  const { output, issues } = within(place, () => v.safeParse(schema, value, { abortEarly: true }));
  if (issues) throw new InputError(`${place} is damaged: ${issueText(issues[0])}.`);
  return output;
}

export const foreign = (path: string): InputError =>
  new InputError(`${path} is neither a result nor a log of prsi-sim.`);

export function checkFormat(path: string, stored: unknown, newest: number): void {
  const format = (stored as { format?: unknown } | null)?.format;
  if (typeof format !== 'number') throw foreign(path);
  if (format > newest) throw new InputError(`${path} has format ${format}, which needs a newer prsi-sim.`);
}
