// The further rules, sentence by sentence, each from a written position.
import fc from 'fast-check';
import {
  cardsOf,
  cardText,
  createPlayer,
  createRng,
  Game,
  isPlay,
  moveText,
  OBSERVATION,
  Observer,
  parseMove,
  parsePosition,
  positionText,
  resolveRules,
} from 'prsi-sim';
import mc from 'prsi-sim/strategies/mc';
import mcts from 'prsi-sim/strategies/mcts';
import { describe, expect, test } from 'vitest';
import { ScriptedTalon } from '../../dist/src/engine/scripted-talon.js';
import { voidedChanges } from '../../dist/src/engine/voided.js';
import { parseRuleFile, tomlLines } from '../../dist/src/formats/rule-file.js';
import { anyRules } from '../support/arbitraries.js';
import { atEveryTurn } from '../support/positions.js';
import { holds } from '../support/written.js';

const LONG = { drawUntilPlayable: true };
const AGAIN = { playAfterDebt: true };
const DOUBLE = { debts: 'double' };
const answers = (table, cards = {}, rules = {}) => ({ ...rules, cards, answers: table });
const textsOf = (set) => cardsOf(set).map(cardText).join(' ');

// biome-ignore format: a case a line
describe('drawing', () => test.each([
  ['it goes on until a card fits, in one move', LONG, 'hands 8B, 9L; pile TH; talon 9A KB 8H 9H *', 'draw', { seat: 1, held: [4, 1], turns: 1 }],
  ['a draw by choice does too', LONG, 'hands 8H, 9L; pile TH; talon 9A TB *', 'draw', { held: [3, 1] }],
  ['an over fits', LONG, 'hands 8B, 9L; pile TH; talon 9A OB *', 'draw', { held: [3, 1] }],
  ['but not on an over, where that is barred', { ...LONG, overOnOver: false }, 'hands 8B, 9L; pile OH:L; talon OB KL *', 'draw', { held: [3, 1] }],
  ['a debt is drawn as it is', LONG, 'hands 8B, 9L; pile 7H; owed 2; talon 9A KB 8H *', 'draw', { held: [3, 1] }],
  ['only the last card may be played', { ...LONG, playAfterDraw: true }, 'hands 9H, 9L; pile TH; talon 9A 8H *', 'draw', { seat: 0, legal: '8H stand' }],
  ['it goes on into the pile', { ...LONG, recycle: 'flip' }, 'hands 8B, *; pile KB 8H 9B TH; talon 9A', 'draw', { held: [4, 26] }],
  ['it ends when no card is left', { ...LONG, playAfterDraw: true }, 'hands 8B, *; pile KB TH; talon 9A', 'draw', { seat: 1, held: [3, 28] }],
  ['after a debt comes an ordinary turn', AGAIN, 'hands 9H 8B, 9L; pile 7H; owed 2; talon 7A KB *', 'draw', { seat: 0, owed: 0, legal: '9H 7A draw' }],
  ['whose draw ends it', AGAIN, 'hands 9H 8B, 9L; pile 7H; owed 2', 'draw draw', { seat: 1, held: [5, 1] }],
  ['also if the cards ran out', AGAIN, 'hands 9H 8B, *; pile 7H; owed 2; talon -', 'draw', { seat: 0, legal: '9H' }],
  ['also for one who was brought back', { ...AGAIN, redSevenReturns: true }, 'hands 7H 8B, -; pile TH; talon 9H KB *', '7H draw', { seat: 1, legal: '9H draw' }],
  ['but not after a stop', AGAIN, 'hands 9H 8B, 9L; pile AH; stopped', 'stand', { seat: 1 }],
])('%s', holds));

// biome-ignore format: a case a line
describe('debts that double', () => test.each([
  ['the first card brings its own', DOUBLE, 'hands 7H 7A 8B, 7L 7B 9L; pile TH', '7H', { owed: 2 }],
  ['each answer doubles', DOUBLE, 'hands 7H 7A 8B, 7L 7B 9L; pile TH', '7H 7L 7A 7B', { owed: 16 }],
  ['whatever its own draw', { ...DOUBLE, greenKing: 'stack' }, 'hands 7L 8B, KL 9L; pile TL', '7L KL', { owed: 4 }],
  ['so does each card of a run', { ...DOUBLE, several: 'on' }, 'hands 7H 7A 7L 8B, 9L; pile TH', '7H 7L 7A', { seat: 1, owed: 8 }],
  ['it stops at 32', { ...DOUBLE, cards: { 7: 'draw5+counter' } }, 'hands 7H 7A 8B, 7L 7B 9L; pile TH', '7H 7L 7A 7B', { owed: 32 }],
  ['a card that hands on does not double', answers({ 7: '9' }, {}, DOUBLE), 'hands 7H 8B, 9L 8L; pile TH', '7H 9L', { owed: 2 }],
])('%s', holds));

