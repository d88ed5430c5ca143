import { type Card, Rank, rankOf } from '../../engine/cards.js';
import type { Game } from '../../engine/game.js';
import { InputError } from '../../engine/input/errors.js';
import { checkKeys } from '../../engine/input/names.js';
import { readNumber } from '../../engine/input/settings.js';
import { isPlay, namedSuit, playedCard } from '../../engine/moves.js';
import { presetToStore } from '../../engine/nearest-preset.js';
import {
  cardText,
  findMove,
  moveText,
  parseCard,
  parseCards,
  parseSuit,
  suitText,
} from '../../engine/notation.js';
import { loggedPositionText, parsePosition } from '../../engine/position-text.js';
import type { Rules } from '../../engine/rules.js';
import { ScriptedTalon } from '../../engine/scripted-talon.js';
import type { StoredEntrant } from '../../formats/parts.js';
import type { Envelope } from '../../formats/results.js';
import type { PlayerInput } from '../../host/plugins/entrants.js';
import { english } from '../../play/english.js';
import { bestText, planLines, reasonLines } from '../../play/narration.js';
import { explain } from '../../play/reasons.js';
import { runExperiment } from '../../run/experiment.js';
import type { RunOptions } from '../../run/plan.js';
import { isBuiltIn, storedEntrant } from '../../sim/batch.js';
import type { Consultation } from '../../sim/consult.js';
import { questionIn } from '../../sim/fault.js';
import { faultError } from '../../sim/fault-message.js';
import { TRAINED_PLAYER } from '../../sim/flags.js';
import { momentOf } from '../../sim/logged-game.js';
import { Table } from '../../sim/table.js';
import { namesRules, RUNNING_KEYS, type RuleOptions, rulesFor } from '../setup.js';
import type { ReplayFileOptions, ReplayOptions } from './replay.js';

/** A position as the player to move sees it. Cards may be spelt in any way that `parseCard` reads. */
export interface SeenPosition {
  hand: string;
  /** An over may carry the suit that it named: `OH:L`. */
  top: string;
  suit?: string;
  /** The opponents' hand sizes, in the order in which they play. */
  opponents: readonly number[];
  owed?: number;
  stopped?: boolean;
  /** The cards under the top one, oldest first. Cards that are not named count as unseen. */
  pile?: string;
  /** Under `playAfterDraw`, the card just drawn. */
  drawn?: string;
  /** Under `several`, how many cards the player has laid in a run that may go on. `pile` names all but the top one. */
  run?: number;
  /** The debt that the run's first card answered. */
  answered?: number;
}

/** A turn of a game in a log or a saved result. The strategy then knows all that was played before it. */
export interface RecordedTurn extends Pick<ReplayFileOptions, 'file' | 'game' | 'match'> {
  /** From 1. */
  turn: number;
  /** The game of a series, from 0. */
  round?: number;
}

/** The same for a match that is played again, with the options' own rules and seed. */
export interface MatchTurn extends Pick<ReplayOptions, 'players' | 'game' | 'onFault'> {
  turn: number;
}

export interface AdviseOptions
  extends RuleOptions,
    Pick<RunOptions, 'seed' | 'moveTimeout' | 'inProcess' | 'kernel' | 'signal'> {
  /** Default: `grandmaster`. */
  strategy?: PlayerInput;
  /** Or text, as `parsePosition` reads it. */
  position: SeenPosition | RecordedTurn | MatchTurn | string;
}

export interface Advice extends Envelope {
  kind: 'advice';
  rules: Rules;
  player: StoredEntrant;
  position: string;
  move: string;
  /** For a recorded turn: the move that was made. */
  played?: string;
  /** Every legal move, best first, if the strategy rates moves. */
  moves?: { move: string; chance: number }[];
  /** Then also: why the first is better than the one that was played, or else than the next, in sentences. */
  reasons?: string[];
}

const say = english((_, text) => text);

const SEEN_KEYS = ['hand', 'top', 'suit', 'opponents', 'owed', 'stopped', 'pile', 'drawn', 'run', 'answered'];

function topText({ top, suit }: SeenPosition): string {
  const move = findMove(top);
  const card = move !== undefined && isPlay(move) ? playedCard(move) : parseCard(top);
  const named = [
    ...(move !== undefined && move !== card ? [namedSuit(move)] : []),
    ...(suit === undefined ? [] : [parseSuit(suit)]),
  ];
  if (new Set(named).size > 1)
    throw new InputError('the top card and the suit name different suits to follow.');
  if (named.length === 0 && rankOf(card) === Rank.Over) {
    throw new InputError(`say which suit the over on top named, as in ${cardText(card)}:L or with --suit.`);
  }
  return [cardText(card), ...named.slice(0, 1).map(suitText)].join(':');
}

