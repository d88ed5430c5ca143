function permutations(items: number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first) =>
    permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest]),
  );
}

const cache = new Map<number, Uint8Array[][]>();

/**
 * Who sits where, as `[order][rotation][seat]`. Deals take the orders in turn, because rotation alone
 * would keep the same neighbour on each player's left.
 */
export function seatings(players: number): Uint8Array[][] {
  let orders = cache.get(players);
  if (!orders) {
    const others = Array.from({ length: players - 1 }, (_, at) => at + 1);
    orders = permutations(others)
      .map((rest) => [0, ...rest])
      .map((order) =>
        order.map((_, rotation) => Uint8Array.from(order, (_, seat) => order[(seat + rotation) % players])),
      );
    cache.set(players, orders);
  }
  return orders;
}

/** The index into the lineup of each seat's player. In a series the first seat moves on by one each round. */
export function lineupOf(players: number, game: number, round = 0): number[] {
  const orders = seatings(players);
  return Array.from(orders[Math.floor(game / players) % orders.length][((game % players) + round) % players]);
}

/** A deal's number comes in two words, because larger numbers allocate. */
export const gameNumber = (dealLow: number, dealHigh: number, players: number, rotation: number): number =>
  ((dealLow >>> 0) + dealHigh * 2 ** 32) * players + rotation;
