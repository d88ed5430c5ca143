// The conditions under which a sweep or a rule tuning measures each variant: each lineup at each table size.
import type { StoredEntrant } from '../formats/parts.js';
import type { GridResult } from '../formats/results.js';
import type { Row } from './rows.js';

export type Conditioned = Pick<GridResult, 'players' | 'pairs' | 'tableSizes'>;

export interface Condition {
  /** It tells the condition from the others. */
  name: string;
  players: StoredEntrant[];
  size?: number;
  /** The same for a CSV. */
  columns: Row;
}

export const pairName = (pair: StoredEntrant[]): string => pair.map(({ label }) => label).join('/');

const hasSizes = ({ tableSizes = [] }: Conditioned): boolean => tableSizes.length > 1;

export function conditionsIn(result: Conditioned): Condition[] {
  const { pairs, tableSizes = [undefined] } = result;
  return (pairs ?? [result.players]).flatMap((players) =>
    tableSizes.map((size) => {
      const pair = pairName(players);
      const name = hasSizes(result) ? `${pairs ? `${pair} with ` : ''}${size} players` : pair;
      return { name, players, size, columns: { pair: pairs && pair, tableSize: size } };
    }),
  );
}

export const hasConditions = (result: Conditioned): boolean => hasSizes(result) || result.pairs !== undefined;

/** What a report calls a condition. */
export const conditionNoun = (result: Conditioned): string =>
  hasSizes(result) ? (result.pairs ? 'table' : 'table size') : 'pair';

export const conditionTitle = (result: Conditioned): string =>
  conditionNoun(result).replace(/^./, (letter) => letter.toUpperCase());
