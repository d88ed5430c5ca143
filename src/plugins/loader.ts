import { pathToFileURL } from 'node:url';
import type { Rules } from '../engine/rules.js';
import { type Entrant, isPlugin, type Observed, type Policy } from '../sim/batch.js';
import { type Fault, faultOf, type Moment } from '../sim/fault.js';
import type { Strategy } from '../strategy/contract.js';
import { Guard, type Stray } from './guard.js';
import { SCRIPT } from './hash.js';
import { loadPlugin, loadToPlay } from './load.js';
import { printCapped } from './output-cap.js';
import type { Shared } from './shared.js';
import { Watched } from './watched.js';

/** Gives the code of entrants on the current thread, loading each strategy once, and tells what it did there. */
export class Loader {
  readonly guard: Guard;
  /** Gives the turn in play, if that is known. */
  locate: () => Moment | undefined = () => undefined;
  private readonly strategies = new Map<unknown, Watched>();
  /** The entrants whose own code runs on this thread. */
  private readonly plugins = new Map<unknown, Entrant>();
  private stray: Fault | undefined;
  /** By command, the processes that have been started. */
  private readonly starts = new Map<string, number>();
  private hasRestarted = false;
  private isClosed = false;

  constructor(private readonly shared: Shared) {
    this.guard = new Guard(shared.outputCounter, (stray) => this.noteStray(stray));
  }

  async load(entrant: Entrant, policy: Policy): Promise<Watched> {
    const key = keyOf(entrant, policy);
    if (isPlugin(entrant)) this.plugins.set(key, entrant);
    const known = this.strategies.get(key);
    if (known) return known;
    const run = <T>(work: () => T): T => this.guard.run(work, entrant);
    const loaded = new Watched(await run(() => this.loadAnew(entrant, policy)), {
      run,
      locate: () => this.locate(),
    });
    this.strategies.set(key, loaded);
    return loaded;
  }

  /** What a lineup's code has done since the last call, beside choosing moves. A fault has no `moment` if none is known. */
  async observe(
    lineup: Entrant[],
    rules: Rules | undefined,
    policy: Policy,
  ): Promise<Observed & { fault?: Fault }> {
    // Lets promises settle, but no timer run.
    await new Promise((done) => process.nextTick(done));
    const watched = lineup.map((entrant) => this.strategies.get(keyOf(entrant, policy)));
    const caveats = lineup.flatMap(
      ({ options }, player) =>
        watched[player]?.caveatsFor(rules, options).map((caveat) => ({ player, ...caveat })) ?? [],
    );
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

  close(): void {
    this.isClosed = true;
    if (this.stray) this.tellOf(this.stray);
    this.guard.release();
  }

  private async loadAnew(entrant: Entrant, { moveTimeout, kernel }: Policy): Promise<Strategy> {
    const { object, command, file, strategy: name } = entrant;
    const files = Object.keys(entrant.scans ?? {});
    if (object) return object;
    if (command) {
      const { externalStrategy } = await import('./exec/strategy.js');
      return externalStrategy(command, moveTimeout, this.shared, ({ players }) => {
        const starts = 1 + (this.starts.get(entrant.spec) ?? 0);
        this.starts.set(entrant.spec, starts);
        this.hasRestarted ||= starts > players;
        for (const path of files) this.guard.files.note(path);
      });
    }
    if (!file) return loadToPlay(name, kernel);
    // Node reads a module in its own way, which is not watched.
    for (const path of files.filter((one) => SCRIPT.test(one))) this.guard.files.note(path);
    return loadPlugin(file, entrant.scans ?? {}, kernel);
  }

  private noteStray({ thrown, owner }: Stray): void {
    const fault = faultOf(thrown, 0);
    const isInStack = ({ scans = {} }: Entrant): boolean =>
      Object.keys(scans).some((path) =>
        [path, pathToFileURL(path).href].some((name) => fault.stackLine?.includes(name)),
      );
    const all = [...this.plugins.values()];
    const owners = all.filter(({ file, object }) => owner && file === owner.file && object === owner.object);
    const suspects = [owners, all.filter(isInStack), all].find(({ length }) => length > 0) ?? [];
    const culprit = [...new Set(suspects.map(({ label }) => label))].join(' or ');
    const stray = {
      ...fault,
      what: `${fault.what} (in a timer or a promise, between moves)`,
      isInputError: false,
      culprit,
    };
    if (this.isClosed) this.tellOf(stray);
    else this.stray ??= stray;
  }

  private tellOf({ culprit, what }: Fault): void {
    printCapped(this.shared.outputCounter, `warning: after its last game, strategy ${culprit} ${what}\n`);
  }
}

/** An external bot keeps its own time. */
const keyOf = ({ object, command, file, strategy }: Entrant, { moveTimeout, kernel }: Policy): unknown =>
  object ?? JSON.stringify(command ? [command, moveTimeout] : [file ?? strategy, kernel]);
