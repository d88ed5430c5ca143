// The words at `FIELDS` and at `RULES`, in order. scripts/layouts.js makes assembly/fields.ts of these lists.
import { ringOf } from '../engine/game-state.js';
import type { RuleTable } from '../engine/rule-table.js';
import type { Rules } from '../engine/rules.js';

/** Those of the engine's `GameState`, and then those of its `Talon`. */
export const GAME_FIELDS = [
  'seat',
  'hand',
  'playable',
  'pass',
  'owed',
  'drawn',
  'direction',
  'turns',
  'lastPlay',
  'pileSize',
  'pileSet',
  'idleSeats',
  'goneSeats',
  'finishers',
  'seatsLeft',
  'winner',
  'run',
  'runDebt',
  'over',
];
/** `packCount` is −1 in a copy, whose packs nobody asks for. */
export const TALON_FIELDS = ['size', 'packCount', 'flipped'];
/** The fields that TypeScript reads as booleans. */
export const FLAGS = ['over', 'flipped'];

export const ruleFields = (
  rules: Rules,
  { cards, returners, special, carriers, doublers, covered, oversDiffer }: RuleTable,
): Record<string, number | boolean> => ({
  players: rules.players,
  ring: ringOf(rules.players),
  handSize: rules.handSize,
  maxTurns: rules.maxTurns,
  voluntaryDraw: rules.voluntaryDraw,
  playAfterDraw: rules.playAfterDraw,
  isFirstCardActive: rules.firstCard === 'active',
  flips: rules.recycle === 'flip',
  playsForPlaces: rules.finish === 'places',
  burns: rules.several === 'burn',
  reversers: cards.reverse,
  notLast: cards.notLast,
  returners,
  cancellers: cards.cancel,
  repeaters: cards.again,
  special,
  drawUntilPlayable: rules.drawUntilPlayable === true,
  playAfterDebt: rules.playAfterDebt === true,
  carriers,
  doublers,
  covered,
  oversDiffer,
  attackers: cards.draw | cards.skip,
});
