import fc from 'fast-check';
import { expect, test } from 'vitest';
import { builtInNames } from '../../dist/src/host/plugins/load.js';
import { positionText } from '../../src/engine/position-text.js';
import { OPTION_NAMES, RULE_SETTINGS, resolveRules } from '../../src/engine/rules.js';
import { readChoice } from '../../src/web/state/choice.js';
import { linkTo, readLink } from '../../src/web/state/link.js';
import { OPPONENT_NAMES } from '../../src/web/state/opponents.js';
import { restore, sharedOf, startWith, withMove, withNextGame } from '../../src/web/state/sitting.js';
import { czechWords } from '../../src/web/words/czech.js';
import { englishWords } from '../../src/web/words/english.js';
import { anyRules } from '../support/arbitraries.js';

test('a link carries any choice whole', () => {
  const series = fc.constantFrom({}, { series: 'loser-more', maxGames: 7 }, { series: 'winner-fewer' });
  const seeds = fc
    .string({ unit: 'grapheme', minLength: 1 })
    .filter((seed) => /^[^\p{Cc}\ufffd]*[^\s\p{Cc}\ufffd][^\p{Cc}\ufffd]*$/u.test(seed));
  const bots = fc.array(fc.constantFrom(...OPPONENT_NAMES.filter((name) => name !== 'champion')), {
    minLength: 5,
  });
  fc.assert(
    fc.property(anyRules, series, seeds, bots, (rules, series, seed, all) => {
      const { preset: _chosen, ...choice } = readChoice({
        rules,
        series,
        seed,
        opponents: all.slice(0, rules.players - 1),
      });
      expect(readLink(linkTo(choice)).choice).toMatchObject(choice);
    }),
    { seed: 1 },
  );
});

test('a link that is cut anywhere is refused', () => {
  const link = linkTo(
    readChoice({
      rules: resolveRules({ handSize: 5 }),
      opponents: ['greedy'],
      seed: '123',
      first: { game: 12 },
    }),
  );
  for (let end = 2; end < link.length; end++)
    expect(() => readLink(link.slice(0, end)), link.slice(0, end)).toThrow(/cut short/);
});

test.each([undefined, 'points', 'winner-fewer', 'loser-more'])(
  'in any game of the series %s, the link deals that game',
  (series) => {
    const rules = resolveRules({ players: 3, handSize: 2 });
    let saved = startWith(readChoice({ rules, opponents: ['greedy', 'mc'], seed: '5', series: { series } }));
    const shown = ({ sitting }) => [sitting.lineup, sitting.moment.game, positionText(sitting.game)];
    for (let game = 0; game < 8; game++) {
      const { choice } = readLink(linkTo(sharedOf(saved, restore(saved))));
      expect(shown(restore(startWith(choice)))).toEqual(shown(restore(saved)));
      for (let { game } = restore(saved).sitting; !game.over; game.play(game.legalMoves()[0]))
        saved = withMove(saved, game.legalMoves()[0]);
      saved = withNextGame(saved);
    }
  },
);

test('a link may be typed by hand', () => {
  const { rules, opponents } = readLink(
    '#Preset=Faraón&rule=players=4&rule=hand-size=3&against=Greedy',
  ).choice;
  expect([rules.several, rules.handSize, opponents]).toEqual(['burn', 3, ['greedy', 'greedy', 'greedy']]);
});

test.each([
  ['#sead=1', /Did you mean seed/],
  ['#seed=1&seed=2', /seed is set twice/],
  ['#seed=%C5', /cut or garbled/],
  ['#rule=handSi', /expected key=value/],
  ['#rule=players=2&against=mc&against=mc', /2 players need 1/],
  ['#preset=faraon&against=champion', /champion cannot play/],
  ['#against=./mine.ts', /unknown opponent/],
  ['#hands=3', /does not fit/],
  ['#limit=5', /only to the series points/],
  ['#log=g&game=-1', /game must be/],
  [`#seed=${'1'.repeat(9000)}`, /longer than/],
])('link %# is refused', (link, message) => expect(() => readLink(link)).toThrow(message));

test('the page offers every built-in that is an opponent, and has words for every choice of a rule', () => {
  expect([...new Set(OPPONENT_NAMES.map((spec) => spec.split(':')[0]))].sort()).toEqual(
    builtInNames().filter((name) => name !== 'trick'),
  );
  const choices = OPTION_NAMES.flatMap(
    (name) => RULE_SETTINGS[name].choices?.map((one) => `${name}=${one}`) ?? [],
  );
  for (const words of [englishWords, czechWords]) expect(Object.keys(words.choices)).toEqual(choices);
});
