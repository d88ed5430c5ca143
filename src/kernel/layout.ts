// The kernel's memory, as byte addresses. TypeScript and AssemblyScript both read this file, so it imports nothing.
// Numbers are 32-bit integers unless a comment says otherwise.

// ---- Written by TypeScript ----

/** The rule table: a row of `answers`, `followers`, `debts` and `passes` for each of the 160 plays. */
export const PLAYS = 0;
export const PLAY_BYTES = 16;
/** By card: its `joiners`, its `responses`, and what it counts in the series `points`. */
export const JOINERS = PLAYS + 160 * PLAY_BYTES;
export const RESPONSES = JOINERS + 128;
export const POINTS = RESPONSES + 128;
/** The four words of the seed's key. */
export const KEY = POINTS + 128;
/** In the series `points`: the last cards that double a game, and whether its winner gets the points. */
export const DOUBLERS = KEY + 16;
export const WINNER_SCORES = DOUBLERS + 4;
/** Bytes, as `[order][rotation][seat]`: who sits where. A rotation takes 8 bytes. */
export const SEATINGS = KEY + 64;
/** Those of six players. */
const MAX_ORDERS = 120;
/** Two words for each world that a search is about to sample. */
export const SEEDS = SEATINGS + MAX_ORDERS * 6 * 8;
/** The most worlds, or deals, that are dealt together. */
export const MAX_WORLDS = 256;

/** The game being played. It starts with the talon's stream and the fields that fields.ts lists, a word each. */
export const GAME = SEEDS + 8 * MAX_WORLDS;
export const FIELDS = GAME + 16;
export const HANDS = FIELDS + 24 * 4;
export const PLACES = HANDS + 24;
/** Bytes, oldest first. */
export const PILE = PLACES + 24;
/** Bytes, the next to be drawn last. */
export const TALON = PILE + 32;
export const GAME_BYTES = TALON + 32 - GAME;
/** Those of the real game: see `Talon.packs`. */
export const PACKS = GAME + GAME_BYTES;

/** The moves at the root of a search, and the wins of each. */
export const ROOT_MOVES = PACKS + 48 * 4;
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
export const BY_POINTS = 3;

// ---- Read by TypeScript ----

/** The fields of a tally, as doubles. Those by player have room for 6. */
export const WINS = ROOT_WINS + 4 * MAX_ROOT_MOVES;
export const WIN_PRODUCTS = WINS + 48;
export const SEAT_WINS = WIN_PRODUCTS + 288;
export const SEAT_SQUARES = SEAT_WINS + 48;
export const PAIRS = SEAT_SQUARES + 48;
export const DOUBLED_PLACES = PAIRS + 48;
export const PLACE_SQUARES = DOUBLED_PLACES + 48;
export const LASTS = PLACE_SQUARES + 48;
export const LAST_SQUARES = LASTS + 48;
export const SEAT_LASTS = LAST_SQUARES + 48;
export const SEAT_LAST_SQUARES = SEAT_LASTS + 48;
export const CHOICES = SEAT_LAST_SQUARES + 48;
export const COMEBACKS = CHOICES + 8;
export const DEALS = COMEBACKS + 8;
/** An integer: the last index in use of `LENGTHS`. */
export const LONGEST = DEALS + 8;
/** At n, the games of n turns, or the series of n games. */
export const LENGTHS = LONGEST + 40;
/** The limit of the rule `maxTurns`, which is above that of a series' games. */
export const MAX_TURNS = 100_000;

/** The turns of the game that a batch is playing, 16 bits each, packed as in the engine. */
export const HISTORY = LENGTHS + 4 * MAX_TURNS + 64;
/** By seat, the cards that were dealt in that game. */
export const HAND_SIZES = HISTORY + 2 * MAX_TURNS;

// ---- The kernel's own ----