function positionTextOf(seen: SeenPosition): string {
  checkKeys(seen, SEEN_KEYS);
  if (!(seen.opponents?.length > 0)) throw new InputError("give each opponent's number of cards.");
  const list = (cards: Card[]): string => cards.map(cardText).join(' ');
  const top = topText(seen);
  // People list the pile with its top card as often as without.
  const under = list(parseCards(seen.pile ?? '')).replace(new RegExp(`${top.slice(0, 2)}$`), '');
  const hidden = seen.opponents.map((size) =>
    '?'.repeat(readNumber('a hand size', { min: 0, max: 31, integer: true }, size)),
  );
  return [
    `hands ${[list(parseCards(seen.hand)), ...hidden].join(', ')}`,
    `pile ${`${under} ${top}`.trim()}`,
    ...(['owed', 'run', 'answered'] as const).flatMap((name) =>
      seen[name] === undefined ? [] : `${name} ${readNumber(name, { min: 0, integer: true }, seen[name])}`,
    ),
    ...(seen.stopped ? ['stopped'] : []),
    ...(seen.drawn === undefined ? [] : [`drawn ${cardText(parseCard(seen.drawn))}`]),
  ].join('; ');
}

/** What a strategy is asked about, and how the advice shows that. */
interface Subject extends Pick<Consultation, 'rules' | 'position'> {
  game: Game;
  shown: Pick<Advice, 'position' | 'played' | 'preset' | 'warnings'>;
  seed?: string;
}

function writtenSubject(given: SeenPosition | string, options: AdviseOptions): Subject {
  const position = typeof given === 'string' ? given : positionTextOf(given);
  const rules = rulesFor(/hands([^;\n]*)/i.exec(position)?.[1].split(',').length ?? 2, options);
  return { rules, position, game: parsePosition(position, rules), shown: { position } };
}

function gameOf(given: RecordedTurn | MatchTurn, options: AdviseOptions): ReplayOptions | ReplayFileOptions {
  const { strategy: _, position: __, preset, rules, seed, ...running } = options;
  if ('players' in given) {
    checkKeys(given, ['players', 'game', 'turn', 'onFault']);
    const { players, game, onFault } = given;
    return { ...running, players, game, onFault, preset, rules, seed: seed as string };
  }
  checkKeys(given, ['file', 'game', 'turn', 'match', 'round']);
  const { file, game, match } = given;
  if (namesRules(options)) throw new InputError(`${file} says what its rules were, so name none.`);
  return { ...running, file, game, match };
}

async function recordedSubject(given: RecordedTurn | MatchTurn, options: AdviseOptions): Promise<Subject> {
  const { turn, round } = { round: undefined, ...given };
  const { recordedGame } = await import('./replay.js');
  const { source, record } = await recordedGame(gameOf(given, options), round);
  const { rules, seed, warnings } = source;
  const whole = momentOf(record);
  // A game that was left half-way has one more turn.
  const isOver = new Table(rules, new ScriptedTalon()).setUp(seed, whole).over;
  const before =
    readNumber('turn', { min: 1, max: whole.moves.length + Number(!isOver), integer: true }, turn) - 1;
  const position = { ...whole, moves: whole.moves.slice(0, before) };
  const game = new Table(rules, new ScriptedTalon()).setUp(seed, position);
  const shown = {
    ...presetToStore(rules, source.preset),
    position: loggedPositionText(game),
    played: record.moves[before]?.move,
    ...(warnings.length > 0 && { warnings }),
  };
  return { rules, position, game, shown, seed };
}

/** A strategy's move in one position. */
export async function advise(options: AdviseOptions): Promise<Advice> {
  checkKeys(options, ['strategy', 'position', 'preset', 'rules', 'seed', ...RUNNING_KEYS]);
  const given = options.position ?? ({} as SeenPosition);
  const { rules, position, game, shown, seed } =
    typeof given === 'object' && ('file' in given || 'players' in given)
      ? await recordedSubject(given, options)
      : writtenSubject(given, options);
  const question = questionIn(game);
  const planned = { ...options, seed: options.seed ?? seed };
  return runExperiment(planned, [options.strategy ?? TRAINED_PLAYER], async (run, [entrant]) => {
    const answer = await run.perform('advise', { lineup: [entrant], rules, position, seed: run.plan.seed });
    if ('fault' in answer) {
      const { fault } = answer;
      throw faultError(entrant.label, fault.isInputError || fault.isInSetUp ? fault : { ...fault, question });
    }
    const made = shown.played === undefined ? undefined : findMove(shown.played);
    const why = answer.estimates?.length ? explain(game.view, answer.estimates, made) : undefined;
    const hasPlan = isBuiltIn(entrant) && entrant.strategy === TRAINED_PLAYER;
    return {
      kind: 'advice' as const,
      rules,
      player: storedEntrant(entrant),
      ...shown,
      move: moveText(answer.move),
      moves: answer.estimates?.map(({ move, chance }) => ({ move: moveText(move), chance })),
      reasons: why && [bestText(why, say), ...reasonLines(why, say), ...(hasPlan ? planLines(why, say) : [])],
    };
  });
}
