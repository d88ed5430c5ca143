import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Rules } from '../../engine/rules.js';
import { type Entrant, isPlugin, type Observed, type Policy } from '../../sim/batch.js';
import { type Fault, faultOf, type Moment } from '../../sim/fault.js';
import type { Strategy } from '../../strategy/contract.js';
import type { Shared } from '../external/children.js';
import { Guard, type Stray } from './guard.js';
import { SCRIPT } from './hash.js';
import { loadPlugin, loadToPlay } from './load.js';
import { printCapped } from './output-cap.js';
import { Separated } from './separated.js';
import { Watched } from './watched.js';

const UNHANDLED = 'has a promise that was rejected, and that nothing handles';

/** Gives the code of entrants on the current thread, loading each strategy once, and tells what it did there. */
export class Loader {
  readonly guard: Guard;
  /** Gives the turn in play, if that is known. */
  locate: () => Moment | undefined = () => undefined;
  /** Says that making players goes on, however long it takes. */
  onStep = (): void => {};
  private readonly strategies = new Map<unknown, Watched>();
  /** The entrants whose own code runs on this thread. */
  private readonly plugins = new Map<unknown, Entrant>();
  private stray: Fault | undefined;
  /** By command, the processes that have been started. */
  private readonly starts = new Map<string, number>();
  private hasRestarted = false;
  private isClosed = false;

  /** The labels of those with a rejection that nothing handled, on a worker thread. */
  private readonly careless = new Set<string>();

  constructor(
    private readonly shared: Shared,
    /** Lets promises settle, without letting a timer run. */
    private readonly settle = (): Promise<void> => new Promise((done) => process.nextTick(done)),
  ) {
    this.guard = new Guard(shared.outputCounter, (stray) => this.noteStray(stray));
  }

  /** `others` are the entrants that play at the same time. */
  async load(entrant: Entrant, policy: Policy, others: Entrant[] = []): Promise<Watched> {
    const key = keyOf(entrant, policy);
    if (isPlugin(entrant)) this.plugins.set(key, entrant);
    const run = <T>(work: () => T): T => this.guard.run(work, entrant);
    const loaded =
      this.strategies.get(key) ??
      new Watched(await run(() => this.loadAnew(entrant, policy)), {
        run,
        locate: () => this.locate(),
        onCloseError: (thrown) => this.tell(this.faultFor({ thrown, owner: entrant }), 'as it was closed'),
      });
    this.strategies.set(key, loaded);
    const { strategy } = loaded;
    if (strategy instanceof Separated && others.some((other) => keyOf(other, policy) === key))
      run(() => strategy.crowd());
    return loaded;
  }

  /** What a lineup's code has done since the last call, beside choosing moves. A fault has no `moment` if none is known. */
  async observe(
    lineup: Entrant[],
    rules: Rules | undefined,
    policy: Policy,
  ): Promise<Observed & { fault?: Fault }> {
    await this.settle();
    const watched = lineup.map((entrant) => this.strategies.get(keyOf(entrant, policy)));
    const caveats = lineup.flatMap(
      ({ options }, player) =>
        watched[player]?.caveatsFor(rules, options).map((caveat) => ({ player, ...caveat })) ?? [],
    );
    for (const [player, { label }] of lineup.entries())
      if (this.careless.has(label)) caveats.push({ player, text: UNHANDLED, isOfRules: false });
    const rejections = watched.flatMap((strategy, player) => {
      if (!strategy?.rejection) return [];
      const { thrown, moment } = strategy.rejection;
      strategy.rejection = undefined;
      const fault = faultOf(thrown, player);
      return { ...fault, what: `${fault.what} (in its async newGame)`, isInputError: false, moment };
    });
    const fault = this.stray ?? rejections.sort((a, b) => (a.moment?.game ?? 0) - (b.moment?.game ?? 0))[0];
    const reads = this.guard.files.take();
    const { hasRestarted } = this;
    this.stray = undefined;
    this.hasRestarted = false;
    return {
      ...(fault && { fault }),
      ...(caveats.length > 0 && { caveats }),
      ...(reads && { reads }),
      ...(hasRestarted && { hasRestarted }),
    };
  }

