// From a log's record back to its game.
import { countCards, setOf } from '../engine/cards.js';
import { NOBODY } from '../engine/game-state.js';
import { InputError, quote } from '../engine/input/errors.js';
import { DRAW, FORFEIT, isMove, type Move } from '../engine/moves.js';
import { cardText, moveText } from '../engine/notation.js';
import { ScriptedTalon } from '../engine/scripted-talon.js';
import type { GameRecord, LogHeading } from '../formats/log.js';
import { type LogLine, type LogSource, linesOfMatch } from '../formats/log-lines.js';
import type { Moment } from './fault.js';
import { Table } from './table.js';

/** A log has one spelling of each. A card other than an over is its own move. */
const CARDS = new Map(Array.from({ length: 32 }, (_, card) => [cardText(card), card]));
const MOVES = new Map(
  Array.from({ length: FORFEIT + 1 }, (_, move) => move)
    .filter((move) => isMove(move) || move === FORFEIT)
    .map((move) => [moveText(move), move]),
);

/** The end of a recorded game, for a table with a scripted talon. */
export function momentOf({ game, round = 0, hands, under = [], top, moves }: GameRecord): Required<Moment> {
  const cards = ([] as string[]).concat(...hands, under, top);
  for (const { drawn } of moves) if (drawn) cards.push(...drawn);
  return {
    game,
    round,
    handSizes: hands.map((hand) => hand.length),
    cards: cards.map((card) => CARDS.get(card) as number),
    moves: moves.map(({ move }) => MOVES.get(move) as Move),
  };
}

/** Refuses a record whose game cannot have been played under the rules of `table`, which has a scripted talon. */
function checkPlayable(place: string, record: GameRecord, table: Table): void {
  const damaged = (reason: string): InputError => new InputError(`${place} is damaged: ${reason}.`);
  const moment = momentOf(record);
  const turned = [...(record.under ?? []), record.top];
  const dealt = moment.cards.slice(0, turned.length + record.hands.flat().length);
  if (countCards(setOf(dealt)) < dealt.length || moment.handSizes.includes(0))
    throw damaged('a card is dealt twice, or a hand is empty');
  if (new Set(record.lineup).size < record.lineup.length) throw damaged('a player has two seats');
  const game = table.setUp('', { ...moment, moves: [] });
  if (game.pileSize !== turned.length) throw damaged(`its first card cannot be ${turned.join(' and then ')}`);
  for (const [at, { seat, move: text, drawn = [] }] of record.moves.entries()) {
    const move = moment.moves[at];
    if (game.over || seat !== game.seat || !(move === FORFEIT || game.isLegal(move)))
      throw damaged(`seat ${seat} cannot make the move ${quote(text)} on turn ${at + 1}`);
    game.playUnchecked(move);
    if ((move === DRAW ? game.lastDrawn().map(cardText).join() : '') !== drawn.join())
      throw damaged(`the cards of turn ${at + 1} cannot have been drawn`);
  }
  if (game.winner !== (record.winner ?? NOBODY)) throw damaged('its winner is not that of its moves');
  if (
    record.places &&
    record.places.join() !== record.lineup.map((_, seat) => game.placeOf(seat) || null).join()
  )
    throw damaged('its places are not those of its moves');
}

const tables = new WeakMap<LogHeading, Table>();

/** A line's game, once it has been played through. Every reader of a log takes its games from here. */
export function playedRecord({ place, heading, record: read }: LogLine): GameRecord {
  const table = tables.get(heading) ?? new Table(heading.rules, new ScriptedTalon());
  tables.set(heading, table);
  const record = read();
  checkPlayable(place, record, table);
  return record;
}

/** One game of a log, or all the rounds of one series. It reads no further than it must. */
export async function readLoggedGame(
  log: LogSource,
  game: number,
  match: number | undefined,
): Promise<{ heading: LogHeading; records: GameRecord[] }> {
  let last!: LogLine;
  const records: GameRecord[] = [];
  for await (const line of linesOfMatch(log, match)) {
    if (line.game !== game && records.length > 0) break;
    last = line;
    if (line.game !== game) continue;
    records.push(playedRecord(line));
    if (records[0].round === undefined) break;
  }
  if (records.length === 0)
    throw new InputError(`${log.name} has no game ${game}. Its last is game ${last.game}.`);
  return { heading: last.heading, records };
}
