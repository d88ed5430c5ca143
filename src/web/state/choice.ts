// What a sitting is played with.

import { InputError } from '../../engine/input/errors.js';
import { findName } from '../../engine/input/names.js';
import { pickSeed, readSeed } from '../../engine/input/seed.js';
import { MAX_DEALT, type Preset, type Rules, resolveRules } from '../../engine/rules.js';
import type { SeriesFormat } from '../../formats/parts.js';
import type { FirstGame } from '../../play/sitting.js';
import { type SeriesChoice, seriesSetup } from '../../sim/series-setup.js';
import { OPPONENT_NAMES, type Opponent, suitsRules, USUAL_OPPONENT } from './opponents.js';

export interface Choice {
  rules: Rules;
  preset?: Preset;
  opponents: Opponent[];
  series?: SeriesFormat;
  seed: string;
  first?: FirstGame;
  ownFinish?: Rules['finish'];
}

/** A form's values: see `storedScreen`. */
export type Draft = Omit<Choice, 'first' | 'ownFinish'> & { games?: number };

interface TypedChoice extends Pick<Choice, 'rules' | 'preset' | 'first'> {
  opponents: string[];
  series?: Partial<SeriesChoice>;
  seed?: string;
}

/** Checks a choice from a form, a link or the browser's store. */
export function readChoice({
  rules,
  preset,
  opponents: typed,
  series = {},
  seed,
  first,
}: TypedChoice): Choice {
  const opponents = typed.map((name) => findName('opponent', name, OPPONENT_NAMES));
  if (opponents.length !== rules.players - 1)
    throw new InputError(
      `${rules.players} players need ${rules.players - 1} opponents, not ${opponents.length}.`,
    );
  const unsuited = opponents.find((opponent) => !suitsRules(opponent, rules));
  if (unsuited) throw new InputError(`${unsuited} cannot play these rules.`);
  if (first?.handSizes) checkHands(rules, first.handSizes);
  return { ...seriesSetup(rules, series), preset, opponents, seed: readSeed(seed ?? pickSeed()), first };
}

export function checkHands({ players }: Rules, sizes: number[], seat = 0): void {
  const dealt = sizes.reduce((sum, size) => sum + size, 0);
  if (seat >= players || sizes.length !== players || sizes.includes(0) || dealt > MAX_DEALT)
    throw new InputError('its first deal does not fit its rules.');
}

/** What a series has made of the rules does not outlast it. */
export function draftOf({ rules, preset, opponents, series, ownFinish }: Choice, seed = ''): Draft {
  const finish = ownFinish ?? (series?.mode === 'loser-more' ? 'first' : rules.finish);
  return { rules: resolveRules({ ...rules, finish }), preset, opponents, series, seed };
}

export const usualChoice = (): Choice => readChoice({ rules: resolveRules(), opponents: [USUAL_OPPONENT] });

export const mostDealt = (players: number): number => Math.floor(MAX_DEALT / players);

/** Deals fewer cards if the deck would not go round. */
export const withPlayers = (rules: Rules, players: number): Rules =>
  resolveRules({ ...rules, players, handSize: Math.min(rules.handSize, mostDealt(players)) });

/** Cuts a list to that length, or repeats its last. */
export const fitted = <T>(list: T[], length: number): T[] =>
  Array.from({ length }, (_, at) => list[Math.min(at, list.length - 1)]);
