import { writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { folderWith, workIn } from './cli.js';
import { runHere } from './here.js';

/** What a command that must succeed prints. */
export async function league(line) {
  const { status, stdout, stderr } = await runHere(`league ${line}`);
  expect(status, stderr).toBe(0);
  return stdout;
}

export const leagueJson = async (line) => JSON.parse(await league(`${line} --json`));

/** Works in a folder with these files and a small league. */
export async function leagueWith(files, flags = '--games 24') {
  const folder = workIn(folderWith(files));
  await league(`new --seed 1 ${flags}`);
  return folder;
}

export async function addVersion(file, text) {
  writeFileSync(file, text);
  return league(`add ${file}`);
}

export const labelsIn = (list) =>
  list
    .filter(({ version }) => version > 0)
    .map(({ name, version }) => `${name}@${version}`)
    .sort();
