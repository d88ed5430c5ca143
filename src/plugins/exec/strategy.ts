// The JSON Lines protocol of docs/protocol.md, as a strategy.
import { ALL_CARDS, type CardSet, cardsOf, NO_CARD } from '../../engine/cards.js';
import { effectsText } from '../../engine/effects.js';
import type { Move } from '../../engine/moves.js';
import { cardText, findMove, moveText, suitText } from '../../engine/notation.js';
import { effectsOf } from '../../engine/rule-table.js';
import type { Rules } from '../../engine/rules.js';
import type { View } from '../../engine/view.js';
import { quote } from '../../input/errors.js';
import type { Strategy } from '../../strategy/contract.js';
import { FaultError } from '../../strategy/player.js';
import type { Shared } from '../shared.js';
import { Connection } from './connection.js';

const PROTOCOL = 1;
/** An interpreter needs time to start, however tight the move limit. */
const MIN_START_SECONDS = 5;

const names = (cards: CardSet): string[] => cardsOf(cards).map(cardText);
const list = <T>(length: number, item: (at: number) => T): T[] => Array.from({ length }, (_, at) => item(at));

const effectsByCard = (rules: Rules): object =>
  Object.fromEntries(cardsOf(ALL_CARDS).map((card) => [cardText(card), effectsText(effectsOf(rules, card))]));

/** `told` moves have been sent before. Sending only the new ones keeps a long game linear. */
function viewMessage(view: View, told: number): object {
  return {
    seat: view.seat,
    hand: names(view.hand),
    top: cardText(view.top),
    suit: suitText(view.suit),
    owed: view.owed,
    stopped: view.stopped,
    drawn: view.drawn === NO_CARD ? null : cardText(view.drawn),
    run: view.run,
    runDebt: view.runDebt,
    direction: view.direction,
    turns: view.turns,
    cardsHeld: list(view.players, (seat) => view.cardsHeld(seat)),
    places: list(view.players, (seat) => view.placeOf(seat) || null),
    known: list(view.players, (seat) => names(view.knownCards(seat))),
    pile: list(view.pileSize, (at) => cardText(view.pileCard(at))),
    talonSize: view.talonSize,
    talon: view.talonCard(0) === NO_CARD ? null : list(view.talonSize, (at) => cardText(view.talonCard(at))),
    newMoves: list(view.historyLength - told, (at) => ({
      seat: view.seatAt(told + at),
      move: moveText(view.moveAt(told + at)),
      drew: view.drawnAt(told + at),
    })),
  };
}

function fieldOf(line: string, name: string): unknown {
  try {
    return JSON.parse(line)[name];
  } catch {
    return undefined;
  }
}

const unexpected = (line: string, expected: object): FaultError =>
  new FaultError('protocol', `printed ${quote(line)} where a line like ${JSON.stringify(expected)} was due`);

/** `onStart` is called for each process, once it has loaded its files or has failed to. */
export function externalStrategy(
  command: string[],
  moveTimeout: number,
  shared: Shared,
  onStart: (rules: Rules) => void,
): Strategy {
  return {
    name: command[0],
    create({ rules, rng }) {
      const connection = new Connection(command, shared);
      let isGreeted = false;
      let news: object[] = [];
      let told = 0;
      return {
        newGame(): void {
          if (!isGreeted) {
            const seconds = moveTimeout && Math.max(moveTimeout, MIN_START_SECONDS);
            try {
              const line = connection.ask(
                [{ type: 'hello', protocol: PROTOCOL, rules, effects: effectsByCard(rules) }],
                seconds,
              );
              if (fieldOf(line, 'protocol') !== PROTOCOL) throw unexpected(line, { protocol: PROTOCOL });
            } finally {
              onStart(rules);
            }
            isGreeted = true;
          }
          news = [{ type: 'game', seed: rng.below(2 ** 31) }];
          told = 0;
        },
        choose(view): Move {
          const legal = view.legalMoves().map(moveText);
          const line = connection.ask(
            [...news, { type: 'move', view: viewMessage(view, told), legal }],
            moveTimeout,
          );
          news = [];
          told = view.historyLength;
          const text = fieldOf(line, 'move');
          const move = typeof text === 'string' ? findMove(text) : undefined;
          if (move === undefined) throw unexpected(line, { move: legal[0] });
          return move;
        },
        close: (): void => connection.close(),
      };
    },
  };
}
