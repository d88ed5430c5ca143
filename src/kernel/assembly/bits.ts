// Made from src/engine/observation-bits.ts by scripts/layouts.js. Do not edit.
// A field is its first bit, and then its size.

export const OTHERS = 14;
export const OTHER_WORDS = 8;
export const MAX_UPCOMING = 16;

export namespace position {
  export const hand = (0 << 16) | 32;
  export const playable = (32 << 16) | 32;
  export const pile = (64 << 16) | 32;
  export const unseen = (96 << 16) | 32;
  export const top = (128 << 16) | 32;
  export const talon_size = (160 << 16) | 32;
  export const owed = (192 << 16) | 16;
  export const run_debt = (208 << 16) | 16;
  export const suit = (224 << 16) | 4;
  export const stands = (228 << 16) | 1;
  export const can_pass = (229 << 16) | 1;
  export const run = (230 << 16) | 3;
  export const other_count = (233 << 16) | 5;
  export const turns_left = (238 << 16) | 18;
  export const upcoming_suits = (256 << 16) | 64;
  export const upcoming_ranks = (320 << 16) | 128;
}

export namespace other {
  export const size = (0 << 16) | 32;
  export const known = (32 << 16) | 32;
  export const declined = (64 << 16) | 160;
  export const chosen_suit = (224 << 16) | 4;
  export const was_named = (228 << 16) | 1;
  export const recent_draws = (229 << 16) | 8;
  export const bluffs = (237 << 16) | 3;
  export const overs_played = (240 << 16) | 8;
  export const attacks_played = (248 << 16) | 8;
}
