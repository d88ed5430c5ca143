/** Asks TypeScript to write the seeds of that many worlds, from a strategy's `rng`. */
export declare function drawSeeds(worlds: i32): void;

/** Tells TypeScript that a game starts in which it will be asked. Its hand sizes are at `HAND_SIZES`. */
export declare function startGame(dealLow: i32, dealHigh: i32, rotation: i32, round: i32): void;

/** That entrant's legal move in the game in play. */
export declare function askPlayer(entrant: i32): i32;

/** The same in a slot. `stream` is the address of its seat's stream. */
export declare function askInSlot(slot: i32, number: f64, entrant: i32, stream: i32): i32;
