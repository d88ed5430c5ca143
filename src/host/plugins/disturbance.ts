// Finds state that a strategy's players share: one plays the same games alone, and again with others about.
import { isDeepStrictEqual } from 'node:util';
import { choicesOf, isNumberSetting, type Settings, type Values } from '../../engine/input/settings.js';
import { FORFEIT, type Move } from '../../engine/moves.js';
import { keyOf, Stream } from '../../engine/rng.js';
import { type Rules, resolveRules } from '../../engine/rules.js';
import { Table } from '../../sim/table.js';
import type { Player, Strategy } from '../../strategy/contract.js';
import { askPlayer } from '../../strategy/player.js';

/** What changes a player's moves: the `create` of another, or its `play`. It is `unknown` if too little repeats. */
export type Disturbance = 'none' | 'create' | 'play' | 'unknown';

export interface Trial {
  rules: Rules;
  options: Values;
  /** For each try, at most. */
  moves: number;
  milliseconds: number;
}

/** Fewer clear no strategy. */
const MIN_MOVES = 500;
const KEY = keyOf('disturbance');

/** A player in the first seat, against random moves, game after game. */
class Solo {
  private readonly table: Table;
  private readonly player: Player;
  private rng = Stream.from('');
  private deal = 0;

  constructor(strategy: Strategy, rules: Rules, options: Values) {
    this.table = new Table(rules);
    this.player = this.table.player(strategy, options, 0);
  }

  start(deal: number): this {
    this.rng = Stream.from(`${deal}`);
    this.deal = deal;
    this.table.deal(KEY, this.deal++, 0, 0);
    return this;
  }

  move(): Move {
    const { game } = this.table;
    while (game.over || game.seat !== 0) {
      if (game.over) this.table.deal(KEY, this.deal++, 0, 0);
      else {
        const moves = game.legalMoves();
        game.playUnchecked(moves[this.rng.below(moves.length)]);
      }
    }
    try {
      const move = askPlayer(this.player, game, game.view);
      game.playUnchecked(move);
      return move;
    } catch {
      this.table.deal(KEY, this.deal++, 0, 0);
      return FORFEIT;
    }
  }
}

/** Each option that has another value near by takes it. */
const otherOptions = (settings: Settings, options: Values): Values =>
  Object.fromEntries(
    Object.entries(options).map(([name, value]) => {
      const setting = settings[name];
      if (!isNumberSetting(setting)) return [name, choicesOf(setting)?.find((one) => one !== value) ?? value];
      const { min = Number(value) - 1, max = Number(value) + 1 } = setting;
      return [name, value === min ? Math.min(max, min + 1) : min];
    }),
  );

const otherRules = ({ players }: Rules): Rules =>
  players === 2 ? resolveRules({ players: 3, aceCounter: false }, 'pub') : resolveRules();

/** Makes players of the strategy, and drops them. `onStep` is called before each use of its code. */
export function disturbanceOf(strategy: Strategy, trial: Trial, onStep: () => void): Disturbance {
  const { rules, options } = trial;
  const solo = (under = rules, given = options): Solo | undefined => {
    onStep();
    try {
      return new Solo(strategy, under, given);
    } catch {
      return undefined;
    }
  };
  const movesOf = (subject: Solo, goesOn: (made: number) => boolean, other?: Solo): Move[] => {
    const moves: Move[] = [];
    subject.start(0);
    other?.start(trial.moves);
    while (goesOn(moves.length)) {
      onStep();
      moves.push(subject.move());
      other?.move();
    }
    return moves;
  };
  const first = solo();
  if (!first) return 'unknown';
  // The first move may fill a cache.
  first.start(0).move();
  const end = process.uptime() + trial.milliseconds / 1000;
  const alone = movesOf(first, (made) => made < trial.moves && process.uptime() < end);
  const repeats = (subject?: Solo, other?: Solo): boolean =>
    subject !== undefined &&
    isDeepStrictEqual(
      alone,
      movesOf(subject, (made) => made < alone.length, other),
    );
  const second = solo();
  const changed = otherOptions(strategy.options ?? {}, options);
  // It may refuse either change.
  solo(otherRules(rules), changed) ?? solo(rules, changed) ?? solo(otherRules(rules));
  if (repeats(first, second)) return alone.length < MIN_MOVES ? 'unknown' : 'none';
  const isSafeFromCreate = repeats(first);
  if (!repeats(solo())) return 'unknown';
  return isSafeFromCreate ? 'play' : 'create';
}

/** The rest of a sentence about the strategy, and the remedy. */
export const SHARED_STATE: Record<'create' | 'play', string> = {
  create:
    "keeps what create is given, such as rng, rules or options, in a variable outside create, where the next player's create overwrites it. Declare that variable inside create.",
  play: "keeps what it remembers in a variable outside create, where one player's moves change another's. Declare that variable inside create.",
};