// biome-ignore format: a case a line
describe('effects', () => test.each([
  ['an over with a draw still names a suit', { cards: { O: 'draw3' } }, 'hands OH 9L 9H, 8B; pile TB; talon 8A 9A TA *', 'OH:L draw', { legal: '9L draw', held: [2, 4] }],
  ['an over does not answer its debt unasked', { cards: { O: 'draw3' } }, 'hands OH 9L, OB 8B; pile TB', 'OH:L', { legal: 'draw' }],
  ['with counter it does, though not on an over otherwise', { cards: { O: 'skip+counter' }, overOnOver: false }, 'hands OH 9L, OB 8B; pile TB', 'OH:L', { legal: 'OB stand' }],
  ['an over cancels and names a suit', { cards: { OH: 'cancel' } }, 'hands OH OB, 9L 9H; pile 7H; owed 2', 'OH:L', { owed: 0, legal: '9L draw' }],
  ['an over gives another move in its suit', { cards: { O: 'again' } }, 'hands OH 9L 9H, 8B; pile TB', 'OH:L', { seat: 0, legal: '9L draw' }],
  ['revive brings a player back', { cards: { K: 'draw3+revive' } }, 'hands 9H, KH 8B; pile TH', '9H KH draw', { winner: -1, held: [3, 1] }],
  ['another debt does not', { cards: { K: 'draw3+revive' } }, 'hands 9H, 7H 8B; pile TH', '9H 7H', { winner: 0 }],
  ['7H brings back when it only hands on', answers({ K: '7H' }, { K: 'draw3', 7: 'plain' }, { redSevenReturns: true }), 'hands KH, 7H 8B; pile TH', 'KH 7H draw', { winner: -1, held: [3, 1] }],
])('%s', holds));

// biome-ignore format: a case a line
describe('answers', () => test.each([
  ['exactly the listed cards answer', answers({ 7: 'OH+9:same' }, { UL: 'cancel' }), 'hands 7A UL OH OB 9L 9H, 8B; pile 7H; owed 2', '', { legal: '9H OH draw' }],
  ['none bars even a cancel', answers({ 7: 'none' }, { UL: 'cancel' }), 'hands 7A UL, 8B; pile 7H; owed 2', '', { legal: 'draw' }],
  ["a card's entry wins over its rank's", answers({ 7: '9', '7H': 'T' }), 'hands 9L TL, 8B; pile 7H; owed 2', '', { legal: 'TL draw' }],
  ['it overrides the green king', answers({ KL: '9' }, {}, { greenKing: 'stack' }), 'hands 7L 9H, 8B; pile KL; owed 4', '', { legal: '9H draw' }],
  ['notLast still holds', answers({ 7: 'O' }, { O: 'notLast' }), 'hands OH, 8B; pile 7H; owed 2', '', { legal: 'draw' }],
  ['stops are not affected', answers({ A: '9' }), 'hands AL 9H, 8B; pile AH; stopped', '', { legal: 'AL stand' }],
  ['same is the printed suit of an over', answers({ O: '9:same' }, { O: 'draw2' }), 'hands 9H 9L, 8B; pile OH:L; owed 2', '', { legal: '9H draw' }],
  ['a draw adds', answers({ 7: 'K' }, { K: 'draw5' }), 'hands KB 8L, 8B; pile 7H; owed 2', 'KB', { owed: 7 }],
  ['a cancel ends the debt', answers({ 7: 'U' }, { U: 'cancel' }), 'hands UB 8L, 8B; pile 7H; owed 2', 'UB', { owed: 0, legal: '8B draw' }],
  ['any other card hands it on, and only a cancel answers that', answers({ 7: '9' }, { UB: 'cancel' }), 'hands 9H 8L, 7A 9L 8H UB; pile 7H; owed 2', '9H', { owed: 2, legal: 'UB draw' }],
  ['unless it has an entry', answers({ 7: '9', 9: '7' }), 'hands 9H 8L, 7A 9L; pile 7H; owed 2', '9H 7A', { owed: 4 }],
  ['with reverse it goes back', answers({ 7: 'O' }, { O: 'reverse' }), 'hands 7H 8L, OB 9L, 8B; pile TH', '7H OB:L', { seat: 0, owed: 2 }],
  ['without a debt it is an ordinary card', answers({ 7: '9', 9: '7' }), 'hands 9H 8L, 7A 9L; pile TH', '9H', { owed: 0, legal: '9L draw' }],
  ['an unlisted card joins its run', answers({ 7: '9H' }, {}, { several: 'on' }), 'hands 9H 9L 8L, 8B; pile 7H; owed 2', '9H 9L', { seat: 1, owed: 2 }],
  ['a cancel that joins ends the debt', answers({ 7: '9H' }, { '9L': 'cancel' }, { several: 'on' }), 'hands 9H 9L 8L, 8B; pile 7H; owed 2', '9H 9L', { seat: 1, owed: 0 }],
])('%s', holds));

