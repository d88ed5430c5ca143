import { cardText, moveText, resolveRules } from 'prsi-sim';
import greedy from 'prsi-sim/strategies/greedy';
import mc from 'prsi-sim/strategies/mc';
import { expect, test } from 'vitest';
import { czech } from '../../dist/src/play/czech.js';
import { english } from '../../dist/src/play/english.js';
import { LocalSitting } from '../../dist/src/play/local-sitting.js';

test("a game's events tell its record, with only the person's draws shown", () => {
  const bots = Array(2).fill({ label: 'greedy', options: {} });
  const rules = resolveRules({ players: 3, finish: 'places' });
  const sitting = new LocalSitting({ rules, seed: '4', bots, strategies: [greedy, greedy], judge: mc });
  sitting.deal();
  // The second game, where players and seats differ.
  const events = sitting.deal();
  while (!sitting.isGameOver)
    events.push(...(sitting.view ? sitting.play(sitting.view.legalMoves()[0]) : sitting.playBot()));
  const { lineup, moves, winner, top } = sitting.record();
  const told = events.flatMap(({ type, player, card, named, count, cards }) => {
    if (type === 'played') return [[player, moveText(named === undefined ? card : card + 32 * (named + 1))]];
    if (type === 'drew') return [[player, 'draw', cards?.map(cardText) ?? count]];
    return type === 'stood' ? [[player, 'stand']] : [];
  });
  expect(lineup).toEqual([1, 2, 0]);
  expect([events[0].starter, cardText(events[0].top)]).toEqual([1, top]);
  expect(told).toEqual(
    moves.map(({ seat, move, drawn }) => [
      lineup[seat],
      move,
      ...(drawn ? [lineup[seat] === 0 ? drawn : drawn.length] : []),
    ]),
  );
  expect(events.at(-1)).toMatchObject({ type: 'game-over', winner: lineup[winner], places: { length: 3 } });
});

test('both languages explain the special cards from the rule table', () => {
  const rules = resolveRules(
    { greenKing: 'stack', aceCounter: false, eightReverses: true, noSevenLast: true },
    'pub',
  );
  const linesIn = (language) =>
    language((_, text) => text)
      .rules(rules)
      .slice(4, -3);
  expect(linesIn(english)).toEqual([
    'A seven makes the next player draw 2 cards, unless they add a seven.',
    'The king of leaves makes the next player draw 4 cards.',
    'The seven of leaves and the king of leaves answer each other, and the debts add up.',
    'An ace makes the next player stand.',
    'An eight reverses the direction of play.',
    'Any card goes on an eight.',
    'Nobody may go out on a seven.',
    'The seven of hearts brings back the next player, if they have just gone out.',
  ]);
  expect(linesIn(czech)).toEqual([
    'Po sedmě bere další hráč 2 karty, pokud ji nepřebije další sedmou.',
    'Po zeleném králi bere další hráč 4 karty.',
    'Zelená sedma a zelený král se navzájem přebíjejí a karty se sčítají.',
    'Po esu další hráč stojí.',
    'Osma obrací směr hry.',
    'Na osmu jde cokoli.',
    'Sedmou se nesmí končit.',
    'Červená sedma vrací do hry dalšího hráče, který právě dohrál.',
  ]);
});
