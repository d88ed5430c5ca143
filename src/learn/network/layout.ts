// The shape of the grandmaster's network, and its memory as byte addresses. TypeScript and AssemblyScript both read
// this file, so it imports nothing.
//
// FEATURES sparse inputs → WIDE units → NARROW units → NARROW units → HEADS log-odds. The units are rectified.
// The layers after the first form a stack, and each kind of game has a stack of its own.
/** Only the further rules turn on those from here on. */
export const FURTHER_FEATURE = 6271;
export const FEATURES = FURTHER_FEATURE + 994;
export const WIDE = 128;
export const NARROW = 32;
export const HEADS = 4;
export const STACKS = 7;

/** The chance of winning against the kind of opponent that the moves so far suggest. It decides the move. */
export const PLAYING_HEAD = 0;
/** The chance of winning against itself. */
export const JUDGING_HEAD = 1;
/** Near 1 if the game will soon end, and near 0 if it will go on for long. */
export const ENDING_HEAD = 2;

/** The log-odds of a game that is won. */
export const WON = 40;

// Where each layer starts, counted in weights. A layer has a row for each input, then a row of biases.
export const SECOND = 0;
export const THIRD = SECOND + (WIDE + 1) * NARROW;
export const OUTPUT = THIRD + (NARROW + 1) * NARROW;
/** Padded, so that rows start on cache lines. */
export const STACK = OUTPUT + (NARROW + 4) * HEADS;
export const FIRST = STACKS * STACK;
export const WEIGHTS = FIRST + FEATURES * WIDE;

/** For play, the first layer is rounded to 16-bit integers in these units. */
export const FIRST_UNIT = 2048;
/** Gradients are summed as integers in these units, so that the order of the games cannot matter. */
export const GRADIENT_UNIT = 65_536;

// A rating: all that the network made of one move.
export const MAX_ACTIVE = 128;
/** 16-bit features, then words, then floats. */
export const RATED_FEATURES = 0;
export const RATED_COUNT = RATED_FEATURES + 2 * MAX_ACTIVE;
export const RATED_STACK = RATED_COUNT + 4;
export const RATED_MOVE = RATED_STACK + 4;
export const RATED_ODDS = RATED_COUNT + 16;
export const RATED_CHANCES = RATED_ODDS + 4 * HEADS;
export const RATED_WIDE = RATED_CHANCES + 4 * HEADS;
export const RATED_SECOND = RATED_WIDE + 4 * WIDE;
export const RATED_THIRD = RATED_SECOND + 4 * NARROW;
export const RATING_BYTES = RATED_THIRD + 4 * NARROW;

/** 28 cards, four overs that differ and name each suit, and the pass. */
export const MAX_MOVES = 45;

// ---- For play ----

export const OBSERVATION = 0;
export const AFTERSTATE = OBSERVATION + 1280;
export const RIVAL = AFTERSTATE + 128;
/** Floats: what each unit of a layer added to the error, from the last layer to the first. */
export const THIRD_ERRORS = AFTERSTATE + 256;
export const SECOND_ERRORS = THIRD_ERRORS + 4 * NARROW;
export const WIDE_ERRORS = SECOND_ERRORS + 4 * NARROW;
export const RATINGS = WIDE_ERRORS + 4 * WIDE;
/** Bytes: see `oddsGrade`. From here on, all starts on cache lines. */
export const ODDS = (RATINGS + MAX_MOVES * RATING_BYTES + 127) & ~127;
/** The weights as they are played: the stacks as floats, then the first layer as 16-bit integers. */
export const PLAYED = ODDS + 32 * 32 * 32;
export const PLAYED_FIRST = PLAYED + 4 * FIRST;
export const PLAYED_BYTES = 4 * FIRST + 2 * FEATURES * WIDE;
/** The weights as floats, from which those are made. */
export const EXACT = PLAYED + PLAYED_BYTES;
export const PLAYING_BYTES = EXACT + 4 * WEIGHTS;

// ---- For learning ----

export const GRADIENT = PLAYING_BYTES;
/** The ratings of the moves that were made in one game. */
export const CHOICES = GRADIENT + 4 * WEIGHTS;
export const MAX_CHOICES = 1024;
export const LEARNING_BYTES = CHOICES + MAX_CHOICES * RATING_BYTES;

// ---- For the optimiser ----

/** Another thread's gradient, and Adam's two moments. */
export const INBOX = CHOICES;
export const MOMENTS = INBOX + 4 * WEIGHTS;
export const OPTIMISING_BYTES = MOMENTS + 8 * WEIGHTS;