test.each([
  ['overs and effects are covered', {}, '7H OL AB 9H TH', '7H OL AB 9H'],
  ['notLast, single and answers are no effects', answers({ 9: '7' }, { 9: 'notLast+single' }), '9H TH', '9H'],
  ['nor is redSevenReturns', { redSevenReturns: true, cards: { 7: 'plain' } }, '7H TH', '7H'],
  ['open is one', { cards: { 9: 'open' } }, '9H TH', '9H TH'],
])('a plain first card: %s', (_, rules, turned, pile) => {
  const talon = new ScriptedTalon();
  talon.follow(`8B 8A ${turned}`.split(' ').map((text) => parseMove(text.replace(/^O./, '$&:H')) & 31));
  const game = new Game({ ...rules, handSize: 1, firstCard: 'plain' }, { talon }).deal('1');
  expect(positionText(game)).toContain(`pile ${pile};`);
  expect([game.owed, game.stopped]).toEqual([0, false]);
});

test('the last card stays, without its effect, if the talon has no plain one', () => {
  const cards = Object.fromEntries([...'789TUKA'].map((rank) => [rank, 'draw2']));
  const { view } = new Game({ cards, firstCard: 'plain' }).deal('1');
  expect([view.talonSize, view.pileSize, view.owed]).toEqual([0, 24, 0]);
});

describe('reading', () => {
  test('answers take any spelling, and have one order', () => {
    const { rules } = parseRuleFile(
      'ours.toml',
      '[Answers]\nkrál = Spodek:SAME + k\n7 = 7+9\n"7h" = 7\nT = None\n',
    );
    expect(rules).toEqual({ answers: { 7: '7+9', '7H': '7', T: 'none', K: 'U:same+K' } });
  });

  test('a later layer replaces single entries', () => {
    const first = resolveRules(answers({ 7: '9', K: 'T' }));
    expect(resolveRules({ ...first, answers: { ...first.answers, K: 'none' } }).answers).toEqual({
      7: '9',
      K: 'none',
    });
  });

  test('any rules come back from their file', () => {
    const again = (rules) => resolveRules(parseRuleFile('r.toml', tomlLines(rules).join('\n')).rules);
    fc.assert(
      fc.property(anyRules, (rules) => void expect(again(rules)).toEqual(rules)),
      { seed: 1, numRuns: 50 },
    );
  });

  test.each([
    [answers({ 7: '7+A' }), 'answers.7 lists AH, which has skip'],
    [answers({ '7L': 'K:same' }, { KL: 'again' }), 'answers.7L lists KL, which has again'],
    [answers({ 7: 'UL:same' }), ':same follows a rank'],
    [answers({ 7: 'none+7' }), 'answers.7 lists "none", which is no rank or card'],
    [answers({ 7: '' }), 'answers.7 must be ranks and cards joined by +'],
    [answers({ X1: '7' }), 'answers has an entry for "X1"'],
    [answers({ handSize: 5 }), 'it goes above the line [answers]'],
    [{ answers: '7' }, 'answers is a table'],
    [{ deckSize: 52 }, 'the deck is always one of 32 cards'],
    [{ cards: 52 }, 'the deck is always one of 32 cards'],
    [{ cards: { 2: 'draw2' } }, 'the deck is always one of 32 cards'],
    [{ cards: { U: 'callRank' } }, 'no card can call a rank'],
    [{ cards: { U: 'names a suit' } }, 'only the over names a suit'],
    [{ cards: { KL: 'drawPrevious5' } }, 'no card makes the previous player draw'],
    [{ previousDraws: true }, 'no card makes the previous player draw'],
  ])('%j is refused', (rules, message) => expect(() => resolveRules(rules)).toThrow(message));

  test('an entry is judged after all layers', () => {
    expect(resolveRules(answers({ 7: 'A' }), 'maumau').answers).toEqual({ 7: 'A' });
    expect(() => resolveRules(answers({ 7: '8' }), 'maumau')).toThrow('has skip');
  });

  test.each([
    [answers({ 9: '7' }), 'The rule answers.9 has no effect, because no debt can lie on such a card'],
    [answers({ 7: '9', 9: '7' })],
    [answers({ 7: '9' }, {}, { sevenCounter: true }), expect.stringContaining('sevenCounter has no effect')],
    [answers({ K: '7H' }, { K: 'draw3', 7: 'plain' }, { redSevenReturns: true })],
  ])('%j is warned of only if it does nothing', (rules, ...warnings) =>
    expect(voidedChanges(rules)).toEqual(warnings),
  );
});

