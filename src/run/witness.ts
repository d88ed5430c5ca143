import { resolve } from 'node:path';
import { RunError } from '../engine/input/errors.js';
import { describeRules } from '../engine/nearest-preset.js';
import type { Rules } from '../engine/rules.js';
import { voidedChanges } from '../engine/voided.js';
import type { CommonState } from '../formats/checkpoint.js';
import { checkApart, neededBy } from '../host/files/uses.js';
import { commandFiles } from '../host/plugins/command-files.js';
import { canonicalPath, shownName } from '../host/plugins/entrants.js';
import { digestOf, isFileOf } from '../host/plugins/hash.js';
import type { Entrant, Observed, Reads } from '../sim/batch.js';
import type { RunPlan } from './plan.js';

const SHOWN_RULE_SETS = 3;

/** What a run has seen its strategies do: the files that they opened, and the warnings that its result must carry. */
export class Witness {
  /** Each with the rule sets that it is about, if it is about some. */
  private warned = new Map<string, Set<string>>();
  /** Each file as the run first saw it. */
  private readonly reads: Reads = {};
  /** The files that the run is known not to write. */
  private readonly checked = new Set<string>();

  constructor(
    private readonly plan: RunPlan,
    private readonly entrants: Entrant[],
  ) {
    this.expect(entrants);
    for (const text of voidedChanges(plan.changes, plan.preset)) this.warn(text);
  }

  get warnings(): string[] {
    return Array.from(this.warned, ([text, [...ruleSets]]) => {
      if (ruleSets.length === 0) return `${text}.`;
      const more = ruleSets.length - SHOWN_RULE_SETS;
      const shown = ruleSets.slice(0, SHOWN_RULE_SETS).join('; ');
      return `${text} (rules: ${shown}${more > 0 ? `; and ${more} more` : ''}).`;
    });
  }

  get state(): Pick<CommonState, 'warnings' | 'reads'> {
    const reads = Object.entries(this.reads).map(([path, digest]) => [canonicalPath(path), digest]);
    return {
      ...(this.warned.size > 0 && {
        warnings: Array.from(this.warned, ([text, ruleSets]) => [text, [...ruleSets]]),
      }),
      ...(reads.length > 0 && { reads: Object.fromEntries(reads.sort()) }),
    };
  }

  /** Gives the files that have changed since, apart from those that may be a bot's own output. */
  restore({ warnings = [], reads }: CommonState): string[] {
    this.warned = new Map(warnings.map(([text, ruleSets]) => [text, new Set(ruleSets)]));
    if (!reads) return [];
    const earlier = Object.fromEntries(
      Object.entries(reads).map(([path, digest]) => [resolve(path), digest]),
    );
    this.checkFiles(earlier);
    const changed: string[] = [];
    for (const [path, digest] of Object.entries(earlier)) {
      const now = this.reads[path] ?? digestOf(path);
      const isSame = digest === null || digest === now || isFileOf(path, digest);
      if (!isSame && (this.isNamed(path) || !this.isExcused(path))) changed.push(path);
      this.reads[path] = digest && isSame ? (now ?? digest) : digest;
    }
    // With no file edited, an import may still find another one.
    const added = Object.keys(this.reads).filter((path) => !(path in earlier) && this.isCode(path));
    return (changed.length > 0 ? changed : added).map(canonicalPath);
  }

  expect(entrants: Entrant[]): void {
    for (const [path, { digest }] of entrants.flatMap(({ scans = {} }) => Object.entries(scans)))
      if (!Object.hasOwn(this.reads, path)) this.reads[path] = digest;
  }

  /** `text` has no full stop. */
  warn(text: string, rules?: Rules): void {
    const ruleSets = this.warned.get(text) ?? new Set();
    this.warned.set(text, rules ? ruleSets.add(describeRules(rules, this.plan.preset)) : ruleSets);
  }

  /** Throws if the task was done by other code than its lineup's hashes describe. */
  note(lineup: Entrant[], rules: Rules | undefined, { caveats = [], reads = {} }: Observed): void {
    this.checkFiles(reads);
    for (const [path, digest] of Object.entries(reads)) this.noteRead(path, digest);
    for (const { player, text, isOfRules } of caveats) {
      this.warn(`${shownName(lineup[player])} ${text}`, isOfRules ? rules : undefined);
    }
  }

  private checkFiles(reads: Reads): void {
    const fresh = Object.keys(reads).filter((path) => !this.checked.has(path));
    if (fresh.length === 0) return;
    checkApart([...this.plan.files, ...neededBy('a strategy', fresh)]);
    for (const path of fresh) this.checked.add(path);
  }

  private ownerOf(path: string): Entrant | undefined {
    return this.entrants.find(({ scans }) => scans?.[path]);
  }

  private isCode(path: string): boolean {
    return this.ownerOf(path)?.scans?.[path].isCode === true;
  }

  /** Whether it is a word of an external bot's command. */
  private isNamed(path: string): boolean {
    return commandFiles(this.ownerOf(path)?.command ?? []).some((word) => resolve(word) === path);
  }

  /** A changed file may be an external bot's own output. If it is not, playing finished deals again will tell. */
  private isExcused(path: string): boolean {
    const owner = this.ownerOf(path);
    if (!owner?.command || this.isCode(path)) return false;
    this.warn(`${canonicalPath(path)}, which ${owner.label} is given, changed during the run`);
    return true;
  }

  private noteRead(path: string, digest: string | null): void {
    const known = this.reads[path];
    const name = canonicalPath(path);
    if (known === undefined || digest === null) this.reads[path] = digest;
    if (known === undefined || known === null || known === digest) return;
    if (digest === null)
      this.warn(`A strategy rewrites ${name}, which it also reads, so its play may change as it goes`);
    else if (!this.isExcused(path)) {
      throw new RunError(
        `${name} changed during the run, and a result must describe one version of ${this.ownerOf(path)?.label ?? 'a strategy'}.`,
      );
    }
  }
}
