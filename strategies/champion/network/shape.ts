// The network: FEATURES sparse inputs → WIDE rectified units → NARROW rectified units → the log-odds of winning.
export const FEATURES = 2050;
export const WIDE = 96;
export const NARROW = 32;

// Where each layer starts among the weights. Feature 0 is always on, and is the first layer's bias.
export const SECOND = 0;
export const SECOND_BIAS = SECOND + WIDE * NARROW;
export const OUTPUT = SECOND_BIAS + NARROW;
export const OUTPUT_BIAS = OUTPUT + NARROW;
/** The one output bias is padded, so that rows start on cache lines. */
export const FIRST = OUTPUT_BIAS + 16;
export const WEIGHTS = FIRST + FEATURES * WIDE;

/** The most features that are on at once. */
export const MAX_ACTIVE = 80;
/** 28 cards, an over naming each suit, and the pass. */
export const MAX_MOVES = 33;

// The network's memory, in bytes: working space, a feature list for each move, then the weights.
export const LISTS_AT = 2048;
export const WEIGHTS_AT = 16_384;

/** Gradients are summed as integers in these units, so that the order of the games cannot matter. */
export const GRADIENT_SCALE = 65_536;
