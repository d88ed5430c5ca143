/** Asks TypeScript to write the seeds of that many worlds, from a strategy's `rng`. */
export declare function drawSeeds(worlds: i32): void;