describe('positions', () => {
  test('a debt must be one that the rules can bring about', () => {
    expect(() => parsePosition('hands 8B, 9L; pile 7H; owed 6', DOUBLE)).toThrow('2 or 4 or 8 or 16, not 6');
    expect(() => parsePosition('hands 8B, 9L; pile 9H; owed 2')).toThrow('makes nobody draw');
    expect(() => parsePosition('hands 8B, 9L; pile 9H; owed 3', answers({ 7: '9' }))).toThrow(
      'debt is 2, not 3',
    );
  });

  test('nobody is brought back without a card', () => {
    const position = 'hands -, *; pile 7H; owed 2; talon -';
    expect(() => parsePosition(position, { redSevenReturns: true })).toThrow('has a card to draw');
  });

  test('where all cards answer each other, any debt is taken', () => {
    const ranks = [...'789TUK'];
    const each = (entry) => Object.fromEntries(ranks.map((rank) => [rank, entry]));
    const rules = answers(each(ranks.join('+')), each('draw8'));
    expect(parsePosition('hands AB, AL; pile 9H; owed 80', rules).owed).toBe(80);
  });
});

test('the view foretells the debt and the answers that a play leaves', () => {
  atEveryTurn((game) => {
    const next = new Game(game.rules);
    return () => {
      for (const move of game.legalMoves().filter(isPlay)) {
        next.copyFrom(game);
        next.play(move);
        if (next.over || (next.seat === game.seat && next.run === 0)) continue;
        const allowed = game.view.answersTo(move) & next.hand;
        const differing = next.run > 0 ? 0 : (allowed ^ next.playable) & ~game.view.cardsWith('notLast');
        if (game.view.debtAfter(move) !== next.owed + next.runDebt || differing !== 0)
          expect.fail(`${moveText(move)} in ${positionText(game)}`);
      }
    };
  });
});

test('where nobody passes by choice, no hand holds more of what it declined than the clues allow', () => {
  const { OTHERS, DECLINED, DECLINED_LEVELS } = OBSERVATION;
  const start = (game) => {
    const observer = new Observer();
    return () => {
      const words = observer.observe(game.view);
      const hand = game.handOf(1 - game.seat) & ~game.view.cardsWith('notLast');
      for (let level = 0; level < DECLINED_LEVELS; level++)
        if (cardsOf(hand & words[OTHERS + DECLINED + level]).length > level)
          expect.fail(`level ${level} in ${positionText(game)}`);
    };
  };
  atEveryTurn(start, { runs: 300, changes: { players: 2, voluntaryDraw: false, several: 'off' } });
});

test('a long draw tells that all its cards but one did not fit', () => {
  const game = parsePosition('hands 9H 8H, 8B; pile TH; talon 8A KB TA TL 7H *', LONG);
  game.play(parseMove('9H'));
  game.play(parseMove('draw'));
  const { OTHERS, DECLINED } = OBSERVATION;
  const [sure, allButOne] = new Observer().observe(game.view).subarray(OTHERS + DECLINED);
  expect([sure, textsOf(allButOne)]).toEqual([0, textsOf(game.view.followersOf(parseMove('9H')))]);
});

test.each([mc, mcts])('$name tries each of the overs that differ', (strategy) => {
  // Only the over of bells keeps the opponent from going out.
  const game = parsePosition('hands OH OB, OL; pile 9A', { cards: { OB: 'skip' } });
  const rng = createRng('1');
  const player = createPlayer(strategy, { rules: game.rules, rng });
  expect(moveText(player.choose(game.view))).toMatch(/^OB/);
});
