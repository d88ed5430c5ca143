import type { Entrant, Policy } from '../sim/batch.js';
import type { Strategy } from '../strategy/contract.js';
import { loadPlugin, loadToPlay } from './load.js';
import type { Shared } from './shared.js';

/** Gives the code of entrants on the current thread, loading each strategy once. */
export class Loader {
  private readonly strategies = new Map<string, Promise<Strategy>>();

  constructor(private readonly shared: Shared) {}

  async load(entrant: Entrant, policy: Policy): Promise<Strategy> {
    const { object, command, file, strategy: name } = entrant;
    if (object) return object;
    // An external bot keeps its own time.
    const key = JSON.stringify(command ? [command, policy.moveTimeout] : [file ?? name, policy.kernel]);
    if (!this.strategies.has(key)) this.strategies.set(key, this.loadAnew(entrant, policy));
    return this.strategies.get(key) as Promise<Strategy>;
  }

  private async loadAnew(entrant: Entrant, { moveTimeout, kernel }: Policy): Promise<Strategy> {
    const { command, file, strategy: name } = entrant;
    if (command)
      return (await import('./exec/strategy.js')).externalStrategy(command, moveTimeout, this.shared);
    return file ? loadPlugin(file, kernel) : loadToPlay(name, kernel);
  }
}
