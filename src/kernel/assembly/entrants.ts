import { ENTRANT_BYTES, ENTRANTS, MC, MCTS } from '../layout';

/** A built-in with its options. */
@unmanaged
export class Entrant {
  trust: f64;
  exploration: f64;
  kind: i32;
  /** A search's playouts for each decision. */
  budget: i32;
  passes: bool;
}

export function entrantAt(index: i32): Entrant {
  return changetype<Entrant>(ENTRANTS + ENTRANT_BYTES * index);
}

export function isSearch(entrant: Entrant): bool {
  return entrant.kind === MC || entrant.kind === MCTS;
}
