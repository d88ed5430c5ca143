// What is said to and of the slots: games that are kept side by side, for a program outside to play in.
// TypeScript and AssemblyScript both read this file, so it imports nothing. python/prsi_sim/reports.py follows it.

// An order is an action, or one of these.
/** Only report, as after a position was set up. */
export const SHOW = 253;
export const DEAL = 254;
export const KEEP = 255;

// How a slot's game stands. It is 0 before the first deal.
export const GOING = 1;
export const ENDED = 2;
/** Ended by an illegal action. */
export const ILLEGAL = 3;

// A report, in words.
/** The game's number in its match, in 64 bits. */
export const NUMBER = 0;
/** A byte each: how the game stands, the winner's seat or −1, the seat whose view this is, and its place. */
export const STATUS = 2;
/** A byte each: that seat's index into the lineup, and in a recording its action. */
export const PLAYER = 3;
export const MASK = 4;
/** The words of the observation that change. */
export const BITS = 6;

/** What the kernel keeps of each slot. */
export const SLOT_BYTES = 832;
/** A block of history has this many turns of every slot, so that short games stay close together. */
export const BLOCK_TURNS = 16;
