// The JSON Lines protocol of docs/reference/protocol.md, as a strategy.

import { ALL_CARDS, type Card, cardSet, cardsOf } from '../../engine/cards.js';
import { effectsText } from '../../engine/effects.js';
import { quote } from '../../engine/input/errors.js';
import type { Move } from '../../engine/moves.js';
import { cardText } from '../../engine/notation.js';
import { ruleTableOf } from '../../engine/rule-table.js';
import type { Rules } from '../../engine/rules.js';
import { effectsOf } from '../../engine/rules.js';
import type { Strategy } from '../../strategy/contract.js';
import { FaultError, StartError } from '../../strategy/player.js';
import type { Shared } from './children.js';
import { Connection } from './connection.js';
import { type Dialect, dialectFor } from './dialects.js';
import type { Program } from './launch.js';

const PROTOCOL = 1;
/** An interpreter needs time to start, however tight the move limit. */
const MIN_START_SECONDS = 5;

const effectsByCard = (rules: Rules): object =>
  Object.fromEntries(cardsOf(ALL_CARDS).map((card) => [cardText(card), effectsText(effectsOf(rules, card))]));

/** For each card on which a debt can lie, the cards that answer it. */
function answersByCard(rules: Rules): Record<string, string[]> {
  const { cards, carriers, responses } = ruleTableOf(rules);
  const answersTo = (card: Card): string[] => cardsOf(responses[card] & ~cardSet(card)).map(cardText);
  return Object.fromEntries(cardsOf(cards.draw | carriers).map((card) => [cardText(card), answersTo(card)]));
}

const lineOf = (message: object): string => `${JSON.stringify(message)}\n`;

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
  { command, folder }: Program,
  moveTimeout: number,
  shared: Shared,
  onStart: (rules: Rules) => void,
): Strategy {
  let hasStarted = false;
  return {
    name: command[0],
    create({ rules, rng }) {
      const connection = new Connection({ command, folder }, moveTimeout, shared);
      let dialect: Dialect | undefined;
      let news = '';
      let told = 0;
      return {
        newGame(): void {
          if (!dialect) {
            const seconds = moveTimeout && Math.max(moveTimeout, MIN_START_SECONDS);
            try {
              const about = { rules, effects: effectsByCard(rules), answers: answersByCard(rules) };
              const line = connection.ask(lineOf({ type: 'hello', protocol: PROTOCOL, ...about }), seconds);
              if (fieldOf(line, 'protocol') !== PROTOCOL) throw unexpected(line, { protocol: PROTOCOL });
              dialect = dialectFor(fieldOf(line, 'observation'));
              hasStarted = true;
            } catch (error) {
              throw !hasStarted && error instanceof FaultError
                ? new StartError(error.kind, error.message)
                : error;
            } finally {
              onStart(rules);
            }
          }
          news = lineOf({ type: 'game', seed: rng.below(2 ** 31) });
          told = 0;
        },
        choose(view): Move {
          const { field, question, moveOf, nameOf } = dialect as Dialect;
          const legal = view.legalMoves();
          const line = connection.ask(news + question(view, told, legal), moveTimeout);
          news = '';
          told = view.historyLength;
          const move = moveOf(fieldOf(line, field), view);
          if (move === undefined) throw unexpected(line, { [field]: nameOf(legal[0]) });
          if (!legal.includes(move)) connection.checkWasDue(line);
          return move;
        },
        close: (): void => connection.close(),
      };
    },
  };
}
