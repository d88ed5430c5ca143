// Adds a bot to a league: copies it, checks the copy, and settles whom it meets.
import { rmSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../engine/input/errors.js';
import {
  isPlayable,
  labelOf,
  MAX_NAMES,
  MAX_VERSIONS,
  type Manifest,
  type Version,
} from '../../formats/league.js';
import type { Waiting } from '../../host/files/lock.js';
import { isFile } from '../../host/files/read.js';
import { copyTo } from '../../host/league/copy.js';
import type { LeagueFolder } from '../../host/league/folder.js';
import { gather, mainFileOf, type Original } from '../../host/league/gather.js';
import { idOf, keptSpec } from '../../host/league/kept.js';
import { digestOf } from '../../host/plugins/hash.js';
import { KEPT, parseSpec } from '../../host/plugins/spec.js';
import { withLocal } from '../../run/local.js';
import { planRun, type RunPlan } from '../../run/plan.js';
import { loaded, started, Unable } from '../../run/starting.js';
import type { Entrant } from '../../sim/batch.js';
import { StrategyError } from '../../sim/fault-message.js';
import { checkStrategy } from '../check/check.js';
import { settingsOf } from './league.js';
import { chosenName, type Newcomer, namesFor } from './names.js';
import { reasonFrom } from './reasons.js';

/** The same for everybody, and not the league's, which its messages would give away. */
const CHECK = { seed: 'league check', games: 20 };
/** A busy machine must not fail a bot for good. One that is too slow for the budget is found out in its games. */
const MIN_CHECK_SECONDS = 1;
const MARKS = ['random', 'clock', 'unrepeatable'];

export interface AddOptions extends Waiting {
  bots: string[];
  name?: string;
  /** Files and folders that the bots need, beside those that are found. */
  with?: string[];
  onAdded(news: Added): void | Promise<void>;
}

export interface Added {
  version: Version;
  isNew: boolean;
  files: string[];
  /** What it names by absolute paths, and is not kept. */
  outside: string[];
  /** Where its predecessor came from, if that was another place. */
  earlierSource?: string;
}

interface Named extends Newcomer {
  original: Original;
  /** The files that it opened as it started. */
  opened: string[];
}

/** A plugin that does not load is still added, to be set aside. A mistake in naming one is refused. */
async function identify(typed: string, plan: RunPlan, home: string): Promise<Named> {
  const { source: given, options: typedOptions } = parseSpec(typed);
  if (KEPT.test(given)) throw new InputError(`${given} is in a league already. Name the bot's own file.`);
  const entrant = await withLocal(plan, (local) => loaded(plan, local, typed)).catch((error) => {
    if (!(error instanceof Unable)) throw error;
    return undefined;
  });
  const { file, command, strategy, opened = [] }: Partial<Entrant> = entrant ?? { file: given };
  // Only those that were typed, or that are files: the others go by the copy's own defaults.
  const options = entrant
    ? Object.entries(entrant.options).filter(
        ([name, value]) => value !== entrant.settings[name].default || isFile(String(value)),
      )
    : typedOptions.map(([name, value]) => [name, String(value)]);
  const path =
    file ?? (command ? mainFileOf(command) : options.map(([, value]) => String(value)).find(isFile));
  return {
    original: {
      file,
      command,
      builtIn: file || command ? undefined : strategy,
      options: Object.fromEntries(options),
    },
    opened,
    path,
    source: path === undefined ? typed.trim() : relative(home, path).split(sep).join('/'),
  };
}

async function verdictOn(
  league: LeagueFolder,
  label: string,
  { rules }: Manifest,
  plan: RunPlan,
): Promise<Pick<Version, 'problem' | 'isUnrepeatable'>> {
  const strategy = keptSpec(league, label);
  const { signal, policy } = plan;
  try {
    const { opened = [], kept } = await withLocal(plan, (local) => started(plan, local, strategy, rules));
    const outside = opened.find((path) => !path.startsWith(`${kept?.folder}${sep}`));
    if (outside)
      return {
        problem: `It reads ${outside.split(sep).at(-1)} by a path that leads out of its copy. Put the file beside the bot, and open it by a relative path`,
      };
    const { problems } = await checkStrategy({
      ...CHECK,
      strategy,
      rules,
      signal,
      moveTimeout: policy.moveTimeout,
    });
    const problem = problems.find(({ kind }) => !MARKS.includes(kind));
    if (problem) return { problem: reasonFrom(problem.message, league, label) };
    return problems.length > 0 ? { isUnrepeatable: true } : {};
  } catch (error) {
    if (!(error instanceof Unable || error instanceof InputError || error instanceof StrategyError))
      throw error;
    return { problem: reasonFrom((error instanceof Unable ? error.cause : error).message, league, label) };
  }
}

/** Each name's newest version that can play, its own predecessor among them. */
const rivalsIn = ({ versions }: Manifest): string[] => [
  ...new Map(versions.filter(isPlayable).map((one) => [one.name, labelOf(one)])).values(),
];

async function addOne(
  league: LeagueFolder,
  manifest: Manifest,
  name: string,
  bot: Named,
  more: string[],
  plan: RunPlan,
): Promise<Added> {
  const { versions } = manifest;
  const gathered = gather(bot.original, [...more, ...bot.opened], league.path);
  const { copy, tie, outside } = gathered;
  const files = Object.keys(copy.files);
  const last = versions.findLast((one) => one.name === name);
  const earlier =
    last && !last.isRemoved && league.hasCopy(labelOf(last)) ? league.copy(labelOf(last)) : undefined;
  const isSame = earlier !== undefined && idOf(earlier) === idOf(copy);
  // One that failed is tried again, since the machine may have been at fault.
  if (last && !last.problem && isSame) return { version: last, isNew: false, files, outside };
  const names = new Set([name, ...versions.filter(({ isRemoved }) => !isRemoved).map((one) => one.name)]);
  if (versions.length >= MAX_VERSIONS || names.size > MAX_NAMES)
    throw new InputError(`a league has at most ${MAX_NAMES} names and ${MAX_VERSIONS} versions.`);
  const heading = { name, version: (last?.version ?? 0) + 1 };
  const label = labelOf(heading);
  const folder = league.copyFolder(label);
  copyTo(folder, gathered);
  rmSync(league.gamesPath(label), { force: true });
  await league.saveCopy(label, copy);
  let verdict = tie
    ? {
        problem: `It names ${basename(tie)} by an absolute path, so its copy would use the original. Use a relative path`,
      }
    : await verdictOn(league, label, manifest, plan);
  const outputs = files.filter((path) => digestOf(join(folder, path)) !== copy.files[path]);
  if (outputs.length > 0) {
    await league.saveCopy(label, { ...copy, outputs });
    verdict = await verdictOn(league, label, manifest, plan);
  }
  if (last && isSame && !last.problem === !verdict.problem) {
    for (const path of [`${folder}.json`, folder]) rmSync(path, { recursive: true });
    return { version: last, isNew: false, files, outside };
  }
  const version = {
    ...heading,
    source: bot.source,
    ...verdict,
    rivals: verdict.problem ? [] : rivalsIn(manifest),
  };
  versions.push(version);
  await league.saveManifest(manifest);
  return {
    version,
    isNew: true,
    files,
    outside,
    earlierSource: last?.source === bot.source ? undefined : last?.source,
  };
}

export async function addToLeague(league: LeagueFolder, options: AddOptions): Promise<void> {
  const { bots, name, signal, onAdded } = options;
  if (name !== undefined && bots.length > 1) throw new InputError('--name is for one bot at a time.');
  const home = dirname(resolve(league.path));
  const loading = await planRun({ threads: 1, signal }, []);
  const named: Named[] = [];
  for (const typed of new Set(bots)) named.push(await identify(typed, loading, home));
  await league.locked('versions', options, async () => {
    // Before the league is made, so that a name that is refused leaves none behind.
    const stored = league.exists ? league.manifest() : undefined;
    const earlier = stored?.versions ?? [];
    const names = name === undefined ? namesFor(named, earlier, home) : [chosenName(name, earlier)];
    const manifest = stored ?? (await league.create(settingsOf({})));
    const moveTimeout = manifest.moveTimeout && Math.max(manifest.moveTimeout, MIN_CHECK_SECONDS);
    const plan = await planRun({ threads: 1, signal, moveTimeout }, []);
    for (const [at, bot] of named.entries())
      await onAdded(await addOne(league, manifest, names[at], bot, options.with ?? [], plan));
  });
}
