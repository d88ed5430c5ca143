// Where each field of an observation stands, in 32-bit words. TypeScript and AssemblyScript both read this file,
// so it imports nothing. docs/reference/observations.md says what the fields mean.

/** Raise it when a field moves or changes its meaning. */
export const VERSION = 1;

// ---- The position ----

export const HAND = 0;
export const PLAYABLE = 1;
export const PILE = 2;
export const UNSEEN = 3;
export const TOP = 4;
export const SUIT = 5;
export const OWED = 6;
export const STANDS = 7;
export const CAN_PASS = 8;
export const RUN = 9;
export const RUN_DEBT = 10;
export const TALON_SIZE = 11;
export const TURNS_LEFT = 12;
export const OTHER_COUNT = 13;
export const UPCOMING = 14;
export const MAX_UPCOMING = 16;

// ---- The other players who are still in the game, in the order in which they will move ----

export const OTHERS = UPCOMING + MAX_UPCOMING;
export const MAX_OTHERS = 5;
export const SIZE = 0;
export const KNOWN = 1;
/** What the player's moves suggest starts here. */
export const CLUES = 2;
export const DECLINED = 2;
export const DECLINED_LEVELS = 5;
export const CHOSEN_SUIT = DECLINED + DECLINED_LEVELS;
export const WAS_NAMED = CHOSEN_SUIT + 1;
export const RECENT_DRAWS = WAS_NAMED + 1;
export const BLUFFS = RECENT_DRAWS + 1;
export const OVERS_PLAYED = BLUFFS + 1;
export const ATTACKS_PLAYED = OVERS_PLAYED + 1;
export const OTHER_WORDS = ATTACKS_PLAYED + 1;

// ---- The rules ----

export const VOLUNTARY_DRAW = OTHERS + MAX_OTHERS * OTHER_WORDS;
export const PLAY_AFTER_DRAW = VOLUNTARY_DRAW + 1;
export const FLIPS = PLAY_AFTER_DRAW + 1;
export const SEVERAL = FLIPS + 1;
export const RETURNERS = SEVERAL + 1;
/** The cards that have each effect, in the order of `EFFECTS`. Those with `revive` are among `RETURNERS`. */
export const DRAWERS = RETURNERS + 1;
export const SKIPPERS = DRAWERS + 1;
export const COUNTERS = DRAWERS + 2;
export const REPEATERS = DRAWERS + 3;
export const REVERSERS = DRAWERS + 4;
export const JOKERS = DRAWERS + 5;
export const OPENERS = DRAWERS + 6;
export const CANCELLERS = DRAWERS + 7;
export const NOT_LAST = DRAWERS + 8;
export const SINGLES = DRAWERS + 9;
/** By card. */
export const DEBTS = DRAWERS + 10;
export const JOINERS = DEBTS + 32;
/** By card, and then for an over by the suit that it names. */
export const ANSWERS = JOINERS + 32;
export const FOLLOWERS = ANSWERS + 36;

// ---- The further rules ----

export const HAS_FURTHER_RULES = FOLLOWERS + 36;
export const DRAW_UNTIL_PLAYABLE = HAS_FURTHER_RULES + 1;
export const PLAY_AFTER_DEBT = DRAW_UNTIL_PLAYABLE + 1;
export const OVERS_DIFFER = PLAY_AFTER_DEBT + 1;
export const DOUBLERS = OVERS_DIFFER + 1;
export const CARRIERS = DOUBLERS + 1;
/** By card. */
export const RESPONSES = CARRIERS + 1;
export const WORDS = RESPONSES + 32;
