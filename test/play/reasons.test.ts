import {
  cardsOf,
  createRng,
  DRAW,
  Game,
  isPlay,
  parseMove,
  parsePosition,
  play,
  resolveRules,
} from 'prsi-sim';
import { expect, test } from 'vitest';
import { costlyMoves } from '../../dist/bench/reasons.js';
import { czech } from '../../dist/src/play/czech.js';
import { english } from '../../dist/src/play/english.js';
import { planLines, reasonLines } from '../../dist/src/play/narration.js';
import { explain } from '../../dist/src/play/reasons.js';
import { turningPoint } from '../../dist/src/play/review.js';

const [say, inCzech] = [english, czech].map((language) => language((_, text) => text));
const isOver = (card) => card % 8 === 5;
const suitAfter = (game, move) => (isPlay(move) ? (move < 32 ? move >> 3 : (move >> 5) - 1) : game.suit);
const handAfter = ({ view }, move) =>
  cardsOf(view.hand).filter((card) => !isPlay(move) || card !== (move & 31));
const isAttack = (view, card) => ((view.cardsWith('draw') | view.cardsWith('skip')) >> card) & 1;

/** Other deals than those of the reasons, played to their end. Each has the stretches in which one seat kept the turn. */
function sequels({ view, rules }, move) {
  const luck = createRng('other deals');
  return Array.from({ length: 500 }, () => {
    const world = new Game(rules);
    view.sample(world, luck);
    world.play(move);
    const gained = cardsOf(world.handOf(view.seat) & ~view.hand);
    const turns = [{ seat: view.seat }];
    while (!world.over && turns.length < 40) {
      const { seat, playable, owed, hand } = world.view;
      if (seat !== turns.at(-1).seat) turns.push({ seat, isStuck: playable === 0, owed });
      const plain = cardsOf(playable).filter((card) => !isOver(card));
      const counts = [0, 1, 2, 3].map(
        (suit) => cardsOf(hand).filter((card) => card >> 3 === suit && !isOver(card)).length,
      );
      if (plain.length > 0) world.play(plain[luck.below(plain.length)]);
      else
        world.play(
          playable === 0 ? world.pass : play(cardsOf(playable)[0], counts.indexOf(Math.max(...counts))),
        );
    }
    const [own, rivals] = [true, false].map((isOwn) =>
      turns.slice(1).filter(({ seat }) => (seat === view.seat) === isOwn),
    );
    return { own, rivals, gained, winner: world.winner };
  });
}

const HAPPENS = {
  'rival-out': ({ own, winner }, view, turns) => winner >= 0 && winner !== view.seat && own.length < turns,
  'own-out': ({ own, winner }, view, turns) => winner === view.seat && own.length <= turns,
  penalty: ({ own }, _, turns) => own.slice(0, turns).some(({ isStuck, owed }) => isStuck && owed > 0),
  'own-stuck': ({ own }) => own[0]?.isStuck,
  'rival-stuck': ({ rivals }) => rivals[0]?.isStuck,
  'strong-draw': ({ gained }, view) => gained.some((card) => isOver(card) || isAttack(view, card)),
};

function checkKept(game, { best, other }, card) {
  expect([handAfter(game, best.move).includes(card), handAfter(game, other.move).includes(card)]).toEqual([
    true,
    false,
  ]);
}

const CHECKS = {
  'keeps-answer'(game, why, { to }) {
    const attack = cardsOf(~(game.view.hand | game.view.pile)).find(
      (card) => card % 8 === to.rank && (to.suit ?? card >> 3) === card >> 3,
    );
    const answers = cardsOf(game.view.hand & game.view.answersTo(attack));
    expect([isAttack(game.view, attack), answers.length]).toEqual([1, 1]);
    checkKept(game, why, answers[0]);
  },
  'keeps-over'(game, why, { card }) {
    expect(isOver(card)).toBe(true);
    checkKept(game, why, card);
  },
  'keeps-attack'(game, why, { card }) {
    expect(isAttack(game.view, card)).toBe(1);
    checkKept(game, why, card);
  },
  'keeps-suit'(game, why, { card }) {
    expect(cardsOf(game.view.hand).filter((one) => one >> 3 === card >> 3 && !isOver(one))).toEqual([card]);
    checkKept(game, why, card);
  },
  'own-suit'(game, { best, other }, reason) {
    const held = ({ move }) =>
      handAfter(game, move).filter((card) => card >> 3 === suitAfter(game, move) && !isOver(card)).length;
    expect([suitAfter(game, best.move), held(best), held(other)]).toEqual([
      reason.suit,
      reason.better,
      reason.other,
    ]);
  },
  'few-follow'({ view }, { best, other }, reason) {
    const going = ({ move }) =>
      cardsOf(~(view.hand | view.pile)).filter((card) => (view.answersTo(move) >> card) & 1).length;
    expect([going(best), going(other), reason.better < reason.other]).toEqual([
      reason.better,
      reason.other,
      true,
    ]);
  },
  'last-card': (game, { best }) => expect(handAfter(game, best.move)).toEqual([]),
  'long-term': (_, { reasons }) => expect(reasons).toHaveLength(1),
};

