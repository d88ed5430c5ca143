// The kernel's memory, as byte addresses. TypeScript and AssemblyScript both read this file, so it imports nothing.
// Numbers are 32-bit integers unless a comment says otherwise.

// ---- Written by TypeScript ----

/** The rule table: a row of `answers`, `followers`, `debts` and `passes` for each of the 160 plays. */
export const PLAYS = 0;
export const PLAY_BYTES = 16;
/** The four words of the seed's key. */
export const KEY = PLAYS + 160 * PLAY_BYTES;
/** Bytes, as `[order][rotation][seat]`: who sits where. A rotation takes 8 bytes. */
export const SEATINGS = KEY + 64;
/** Two words for each world that a search is about to sample. */
export const SEEDS = SEATINGS + 120 * 6 * 8;
/** The most worlds, or deals, that are dealt together. */
export const MAX_WORLDS = 256;

/** The game being played. It starts with the talon's stream and the fields that `State` lists, a word each. */
export const GAME = SEEDS + 8 * MAX_WORLDS;
export const FIELDS = GAME + 16;
export const HANDS = GAME + 112;
export const PLACES = HANDS + 24;
/** Bytes, oldest first. */
export const PILE = PLACES + 24;
/** Bytes, the next to be drawn last. */
export const TALON = PILE + 32;
export const GAME_BYTES = TALON + 32 - GAME;
/** Those of the real game: see `Talon.packs`. */
export const PACKS = GAME + GAME_BYTES;

/** The moves at the root of a search, and the wins of each. */
export const ROOT_MOVES = PACKS + 192;
export const MAX_ROOT_MOVES = 48;
export const ROOT_WINS = ROOT_MOVES + 4 * MAX_ROOT_MOVES;

// What an entrant is.
export const GREEDY = 0;
export const ACE_FIRST = 1;
export const RANDOM = 2;
export const KREJCA = 3;
export const MC = 4;
export const MCTS = 5;
/** Any other strategy, which TypeScript asks for each move. */
export const ASKED = 6;

// Which series is played.
export const NO_SERIES = 0;
export const WINNER_FEWER = 1;
export const LOSER_MORE = 2;

// ---- Read by TypeScript ----

/** The fields of a tally, as doubles. Those by player have room for 6. */
export const WINS = ROOT_WINS + 4 * MAX_ROOT_MOVES;
export const WIN_PRODUCTS = WINS + 48;
export const SEAT_WINS = WIN_PRODUCTS + 288;
export const SEAT_SQUARES = SEAT_WINS + 48;
export const PAIRS = SEAT_SQUARES + 48;
export const DOUBLED_PLACES = PAIRS + 48;
export const PLACE_SQUARES = DOUBLED_PLACES + 48;
export const CHOICES = PLACE_SQUARES + 48;
export const COMEBACKS = CHOICES + 8;
export const DEALS = COMEBACKS + 8;
/** An integer: the last index in use of `LENGTHS`. */
export const LONGEST = DEALS + 8;
export const TALLY_END = WINS + 640;
/** At n, the games of n turns, or the series of n games. */
export const LENGTHS = TALLY_END;

/** 16 bits for each turn of the game in a batch, packed as in the engine. */
export const HISTORY = LENGTHS + 400_064;
/** By seat, the cards that were dealt in that game. */
export const HAND_SIZES = HISTORY + 200_000;

// ---- The kernel's own ----

export const RULES = HAND_SIZES + 64;
export const ENTRANTS = RULES + 128;
export const ENTRANT_BYTES = 32;
/** The random streams of the seats. */
export const STREAMS = ENTRANTS + 6 * ENTRANT_BYTES;
/** By player: its cards in a series, and its places in the deal so far. Then the lengths of that deal's games. */
export const SERIES_CARDS = STREAMS + 128;
export const DEAL_PLACES = SERIES_CARDS + 32;
export const DEAL_LENGTHS = DEAL_PLACES + 32;
/** Copies of a game: as it was dealt, the position being searched, and a world sampled from that. */
export const DEALT = DEAL_LENGTHS + 32;
export const POSITION = DEALT + GAME_BYTES;
export const WORLD = POSITION + GAME_BYTES;
/** For each pack, the cards that are hidden in that position, as 32 bytes. */
export const HIDDEN = WORLD + GAME_BYTES;

/** The rule table again, as `lanes.ts` wants it: a row for each card and named suit. */
export const TOPS = HIDDEN + 34 * 32;
/** For each set of 4 lanes, the shuffle that packs them to the front. */
export const PACKERS = TOPS + 128 * 16;
/** For 16 lanes that are shuffled together: their cards as bytes, the place that each draw picks, and their streams. */
export const DECK = PACKERS + 16 * 16;
export const PICKS = DECK + 64;
export const LANE_STREAMS = PICKS + 36 * 16;
/** A row has one word for each world. */
export const ROW_BYTES = 4 * MAX_WORLDS;
/** Row n: the first n cards that each world draws. */
export const DRAWS = LANE_STREAMS + 256;
/** A row of the cards that each world deals to the searcher's rival. */
export const RIVAL_HANDS = DRAWS + 34 * ROW_BYTES;
/** For each of two seats, rows of the first words of its stream in each deal. */
export const LUCK = RIVAL_HANDS + ROW_BYTES;
export const LUCK_ROWS = 24;
/** Columns with a word for each game in play: see `lanes.ts`. */
export const LANES = LUCK + 2 * LUCK_ROWS * ROW_BYTES;
export const MAX_LANES = 1024;
export const COLUMN_BYTES = 4 * MAX_LANES + 320;
/** By game: how it ended. */
export const ENDINGS = LANES + 13 * COLUMN_BYTES;
/** Bytes, by deal: the seats that won its rotations. Then how many deals had each such pair. */
export const WINNERS = ENDINGS + 8 * MAX_LANES;
export const DEAL_OUTCOMES = WINNERS + MAX_WORLDS;
/** The searcher's decisions in each game, as linked lists. */
export const DECISIONS = DEAL_OUTCOMES + 64;

/** The search tree: an open-addressed index, the nodes, their edges, and the path of one descent. */
export const MAX_NODES = 65_536;
export const NODE_INDEX = DECISIONS + 1_048_576;
export const NODES = NODE_INDEX + 4 * 8 * MAX_NODES;
export const EDGES = NODES + 32 * MAX_NODES;
export const PATH = EDGES + 16 * (4 * MAX_NODES + 64);
export const MEMORY_BYTES = PATH + 256;
