import type { Entrant } from '../sim/batch.js';
import type { Strategy } from '../strategy/contract.js';
import { loadBuiltIn, loadPlugin } from './load.js';
import type { Shared } from './shared.js';

/** Gives the code of entrants on the current thread, loading each strategy once. */
export class Loader {
  private readonly strategies = new Map<string, Promise<Strategy>>();

  constructor(private readonly shared: Shared) {}

  /** An external bot keeps its own time, so it needs the limit. */
  async load(entrant: Entrant, moveTimeout: number): Promise<Strategy> {
    const { object, command, file, strategy: name } = entrant;
    if (object) return object;
    const key = JSON.stringify(command ? [command, moveTimeout] : (file ?? name));
    if (!this.strategies.has(key)) this.strategies.set(key, this.loadAnew(entrant, moveTimeout));
    return this.strategies.get(key) as Promise<Strategy>;
  }

  private async loadAnew({ command, file, strategy: name }: Entrant, moveTimeout: number): Promise<Strategy> {
    if (command)
      return (await import('./exec/strategy.js')).externalStrategy(command, moveTimeout, this.shared);
    return file ? loadPlugin(file) : loadBuiltIn(name);
  }
}