  /** It harms no game, so it is only a warning. */
  noteRejection(thrown: unknown): void {
    const suspects = this.suspectsFor({ thrown });
    if (suspects.every((label) => this.careless.has(label))) return;
    this.tell(this.faultFor({ thrown }), 'in a promise');
    if (suspects.length === 1) this.careless.add(suspects[0]);
  }

  close(): void {
    this.isClosed = true;
    if (this.stray) this.tell(this.stray, 'after its last game');
    this.guard.release();
  }

  private async loadAnew(entrant: Entrant, { moveTimeout, kernel, onFault }: Policy): Promise<Strategy> {
    const { object, command, file, strategy: name, kept } = entrant;
    const files = Object.keys(entrant.scans ?? {});
    const onStep = (): void => this.onStep();
    if (object) return new Separated({ strategy: object, obstacle: 'it is an object, not a file' }, onStep);
    // It is never asked here.
    if (entrant.isOutside) return { name, create: () => ({ choose: (view) => view.pass }) };
    if (command) {
      const { externalStrategy } = await import('../external/strategy.js');
      // We look for the program ourselves, from our own working directory.
      const isKept = kept && files.includes(resolve(kept.folder, command[0]));
      const words = isKept ? command.with(0, resolve(kept.folder, command[0])) : command;
      return externalStrategy(
        { command: words, folder: kept?.folder },
        moveTimeout,
        this.shared,
        ({ players }) => {
          const starts = 1 + (this.starts.get(entrant.spec) ?? 0);
          this.starts.set(entrant.spec, starts);
          this.hasRestarted ||= starts > players;
          for (const path of files) this.guard.files.note(path);
        },
      );
    }
    if (!file) return loadToPlay(name, kernel);
    if (kept) this.guard.copies.add(kept.folder);
    // Node reads a module in its own way, which is not watched.
    for (const path of files.filter((one) => SCRIPT.test(one))) this.guard.files.note(path);
    const earlier = this.guard.files.paths.filter((path) => !files.includes(path));
    const opened = (): string[] => this.guard.files.paths.filter((path) => !earlier.includes(path));
    return new Separated(
      await loadPlugin(file, () => [...files, ...opened()], kernel),
      onStep,
      onFault === 'forfeit',
    );
  }

  private noteStray(stray: Stray): void {
    const fault = this.faultFor(stray);
    if (this.isClosed) this.tell(fault, 'after its last game');
    else this.stray ??= { ...fault, what: `${fault.what} (in a timer or a promise, between moves)` };
  }

  private suspectsFor({ thrown, owner }: Stray): string[] {
    const { stackLine = '' } = faultOf(thrown, 0);
    const isInStack = ({ scans = {} }: Entrant): boolean =>
      Object.keys(scans).some(
        (path) => stackLine.includes(path) || stackLine.includes(pathToFileURL(path).href),
      );
    const all = [...this.plugins.values()];
    const owners = all.filter(({ file, object }) => owner && file === owner.file && object === owner.object);
    const suspects = [owners, all.filter(isInStack), all].find(({ length }) => length > 0) ?? [];
    return [...new Set(suspects.map(({ label }) => label))];
  }

  private faultFor(stray: Stray): Fault {
    return {
      ...faultOf(stray.thrown, 0),
      isInputError: false,
      culprit: this.suspectsFor(stray).join(' or '),
    };
  }

  private tell({ culprit, what, stackLine }: Fault, when: string): void {
    const lines = [`warning: strategy ${culprit} ${what} (${when})`, ...(stackLine ? [stackLine] : [])];
    printCapped(this.shared.outputCounter, `${lines.join('\n  ')}\n`);
  }
}

/** An external bot keeps its own time. */
const keyOf = (
  { object, command, file, strategy, kept }: Entrant,
  { moveTimeout, kernel }: Policy,
): unknown =>
  object ?? JSON.stringify(command ? [command, kept?.folder, moveTimeout] : [file ?? strategy, kernel]);
