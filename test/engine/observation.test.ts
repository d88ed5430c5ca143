import { readFileSync } from 'node:fs';
import {
  OBSERVATION as at,
  cardsOf,
  cardText,
  countCards,
  Game,
  Observer,
  parseMove,
  parsePosition,
  Suit,
} from 'prsi-sim';
import { expect, test } from 'vitest';
import { EFFECTS } from '../../dist/src/engine/effects.js';
import { atEveryTurn } from '../support/positions.js';

const fresh = (game) => new Observer().observe(game.view);
const othersOf = ({ view }) =>
  Array.from(
    { length: view.players - 1 },
    (_, step) => (view.seat + view.players + (step + 1) * view.direction) % view.players,
  ).filter((seat) => view.placeOf(seat) === 0);
const names = (set) => cardsOf(set).map(cardText).join(' ');

function after(position, moves) {
  const game = parsePosition(position, {});
  for (const move of moves.split(' ')) game.play(parseMove(move));
  return fresh(game);
}

test('an observer that has seen other turns, games and rules gives what a new one gives', () => {
  const observer = new Observer();
  atEveryTurn(
    (game, rng) => () => {
      if (rng.below(3) === 0) expect(observer.observe(game.view).join()).toBe(fresh(game).join());
    },
    { runs: 60 },
  );
});

test('it shows nothing of the hidden cards', () => {
  atEveryTurn(
    (game, rng) => {
      const [copy, world] = [new Game(game.rules), new Game(game.rules)];
      const observer = new Observer();
      return () => {
        copy.copyFrom(game);
        game.view.sample(world, rng);
        expect(observer.observe(world.view).join()).toBe(observer.observe(copy.view).join());
      };
    },
    { runs: 60 },
  );
});

test('where nobody may pass by choice, what it concludes from passes is true', () => {
  let conclusions = 0;
  atEveryTurn(
    (game) => {
      const observer = new Observer();
      return () => {
        const words = observer.observe(game.view);
        // A run may always be ended, and a last card may be barred.
        if (game.view.cardsWith('notLast') !== 0) return;
        for (const [other, seat] of othersOf(game).entries()) {
          const own = words.subarray(at.OTHERS + other * at.OTHER_WORDS);
          const held = Array.from(own.subarray(at.DECLINED, at.DECLINED + at.DECLINED_LEVELS), (set) =>
            countCards(set & game.handOf(seat)),
          );
          if (own[at.BLUFFS] > 0 || held.some((count, level) => count > level))
            expect.fail(`seat ${seat} holds ${held}`);
          if (own[at.DECLINED + 1] !== 0) conclusions++;
        }
      };
    },
    { changes: { voluntaryDraw: false, several: 'off' } },
  );
  expect(conclusions).toBeGreaterThan(500);
});

const POSITION =
  'hands 9H 8L TL KL, OB 8B TB UH; pile KH; talon 8A 9A TA UA 7H 8H TH OH AH 7L 9L UL OL AL 7A OA KA AA 7B 9B UB KB AB';

test('a draw shows what a player lacked, and a later card that they held it', () => {
  const passed = after(POSITION, '9H draw');
  expect(names(passed[at.OTHERS + at.DECLINED + 1])).toBe('7H 8H 9H TH UH OH KH AH 9L OL 9A OA 9B OB');
  expect([passed[at.OTHERS + at.DECLINED], passed[at.OTHERS + at.RECENT_DRAWS]]).toEqual([0, 1]);
  const once = after(POSITION, '9H draw draw UH');
  expect(once[at.OTHERS + at.DECLINED]).toBe(passed[at.OTHERS + at.DECLINED + 1]);
  expect(after(POSITION, '9H draw draw UH draw OB:B')[at.OTHERS + at.BLUFFS]).toBe(1);
});

test('a named suit is remembered until its player passes on it', () => {
  const chosen = (moves) => [
    ...after(POSITION, moves).subarray(at.OTHERS + at.CHOSEN_SUIT, at.OTHERS + at.WAS_NAMED + 1),
  ];
  expect(chosen('9H OB:B')).toEqual([Suit.Bells, 1]);
  expect(chosen('9H OB:B draw draw')).toEqual([-1, 0]);
});

test('it has the cards of each effect', () => {
  const game = new Game({
    cards: { 8: 'skip+reverse', 9: 'again+open', TH: 'joker+cancel', U: 'notLast', K: 'single' },
  }).deal('1');
  const {
    DRAWERS,
    SKIPPERS,
    COUNTERS,
    REPEATERS,
    REVERSERS,
    JOKERS,
    OPENERS,
    CANCELLERS,
    NOT_LAST,
    SINGLES,
  } = at;
  const fields = [
    DRAWERS,
    SKIPPERS,
    COUNTERS,
    REPEATERS,
    REVERSERS,
    JOKERS,
    OPENERS,
    CANCELLERS,
    NOT_LAST,
    SINGLES,
  ];
  expect(fields.map((field) => fresh(game)[field])).toEqual(
    EFFECTS.filter((effect) => effect !== 'revive').map((effect) => game.view.cardsWith(effect)),
  );
});

test('the manual lists every field', () => {
  const page = readFileSync(new URL('../../docs/reference/observations.md', import.meta.url), 'utf8');
  expect(Object.keys(at).filter((name) => !new RegExp(`\\b${name}\\b`).test(page))).toEqual([]);
});
