// The batches that need no worker thread, since nothing in them can fail, hang or keep Ctrl-C waiting.
import { budgetOf } from '../../kernel/kernel.js';
import { type Batch, type Entrant, isBuiltIn } from '../../sim/batch.js';
import { isBaseline, suitsKernel, suitsKernelReferee } from '../../sim/kernel-batch.js';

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