test("most of greedy's costly moves get a specific reason, and each reason is true @slow", async () => {
  const kinds = new Set();
  for (const [rules, count] of [
    [resolveRules(), 200],
    [resolveRules({}, 'pub'), 80],
    [resolveRules({ players: 3 }, 'faraon'), 40],
  ]) {
    let specific = 0;
    for await (const [game, why] of costlyMoves(rules, 'checked', count)) {
      specific += Number(why.reasons[0].kind !== 'long-term');
      for (const reason of why.reasons) {
        kinds.add(reason.kind);
        if (reason.kind in CHECKS) CHECKS[reason.kind](game, why, reason);
        else
          for (const [{ move }, said] of [
            [why.best, reason.better],
            [why.other, reason.other],
          ]) {
            const tenths =
              sequels(game, move).filter((one) => HAPPENS[reason.kind](one, game.view, reason.turns)).length /
              50;
            // Half a tenth of rounding, and the luck of two samples.
            expect(Math.abs(tenths - said), JSON.stringify(reason)).toBeLessThan(1.6);
          }
      }
      for (const line of [...reasonLines(why, say), ...reasonLines(why, inCzech)])
        expect(line).not.toMatch(/undefined|NaN/);
    }
    expect(specific / count).toBeGreaterThanOrEqual(0.8);
  }
  expect([...kinds].sort()).toEqual(Object.keys({ ...CHECKS, ...HAPPENS }).sort());
});

const rated = (text) =>
  text.split(', ').map((one) => ({ move: parseMove(one.split(' ')[0]), chance: Number(one.split(' ')[1]) }));

test('reasons do not depend on where the hidden cards are', () => {
  const [first, ...others] = ['1', '2', '3'].map((seed) =>
    explain(parsePosition('hands 7H 9L OB, ?; pile 9H', {}, seed).view, rated('7H 0.6, 9L 0.3')),
  );
  expect([first.reasons[0].kind, ...others]).toEqual(['rival-out', first, first]);
});

test('advice to draw has its plan and the best card, unless there is no card', () => {
  const { view } = parsePosition('hands 7H 9L KB, ? ? ? ?; pile 8H');
  const why = explain(view, rated('draw 0.6, 7H 0.5'));
  expect([reasonLines(why, say), planLines(why, say)[1]]).toEqual([
    expect.arrayContaining(['It keeps your only answer to a seven.']),
    'The best card to play: seven of hearts (50 %).',
  ]);
  expect(explain(view, rated('draw 0.51, 7H 0.5')).reasons[0].kind).toBe('close');
  const forced = explain(view, [{ move: DRAW, chance: 0.4 }]);
  expect([forced.reasons, planLines(forced, say)]).toEqual([[{ kind: 'forced' }], []]);
});

test('the turning point is the largest step towards the end', () => {
  const moves = [
    [0.5, 0],
    [0.3, 0.3],
    [0.2, 0],
    [0.7, 0],
  ].map(([chance, loss], at) => ({ turn: 2 * at + 1, seat: 0, chance, loss }));
  expect(turningPoint(moves, 0, false)).toEqual({ turn: 3, from: 0.6, to: 0.3, isOwnMove: true });
  expect(turningPoint(moves, 0, true)).toEqual({ turn: 5, from: 0.2, to: 0.7, isOwnMove: false });
});