/** TypeScript writes these, as fields.ts lists them. */
export const RULES = HAND_SIZES + 64;
export const ENTRANTS = RULES + 128;
export const ENTRANT_BYTES = 32;
/** The random streams of the seats. */
export const STREAMS = ENTRANTS + 6 * ENTRANT_BYTES;
/** By player: its cards or points in a series, and its places in the deal so far. Then the lengths of that deal's games. */
export const SCORES = STREAMS + 128;
export const DEAL_PLACES = SCORES + 32;
export const DEAL_LENGTHS = DEAL_PLACES + 32;
/** Copies of a game: the position being searched, and a world sampled from that. */
export const POSITION = DEAL_LENGTHS + 32;
export const WORLD = POSITION + GAME_BYTES;
/** For each pack, the cards that are hidden in that position, as 32 bytes. */
export const HIDDEN = WORLD + GAME_BYTES;

/** The rule table again, as `lanes.ts` wants it: a row for each card and named suit. */
export const TOPS = HIDDEN + 34 * 32;
/** For each set of 4 lanes, where they stand in their vector. */
export const LANE_LISTS = TOPS + 128 * 16;
/** For each seat, 32 bytes: see `weighSeats`. */
export const SEAT_WEIGHTS = LANE_LISTS + 16 * 16;
/** For 16 lanes that are shuffled together: their cards as bytes, and the place that each draw picks. */
export const DECK = SEAT_WEIGHTS + 6 * 32;
export const PICKS = DECK + 64;
/** A row has one word for each world. */
export const ROW_BYTES = 4 * MAX_WORLDS;
/** Row n: the first n cards that each world draws. */
export const DRAWS = PICKS + 36 * 16;
/** For each seat, a row of the hands that the worlds deal to it. */
export const DEALT_HANDS = DRAWS + 34 * ROW_BYTES;
/** Columns with a word for each game in play: see `columns.ts`. */
export const LANES = DEALT_HANDS + 6 * ROW_BYTES;
export const MAX_LANES = 1024;
const COLUMNS = 37;
/** The spare bytes take fillers, and keep the columns from sharing lines of the cache. */
export const COLUMN_BYTES = 4 * MAX_LANES + 320;
/** By game: how it ended. */
export const ENDINGS = LANES + COLUMNS * COLUMN_BYTES;
/** By lane: the turn at which its game last moved to another, and to which. */
export const VACATED = ENDINGS + 16 * MAX_LANES;
/** By deal: the seats that won its rotations, as digits. Then how many deals had each such number. */
export const WINNERS = VACATED + 8 * MAX_LANES;
export const DEAL_OUTCOMES = WINNERS + 4 * MAX_WORLDS;
/** By game that was given up: its word of each column. */
export const GIVEN_UP = DEAL_OUTCOMES + 4 * 640;
export const GIVEN_UP_BYTES = 128;
/** No game in lanes is longer: each of 31 cards can be drawn, kept, played and stood for. */
export const MAX_LANE_TURNS = 128;
/** A column for each turn: the card that each lane played, as a set. An empty turn may follow each draw and play. */
export const PLAYED = GIVEN_UP + GIVEN_UP_BYTES * MAX_LANES;
/**
 * The searcher's decisions in each game, as linked lists. A word for each game's first link comes first. Then
 * come blocks of five vectors: the keys, hands, playable cards, slots and links of four decisions. A link is the
 * offset of the next link, so the decision at 0, which ends every list, has its other words before this address.
 */
export const DECISIONS = PLAYED + (MAX_LANE_TURNS + 64) * COLUMN_BYTES + 64;
export const DECISION_BLOCK_BYTES = 80;
/** A link has 20 bits. */
export const DECISIONS_BYTES = 1 << 20;

/** The search tree: an open-addressed index, the nodes, their edges, and the path of one descent. */
export const MAX_NODES = 65_536;
export const NODE_INDEX = DECISIONS + DECISIONS_BYTES;
export const NODES = NODE_INDEX + 4 * 8 * MAX_NODES + 64;
export const EDGES = NODES + 32 * MAX_NODES;
export const PATH = EDGES + 16 * (4 * MAX_NODES + 64);
export const MEMORY_BYTES = PATH + 256;
