// The batches that need no worker thread, since nothing in them can fail, hang or keep Ctrl-C waiting.
import { loadBuiltIn } from '../../host/plugins/load.js';
import { budgetOf } from '../../kernel/kernel.js';
import { type Batch, type Entrant, isBuiltIn, type Outcome } from '../../sim/batch.js';
import { isBaseline, playInKernel, suitsKernel } from '../../sim/kernel-batch.js';
import { KernelReferee, suitsKernelReferee } from '../../sim/kernel-referee.js';
import { keptTables, Table } from '../../sim/table.js';
import type { Strategy } from '../../strategy/contract.js';

const MAX_TURNS = 1000;
const MAX_PLAYOUTS = 1000;
/** Far more than a move of the grandmaster takes, which nobody times here. */
const LEAST_MOVE_SECONDS = 1;

/** A search that draws by choice can make a game last. */
const isQuickSearch = ({ strategy, options }: Entrant): boolean =>
  budgetOf(strategy, options) <= (options.pass === true ? 0 : MAX_PLAYOUTS);

function isQuickGrandmaster(entrant: Entrant): boolean {
  const { weights, search, endgame } = entrant.options;
  return (
    isBuiltIn(entrant) && entrant.strategy === 'grandmaster' && !weights && !search && Number(endgame) <= 1
  );
}

export function isHarmless(batch: Batch): boolean {
  const { lineup, moveTimeout } = batch;
  if (batch.review || batch.series || batch.probe || batch.rules.maxTurns > MAX_TURNS) return false;
  if (suitsKernel(batch)) return lineup.every(isQuickSearch);
  return (
    suitsKernelReferee(batch) &&
    (moveTimeout === 0 || moveTimeout >= LEAST_MOVE_SECONDS) &&
    lineup.every((entrant) => isBaseline(entrant) || isQuickGrandmaster(entrant))
  );
}

/** Plays harmless batches on the calling thread. */
export class Here {
  private readonly tables = keptTables((rules) => new Table(rules));
  private readonly strategies = new Map<string, Strategy>();
  private referee: KernelReferee | undefined;

  /** Only batches that suit the kernel come several at a time. */
  async play(batches: Batch[]): Promise<Outcome[]> {
    const [batch] = batches;
    if (suitsKernel(batch)) return batches.map(playInKernel);
    const strategies: Strategy[] = [];
    for (const { strategy: name } of batch.lineup) {
      strategies.push(this.strategies.get(name) ?? (await loadBuiltIn(name)));
      this.strategies.set(name, strategies[strategies.length - 1]);
    }
    this.referee ??= new KernelReferee();
    return [this.referee.play(batch, this.tables.memo(JSON.stringify(batch.rules)), strategies, undefined)];
  }
}
